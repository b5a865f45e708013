// args: --dxc -spirv -T ms_6_5 -fspv-target-env=vulkan1.2
struct Corner { float4 position : SV_Position; };
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Corner corners[3], out indices uint3 faces[1])
{
    SetMeshOutputCounts(3, 2); // error: room for only 1 primitives
}
