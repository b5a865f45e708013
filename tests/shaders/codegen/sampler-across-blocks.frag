// args: -V -H
// golden
#version 450
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler filtering;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
void main() { color = texture(sampler2D(picture, filtering), place.x > 0.5 ? place * 2.0 : place); }
