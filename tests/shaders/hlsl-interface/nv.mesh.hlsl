// args: --dxc -spirv -T lib_6_5 -fspv-target-env=vulkan1.1
// Before SPIR-V 1.4 there is only NVIDIA's extension.
// has: OpEntryPoint TaskNV
// has: OpEntryPoint MeshNV
// has: BuiltIn TaskCountNV
// has: BuiltIn PrimitiveCountNV
// has: BuiltIn PrimitiveIndicesNV
// has: OpTypeArray %uint %uint_6
// has: OpMemberDecorate \S+ 2 PerTaskNV
// has: OpMemberDecorate \S+ 2 Offset 20
struct Batch { uint ids[4]; bool visible; float scale; };
struct Vertex { float4 at : SV_Position; float2 uv : UV; };
struct Face { uint layer : SV_RenderTargetArrayIndex; float shade : SHADE; };
groupshared Batch batch;

float scale_of(Batch given) { return given.scale; }

[shader("amplification")] [numthreads(4, 1, 1)]
void cull(uint thread : SV_GroupIndex)
{
    batch.ids[thread] = thread;
    DispatchMesh(2, 3, thread, batch);
}

[shader("mesh")] [outputtopology("triangle")] [numthreads(2, 1, 1)]
void draw(uint thread : SV_GroupIndex, in payload Batch given, out vertices Vertex vertices[4],
          out primitives Face faces[2], out indices uint3 corners[2])
{
    SetMeshOutputCounts(4, given.visible ? 2 : 0);
    vertices[thread] = (Vertex)scale_of(given);
    faces[thread] = (Face)given.ids[thread];
    corners[thread] = uint3(0, 1, 2);
    corners[1].z = 3;
}
