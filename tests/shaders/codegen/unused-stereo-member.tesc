#version 450
#extension GL_NV_stereo_view_rendering : require
// args: -V
// has: OpCapability ShaderStereoViewNV
layout(vertices = 3) out;
void main() { gl_out[gl_InvocationID].gl_Position = vec4(0); }
