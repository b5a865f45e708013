// args: -V -e main --target-env vulkan1.1
// has: PixelInterlockOrderedEXT
// has: OpBeginInvocationInterlockEXT[\s\S]*OpFunctionCall[\s\S]*OpEndInvocationInterlockEXT
// has: OpDecorate %layers Coherent
RasterizerOrderedTexture2D<float> layers;

void main(float4 pixel : SV_Position) { layers[pixel.xy] += 1; }
