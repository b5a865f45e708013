// args: --dxc -spirv -T ps_6_0
float4 main(
    float unnamed,              // error: needs a semantic
    float2 first : UV0,
    float2 again : UV0,         // error: used twice
    noperspective int id : ID   // error: cannot be interpolated
) : SV_Target
{
    return 0;
}
