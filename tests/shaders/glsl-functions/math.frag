// args: -V -i -H
// golden
#version 450
layout(location = 0) in vec3 v;
layout(location = 1) flat in ivec2 n;
layout(location = 0) out vec3 color;
void main()
{
    color = smoothstep(0.0, v.x, v) + clamp(v, 0, 1) + mix(v, v.zyx, lessThan(v, color)) + step(v.y, v);
    color.x = dot(v.x, v.y) + atan(v.x, v.y) + max(n.x, 2u) + findMSB(n.y);
    color.yz = modf(v.xy, color.zx) + frexp(v.xy, color.xy);
    color = outerProduct(v, v.xy) * fwidthFine(v.xy) + interpolateAtOffset(v.zxy, vec2(0.25));
}
