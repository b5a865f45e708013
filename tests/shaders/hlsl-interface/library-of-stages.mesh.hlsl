// args: --dxc -spirv -T lib_6_6 -fspv-target-env=vulkan1.3
// Each helper writes to the outputs of the entry point that calls it, and only that one reads the lane's index.
// has: OpEntryPoint MeshEXT \S+ "full".*%out_var_UV
// lacks: OpEntryPoint MeshEXT \S+ "bare".*%(out_var_UV|\w*Subgroup)
// has: OpEntryPoint TaskEXT
struct Bare { float4 p : SV_Position; };
struct Full { float4 p : SV_Position; float2 uv : UV; };
struct Batch { uint first; };
groupshared Batch batch;

void fill(out vertices Full v[3]) { v[0].p = 1; v[0].uv = WaveGetLaneIndex(); }

[shader("amplification")] [numthreads(1, 1, 1)]
void cull() { batch.first = 1; DispatchMesh(1, 1, 1, batch); }

[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
void bare(in payload Batch b, out vertices Bare v[3], out indices uint3 t[1])
{
    SetMeshOutputCounts(3, 1);
    v[0].p = b.first;
    t[0] = uint3(0, 1, 2);
}

[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
void full(out vertices Full v[3], out indices uint3 t[1])
{
    SetMeshOutputCounts(3, 1);
    fill(v);
    t[0] = uint3(0, 1, 2);
}
