// args: --dxc -spirv -T ps_6_0 -fspv-debug=vulkan-with-source
// has: DebugGlobalVariable .* %layers
Texture2D layers[2][3];

float4 main(uint layer : LAYER) : SV_Target
{
    return layers[1][layer].Load(0);
}
