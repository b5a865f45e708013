// args: -V -e main
// has: OpVariable %\S+ PushConstant
// has: OpMemberDecorate %draw 1 Offset 4
// has: OpMemberDecorate %draw 2 Offset 48
// has: OpMemberDecorate %draw 2 ColMajor
// has: SpecId 3
struct Draw { float scale; float3 shift; [[vk::offset(48)]] row_major float2x2 turn; };
[[vk::push_constant]] Draw draw;
[[vk::constant_id(3)]] const float depth = 0.5;

float4 main(float2 corner : POSITION, [[vk::builtin("DrawIndex")]] uint nth : DRAW) : SV_Position
{
    return float4(mul(draw.turn, corner) * draw.scale, depth, nth);
}
