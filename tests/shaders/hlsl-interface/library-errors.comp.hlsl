// args: --dxc -spirv -T lib_6_6 -fspv-target-env=vulkan1.3
struct A { uint a; };
struct B { float b; };
[shader("compute")] [numthreads(1, 1, 1)] void go() {}
[shader("compute")] [numthreads(1, 1, 1)] void go(uint i : SV_GroupIndex) {} // error: another compute shader has this name

[shader("amplification")] [numthreads(1, 1, 1)]
void cull(uint group : SV_GroupID)
{
    if (group)
        DispatchMesh(1, 1, 1, (A)0);
    else
        DispatchMesh(1, 1, 1, (B)0); // error: must all have one type
}
