// args: -V -e main --hlsl-dx9-compatible
// has: OpDecorate %input_pixel BuiltIn FragCoord
// has: OpDecorate %_entryPointOutput Location 1
struct Input { float2 pixel : VPOS; };
sampler2D ramp;

float4 main(Input input) : COLOR1 { return tex2D(ramp, input.pixel); }
