#version 310 es
// args: -V -i -H
// golden
precision mediump float;
layout(binding = 0) uniform lowp sampler2D picture;
layout(location = 0) in highp vec2 place;
layout(location = 1) flat in mediump int bits;
layout(location = 0) out vec4 color;
void main()
{
    color = texture(picture, place) * max(color.x, 2.0) * float(bitCount(bits) + textureSize(picture, 0).x);
    color.xy = unpackHalf2x16(packHalf2x16(color.zw)) * float(bitfieldExtract(bits, int(place.x), 2));
    color.z = isnan(color.x) ? length(place) : ldexp(color.y, bits);
}
