// args: --dxc -spirv -T lib_6_6 -fspv-target-env=vulkan1.2 -WX
// has: OpEntryPoint ClosestHit
StateObjectConfig config = { STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS };
GlobalRootSignature globals = { "UAV(u0)" };
RaytracingShaderConfig sizes = { 4, 8 };
RaytracingPipelineConfig1 depth = { 2, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES };
TriangleHitGroup solid = { "", "touch" };

struct Hit { float t; };
[shader("closesthit")] void touch(inout Hit hit, BuiltInTriangleIntersectionAttributes at) { hit.t = 1; }
