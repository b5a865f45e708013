// args: -V --invert-y
// has: OpFNegate %float %\d+\n(.*\n){1,2}\s*OpEmitVertex
#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
void main() { gl_Position.xy = gl_in[0].gl_Position.xy; EmitVertex(); }
