#version 450
// args: -V
// lacks: Flat|NonWritable
// lacks: OpDecorate %image Location
flat int counter;
layout(location = 3, binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;
vec4 fetch(readonly ivec2 at) { return texelFetch(image, at, 0); }
void main() { color = fetch(ivec2(counter)); }
