// args: --dxc -spirv -T ps_6_0 -Gis
// has: NoContraction
// has: SignedZeroInfNanPreserve 32
// lacks: SignedZeroInfNanPreserve (16|64)
float4 main(float4 a : A, float4 b : B) : SV_Target { return a * b + a; }
