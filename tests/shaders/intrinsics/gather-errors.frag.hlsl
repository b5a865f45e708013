// args: --dxc -spirv -T ps_6_7 -E main
Texture2D depths;
SamplerComparisonState comparer;
float4 reached(float2 at) { return depths.GatherCmpGreen(comparer, at, 0.5); } // error: only the red channel
float4 main(float2 at : AT) : SV_Target { return reached(at); }
