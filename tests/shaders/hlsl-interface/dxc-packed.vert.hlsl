// args: --dxc -spirv -T vs_6_0 -pack-optimized
// has: %out_var_A Location 0
// has: %out_var_B Location 1
// has: %out_var_C Location 0
// has: %out_var_C Component 2
// has: %out_var_D Location 3
// has: %out_var_E Location 4
// has: %out_var_F Location 1
// has: %out_var_F Component 3
// has: %in_var_V Location 1
struct Link {
    float2 a : A;
    float3 b[2] : B;
    float2 c : C;
    uint d : D;
    nointerpolation float e : E;
    float f : F;
};
Link main(float u : U, float v : V) { return (Link)(u + v); }
