// args: --dxc -spirv -T vs_6_0 -fvk-support-nonzero-base-vertex
// has: BuiltIn BaseVertex
// has: OpISub
// lacks: BaseInstance
float4 main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position
{
    return float4(vertex, instance, 0, 1);
}
