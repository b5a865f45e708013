// args: -V --target-env vulkan1.2 -O
// An element of an array keeps the decoration that block matching gives it.
// has: OpDecorate %\w+ BlockMatchTextureQCOM
#version 450
#extension GL_QCOM_image_processing : require
layout(binding = 0) uniform sampler2D frames[2];
layout(location = 0) flat in uvec2 corner;
layout(location = 0) out vec4 difference;
void main()
{
    difference = textureBlockMatchSADQCOM(frames[0], corner, frames[1], corner, uvec2(8));
}
