// args: --dxc -spirv -T ps_6_0
// lacks: spare|UV|OpFunctionCall
Texture2D used : register(t0), spare : register(t1);
float4 main(float4 position : SV_Position, float2 ignored : UV) : SV_Target { return used[position.xy]; }
