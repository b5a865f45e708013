// args: --dxc -spirv -T lib_6_3
// invalid: Vulkan has no linking
// has: OpCapability Linkage
// has: LinkageAttributes "shade" Export
// lacks: OpEntryPoint|unused|LinkageAttributes "helper"
static float scale = 2;
float helper(float x) { return x * scale; }
float unused(float x) { return x; }
export float shade(float x) { return helper(x) + 1; }
