#version 310 es
// args: -V -H
// golden
precision mediump float;
layout(location = 0) in highp vec2 place;
layout(location = 0) out lowp vec4 color;
highp float widen(const mediump float narrow, inout lowp vec2 pair) { pair *= narrow; return narrow; }
void main()
{
    lowp vec2 pair = place;
    color = vec4(widen(place.x, pair), pair, pair == place);
}
