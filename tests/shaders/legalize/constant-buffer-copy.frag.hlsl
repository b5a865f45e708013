// args: --dxc -spirv -T ps_6_0
// has: OpAccessChain %_ptr_Uniform_\w+ %materials
struct Material { float4 color; bool is_lit; float3x3 basis; };
ConstantBuffer<Material> materials[];

ConstantBuffer<Material> material_at(uint index) { return materials[index]; }
float4 shade(ConstantBuffer<Material> material) { return material.is_lit ? material.color : material.basis[1].xyzz; }

float4 main(nointerpolation uint index : INDEX) : SV_Target
{
    ConstantBuffer<Material> chosen = material_at(index);
    return shade(chosen) + shade(materials[0]);
}
