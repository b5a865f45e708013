// args: -V --target-env vulkan1.2 -H
// golden
#version 450
#extension GL_EXT_shader_64bit_indexing : require
#pragma promote_uint32_indices
layout(binding = 0) buffer Data { vec4 lanes; float values[]; } data;
void main() { data.values[gl_WorkGroupID.x] = data.values[3000000000u] + data.values[2] + data.lanes[gl_WorkGroupID.y]; }
