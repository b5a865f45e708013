// args: -V -i -H
// golden
#version 450
layout(constant_id = 0) const int level = 2;
layout(location = 0) in vec4 color;
layout(location = 0) out vec4 result;
void main()
{
    int i = level * 2 + 1;
    uint u = i << 2u;
    mat2x3 m = mat2x3(color.xyz, i, u, true);
    vec3 v = 2 * m * color.xy - i;
    v.zx *= mat2(color);
    v /= u++ % 3;
    result = v.x > 0 ^^ v != color.rgb ? vec4(v, 1) : -color.x.xxxx;
}
