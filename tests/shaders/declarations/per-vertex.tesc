#version 320 es
// args: -V -i -H
// golden
layout(location = 0) in vec3 control[];
layout(location = 0) out vec3 corner[];
layout(location = 4) patch out mediump float level;
layout(vertices = 3) out;
void main() { corner[gl_InvocationID] = control[1]; gl_TessLevelInner[0] = level; }
