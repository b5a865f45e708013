// args: --dxc -spirv -T ps_6_0 -fvk-use-dx-layout
// The float shares the last register of the struct's matrix.
// has: OpMemberDecorate %\w+ 1 Offset 24
struct Draw { row_major float2x2 turn; };
cbuffer Frame { Draw draw; float depth; };
float4 main(float2 at : AT) : SV_Target { return float4(mul(draw.turn, at), depth, 1); }
