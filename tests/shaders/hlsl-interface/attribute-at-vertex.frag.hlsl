// args: --dxc -spirv -T ps_6_1
// has: OpDecorate %in_var_COLOUR PerVertexKHR
// lacks: OpDecorate %input_uv PerVertexKHR
// has: BuiltIn BaryCoordNoPerspKHR
struct Input { float2 uv : UV; nointerpolation float3 colour : COLOUR; };

float3 last(nointerpolation float3 value) { return GetAttributeAtVertex(value, 2); }

float3 main(Input input, noperspective float3 weights : SV_Barycentrics) : SV_Target
{
    return input.colour * weights.x + last(input.colour) * input.uv.x;
}
