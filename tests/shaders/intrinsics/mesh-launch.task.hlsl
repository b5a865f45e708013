// args: --dxc -spirv -T as_6_5 -E main -fspv-target-env=vulkan1.3
// has: OpControlBarrier
// has: OpEmitMeshTasksEXT %uint_2 %uint_1 %uint_1 %shared_payload
// lacks: OpVariable .* Workgroup
struct Payload { uint visible[4]; };
groupshared Payload shared_payload;

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    shared_payload.visible[index] = index;
    InterlockedOr(shared_payload.visible[0], 1);
    DispatchMesh(2, 1, 1, shared_payload);
}
