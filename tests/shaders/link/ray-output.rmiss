#version 460
#extension GL_EXT_ray_tracing : require
// args: -V --target-env vulkan1.2
// fails: a ray tracing shader has no outputs
layout(location = 0) out vec4 color;
void main() { color = vec4(1); }
