// args: --glslc -Werror
// The call is inlined, which is what makes the module valid.
#version 460
layout(binding = 0, rgba8) writeonly uniform image2D picture;
void fill(writeonly image2D target) { imageStore(target, ivec2(0), vec4(1)); }
void main() { fill(picture); }
