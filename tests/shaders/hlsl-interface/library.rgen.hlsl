// args: --dxc -spirv -T lib_6_3 -fspv-target-env=vulkan1.2
// has: OpEntryPoint RayGenerationKHR %\S+ "start"
// has: OpEntryPoint AnyHitKHR %\S+ "graze"
// has: OpEntryPoint MissKHR %\S+ "sky"
// has: %light\S* = OpVariable %\S+ IncomingRayPayloadKHR
// has: HitAttributeKHR
// has: ShaderRecordBufferKHR
struct Light { float3 colour; };
struct Hit { float2 weights; };
RaytracingAccelerationStructure scene;
[[vk::shader_record_ext]] ConstantBuffer<Light> own;

[shader("raygeneration")]
void start()
{
    Light light = {0, 0, 0};
    RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 100};
    TraceRay(scene, 0, 255, 0, 0, 0, ray, light);
}

[shader("anyhit")]
void graze(inout Light light, Hit hit)
{
    hit.weights *= 2;
    light.colour.xy = hit.weights;
    IgnoreHit();
}

[shader("miss")]
void sky(inout Light light) { light.colour = own.colour; }
