// args: -V --target-env vulkan1.3 --amb --aml
// invalid: the warnings say why
#version 460
#extension GL_QCOM_tile_shading : require
#extension GL_QCOM_image_processing : require
layout(tile_attachmentQCOM) uniform sampler2D tile;
layout(tile_attachmentQCOM) uniform sampler3D volume; // warning: a tile attachment is a 2D image
uniform sampler2D blocks;
struct Material { sampler2D albedo; };
uniform Material material; // warning: cannot hold an opaque type
void main()
{
    textureSize(tile, 0); // warning: cannot be queried
    textureBlockMatchSADQCOM(blocks, uvec2(0), blocks, uvec2(0), uvec2(1));
    texture(blocks, vec2(0)); // warning: can have no other use
}
