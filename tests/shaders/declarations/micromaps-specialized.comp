// args: -V --target-env vulkan1.3
// has: OpExecutionModeId %main OpacityMicromapIdKHR
// has: SpecId 4
#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_opacity_micromap_ray_query_mode : require
layout(constant_id = 4) gl_EnableOpacityMicromapEXT;
void main() { rayQueryEXT query; }
