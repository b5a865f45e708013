// args: --dxc -spirv -T cs_6_0 -fvk-use-dx-layout
// has: OpCompositeConstruct %v3float
struct Lines { float1x3 row; float3x1 column; };
ConstantBuffer<Lines> given;
cbuffer More { Lines more; };
RWStructuredBuffer<Lines> copies;

[numthreads(1, 1, 1)]
void main()
{
    copies[0] = more;
    copies[1] = given;
}
