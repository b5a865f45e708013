// args: --dxc -spirv -T ps_6_0 -fspv-preserve-bindings
// has: %spare = OpVariable
// lacks: UV
Texture2D used : register(t0), spare : register(t1);
float4 main(float4 position : SV_Position, float2 ignored : UV) : SV_Target { return used[position.xy]; }
