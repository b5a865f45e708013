// args: -V --target-env vulkan1.3
// has: OpExecutionModeId %main OpacityMicromapIdKHR
// has: OpacityMicromapIdKHR %true
#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_opacity_micromap_ray_query_mode : require
const bool gl_EnableOpacityMicromapEXT = true;
void main() { rayQueryEXT query; }
