// args: --pedantic -V -C
#version 450
#extension GL_OVR_multiview : require
#extension GL_ARB_gpu_shader_int64 : require
layout(num_views = 2) in;
layout(num_views = 3) in; // error: differs from an earlier declaration
layout(location = 0, component = 1) out int64_t skewed; // error: an even component
void main() {}
