// args: --dxc -spirv -T vs_6_0 -fvk-stage-io-order=alpha
// Semantics are sorted as they are written, capitals first, and their indices may overlap.
// has: %out_var_EXTRA0 Location 0
// has: %out_var_EXTRA1 Location 2
// has: %out_var_Zone Location 3
// has: %out_var_age Location 4
struct Link { float4 at : SV_Position; float age : age; float zone : Zone; float3 pair[2] : EXTRA0; float3 next : EXTRA1; };
Link main() { return (Link)1; }
