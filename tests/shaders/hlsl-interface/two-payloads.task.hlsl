// args: --dxc -spirv -T as_6_6 -Od -fspv-target-env=vulkan1.3
// The entry point's own groupshared payload is the one that Vulkan passes, and numthreads needs no device feature.
// has: %second = OpVariable \S+ TaskPayloadWorkgroupEXT
// has: LocalSize 4 1 1
struct First { uint a; };
struct Second { float b[2]; };
groupshared First first;
groupshared Second second;

[numthreads(1, 1, 1)] void other() { first = (First)1; DispatchMesh(1, 1, 1, first); }
[numthreads(4, 1, 1)] void main() { second = (Second)1; DispatchMesh(1, 1, 1, second); }
