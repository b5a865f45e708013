// args: --dxc -spirv -T lib_6_3 -fspv-target-env=vulkan1.2
// has: OpTraceRayKHR
// has: OpExecuteCallableKHR
// has: OpReportIntersectionKHR
// has: OpIgnoreIntersectionKHR
// has: OpTerminateRayKHR
// has: BuiltIn ObjectToWorldKHR
RaytracingAccelerationStructure scene;

struct Payload { float3 color; };
struct Sphere { float3 normal; };

[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes)
{
    RayDesc ray = {WorldRayOrigin() + RayTCurrent() * WorldRayDirection(), RayTMin(), ObjectToWorld3x4()[0].xyz, 10};
    Payload bounce = {attributes.barycentrics, InstanceID()};
    TraceRay(scene, RayFlags(), 0xff, 0, 1, 0, ray, bounce);
    CallShader(PrimitiveIndex(), bounce);
    payload.color = bounce.color;
}

[shader("intersection")]
void intersect()
{
    Sphere sphere = {ObjectRayDirection()};
    ReportHit(1, 0, sphere);
}

[shader("anyhit")]
void filter(inout Payload payload, Sphere sphere)
{
    payload.color = sphere.normal;
    if (HitKind() == HIT_KIND_TRIANGLE_BACK_FACE)
        IgnoreHit();
    AcceptHitAndEndSearch();
}
