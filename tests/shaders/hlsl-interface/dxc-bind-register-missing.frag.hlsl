// args: --dxc -spirv -T ps_6_0 -fvk-bind-register t0 0 1 0
Texture2D named : register(t0);
Texture2D other : register(t1); // error: each resource needs a register that one names

float4 main() : SV_Target { return named.Load(0) + other.Load(0); }
