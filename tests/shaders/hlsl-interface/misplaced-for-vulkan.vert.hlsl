// args: -V -e main --amb -C
layout(input_attachment_index = 1) Texture2D plain; // error: only a subpass input has an attachment index
[[spv::format_r32ui]] RWTexture2D<float> floats; // error: does not hold texels of type 'float'
struct Tile { static groupshared float sum; };
groupshared float total;
groupshared float preset = 1; // error: is not available in a vertex shader
float4 main([[vk::index(1)]] out float4 second : COLOR) : SV_Position // error: only a pixel shader's output has an index
{
    Tile tile;
    second = tile.sum; // error: is not available in a vertex shader
    return total; // error: is not available in a vertex shader
}
