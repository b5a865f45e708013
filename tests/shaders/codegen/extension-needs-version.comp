#version 450
#pragma use_vulkan_memory_model
// args: --glslc -Werror
// fails: 'SPV_KHR_vulkan_memory_model' : it needs a target with SPIR-V 1.3
void main() {}
