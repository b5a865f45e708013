// args: -V -e main
// lacks: SpecId|Binding
float4 main(float shade : SHADE) : SV_Target
{
    layout(constant_id = 7, binding = 1) float local = shade;
    return local;
}
