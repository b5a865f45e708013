// args: -V -H
// golden
#version 450
layout(location = 0) in vec4 tint;
layout(location = 1) flat in int lane;
layout(location = 0) out vec4 color;
const float ramp[3] = float[](0.25, 0.5, 0.75);
void main()
{
    color.zx = tint.yy;
    color.wzyx = tint;
    color.xyw[lane] += tint.zy[lane];
    color.yzw.y = (tint * 2.0)[lane] + ramp[lane];
    color.xy++;
}
