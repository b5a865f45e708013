// args: --dxc -spirv -T lib_6_3 -fspv-target-env=vulkan1.2
// The attributes of the function that nothing calls stay out of the interface.
// has: OpEntryPoint ClosestHit\w+ %shade "shade"( %\w+){2}$
struct Payload { float weight; };
struct Sphere { float3 normal; };
void intersect() { ReportHit(1, 0, (Sphere)0); }
[shader("closesthit")] void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.weight = hit.barycentrics.x;
}
