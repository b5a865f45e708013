#version 450
// args: -V
// lacks: Flat
// lacks: OpDecorate %image Location
flat int counter;
layout(location = 3, binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;
void main() { color = texelFetch(image, ivec2(counter), 0); }
