#version 310 es
// args: -V -i -H
// golden
precision mediump float;
layout(location = 0) in lowp vec2 dim;
layout(location = 1) in highp float fine;
layout(location = 2) flat in lowp int count;
layout(location = 0) out vec4 result;
highp float scaled() { return 2.0 * float(count > 1); }
void main()
{
    result.xy = dim * 2.0 + fine;
    result.zw = vec2(count << 2, count > 0 ? 1.0 : dim.x) * scaled();
}
