// args: --dxc -spirv -T cs_6_5 -E main -fspv-target-env=vulkan1.2
// has: OpRayQueryInitializeKHR \S+ \S+ %uint_261 %uint_255
// has: RayTraversalPrimitiveCulling
// has: OpRayQueryGetIntersectionInstanceCustomIndexKHR
// has: OpRayQueryGenerateIntersectionKHR
// has: OpTranspose
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float3> hits;

[numthreads(1, 1, 1)]
void main()
{
    RayDesc ray = {float3(0, 0, 0), 0.1, float3(0, 0, 1), 100};
    RayQuery<RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_SKIP_TRIANGLES> query;
    query.TraceRayInline(scene, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH, 0xff, ray);
    while (query.Proceed())
        if (query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE && query.CandidateProceduralPrimitiveNonOpaque())
            query.CommitProceduralPrimitiveHit(2);
    if (query.CommittedStatus() != COMMITTED_NOTHING)
        hits[query.CommittedInstanceID()] = mul(query.CommittedObjectToWorld3x4(), float4(0, 0, query.CommittedRayT(), 1));
}
