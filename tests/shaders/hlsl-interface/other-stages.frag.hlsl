// args: --dxc -spirv -T ps_6_6 -Od -fspv-target-env=vulkan1.3
// Nothing that only the file's other stages use is in the module.
// lacks: Payload|CallableData|Workgroup|Interlock|Physical|MeshShading|RayTracing
struct Batch { uint first; };
groupshared Batch batch;
RasterizerOrderedTexture2D<float4> ordered;

[numthreads(1, 1, 1)] void cull() { batch.first = 1; DispatchMesh(1, 1, 1, batch); }
[numthreads(1, 1, 1)] void cull_locally() { Batch own = { 2 }; DispatchMesh(1, 1, 1, own); }
void shoot(RaytracingAccelerationStructure world) { Batch b = { 0 }; TraceRay(world, 0, 255, 0, 0, 0, (RayDesc)1, b); }
void ask() { Batch b = { 0 }; CallShader(0, b); }
void blend(uint2 at) { ordered[at] += 1; }
uint peek(uint64_t at) { return vk::RawBufferLoad<uint>(at); }

float4 main() : SV_Target { return 1; }
