// args: -V --auto-sampled-textures
// has: OpTypeSampledImage
// lacks: OpTypeSampler\b
// lacks: OpSampledImage
#version 450
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler nearest;
layout(location = 0) out vec4 color;
vec4 look(texture2D where, sampler how) { return texture(sampler2D(where, how), vec2(0.5)); }
void main() { color = look(picture, nearest); }
