// args: --dxc -spirv -T lib_6_3 -fspv-extension=SPV_NV_ray_tracing
// has: OpCapability RayTracingNV
// has: OpTraceNV .* %uint_0\n
// has: OpExecuteCallableNV %uint_5 %uint_1
// has: Location 1
// has: OpIgnoreIntersectionNV
struct Hit { float t; };
RaytracingAccelerationStructure world;

[shader("raygeneration")]
void start()
{
    Hit hit = { 0 };
    TraceRay(world, 0, 255, 0, 0, 0, (RayDesc)1, hit);
    CallShader(5, hit);
}

[shader("anyhit")]
void cut(inout Hit hit, BuiltInTriangleIntersectionAttributes where)
{
    if (where.barycentrics.x > RayTCurrent())
        IgnoreHit();
    hit.t = 1;
}
