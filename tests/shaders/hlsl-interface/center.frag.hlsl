// args: --dxc -spirv -T ps_6_0
// has: %in_var_B NoPerspective
// lacks: Centroid|Sample
float main(center float a : A, center noperspective float b : B) : SV_Target
{
    float center = a;
    return center * b;
}
