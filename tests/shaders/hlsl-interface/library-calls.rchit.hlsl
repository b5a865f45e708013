// args: --dxc -spirv -T lib_6_6 -Od -fspv-target-env=vulkan1.2
// One entry point may call another with its own payload.
// has: OpEntryPoint ClosestHitKHR \S+ "tinted" %hit
// lacks: IncomingRayPayloadKHR\n[\s\S]*OpVariable \S+ IncomingRayPayloadKHR
struct Hit { float4 color; };
typedef BuiltInTriangleIntersectionAttributes Where;

[shader("closesthit")] void plain(inout Hit hit, Where where) { hit.color = where.barycentrics.x; }

[shader("closesthit")]
void tinted(inout Hit hit, Where where)
{
    plain(hit, where);
    hit.color.r = 1;
}

[shader("raygeneration")]
void start()
{
    Hit own;
    TraceRay(ResourceDescriptorHeap[0], 0, 255, 0, 0, 0, (RayDesc)1, own);
}
