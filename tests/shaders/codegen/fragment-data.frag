#version 140
// args: -V
// invalid: as the warning says
void main() { gl_FragData[1] = vec4(1); } // warning: Vulkan has no such built-in
