// args: -V -e main
// has: \A(?![\s\S]*OpFunctionCall[\s\S]*OpFunctionCall)
// has: OpDecorate %_entryPointOutput_pair_uv_1_ Location 3
// has: OpDecorate %weight\S* Location 2
struct Pair { float2 uv[2] : TEXCOORD; };
struct Output { [[vk::location(2)]] Pair pair; };
struct Nothing {};

Output main(Nothing nothing, double4 wide : WIDE, float weight : WEIGHT) { return (Output)weight; }
