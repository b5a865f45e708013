// args: -V -e main --invert-y
// has: OpTypeArray %float %uint_7
// has: OpAccessChain %_ptr_Output_float %\S+ %int_3\n\s*OpStore %\S+ %float_0
// has: OpFNegate
float4 main(out float3 far : SV_ClipDistance1, out float3 near : SV_ClipDistance0) : SV_Position
{
    near = 1;
    far = 2;
    return 3;
}
