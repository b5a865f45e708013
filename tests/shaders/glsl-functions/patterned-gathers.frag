// args: -V -i -H --target-env vulkan1.3
// golden
#version 460
#extension GL_QCOM_image_processing3 : require
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 colour;
void main()
{
    colour = textureGather4x1QCOM(picture, place) + textureGatherDQCOM(picture, place, 2) +
             textureGatherH2OffsetQCOM(picture, place, ivec2(1)) + textureGatherV2OffsetQCOM(picture, place, ivec2(place), 3);
}
