#version 450
// args: --glslc -Werror
// invalid: glslc accepts it too
layout(binding = 0) uniform sampler2DRect rectangle; // warning: Vulkan has no rectangle images
void main() {}
