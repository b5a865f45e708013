// args: --dxc -spirv -T ps_6_0
// has: OpMemberDecorate %type_Frame 1 Offset 4\n
// has: OpMemberDecorate %type_Frame 2 Offset 16\n
// has: OpMemberDecorate %type_Frame 3 Offset 48\n
// has: OpMemberDecorate %type_Frame 4 Offset 64\n
// has: OpMemberDecorate %type_Frame 5 Offset 96\n
cbuffer Frame { float time; float3 sun; float steps[2]; float fog; float3x2 turn; float last; };

float4 main() : SV_Target { return last; }
