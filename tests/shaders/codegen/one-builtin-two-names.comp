#version 450
#extension GL_ARB_shader_ballot : require
#extension GL_KHR_shader_subgroup_ballot : require
// args: -V --target-env vulkan1.1
// lacks: (?s)BuiltIn SubgroupSize.*BuiltIn SubgroupSize
layout(binding = 0) buffer Words { uint words[]; };
void main() { words[0] = gl_SubgroupSize - gl_SubGroupSizeARB; }
