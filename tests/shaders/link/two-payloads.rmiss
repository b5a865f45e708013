#version 460
#extension GL_EXT_ray_tracing : require
// args: -V --target-env vulkan1.2
// fails: only one such variable is allowed per stage
layout(location = 0) rayPayloadInEXT vec4 color;
layout(location = 1) rayPayloadInEXT float depth;
void main() {}
