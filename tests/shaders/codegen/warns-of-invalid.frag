#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_memory_scope_semantics : require
// args: -V --aml
// invalid: each warning is for words that glslang writes too
layout(pixel_center_integer) in vec4 gl_FragCoord; // warning: Vulkan has no such mode
layout(binding = 0) uniform sampler2DRect rectangle; // warning: Vulkan has no rectangle images
layout(binding = 1) uniform sampler2D grid[2][2]; // warning: Vulkan has no arrays of arrays of resources
layout(binding = 2, r32f) uniform writeonly image2D target;
layout(binding = 3) coherent buffer Shared { uint count; };
layout(location = 0) out vec4 stated;
out vec4 automatic; // warning: its automatic location is one that another variable states
in Corner { layout(location = 4) vec2 at; }; // warning: although its members have their own

void clear(writeonly image2D image) { imageStore(image, ivec2(0), vec4(0)); }

void main()
{
    stated = vec4(gl_FragDepth); // warning: it is read but never written
    clear(target); // warning: the image has a format, which a parameter cannot have
    [[unroll, dont_unroll]] for (int i = 0; i < 2; i++) {} // warning: the loop has dont_unroll too
    [[dependency_infinite]] for (int i = 0; i < 2; i++) {} // warning: needs SPIR-V 1.1
    memoryBarrier(gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquire); // warning: #pragma
}
