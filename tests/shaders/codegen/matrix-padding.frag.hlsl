// args: -V -e main
// has: OpMemberDecorate %Frame 1 Offset 44
// has: %Frame = OpTypeStruct %_arr_v3float_uint_3 %float
cbuffer Frame : register(b0) { row_major float3x3 turn; float gain; };
float3 main(float3 normal : NORMAL) : SV_Target { return mul(normal, turn) * gain + turn[1]; }
