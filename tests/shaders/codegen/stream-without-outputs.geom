#version 450
// args: -V
// has: OpCapability GeometryStreams
layout(points) in;
layout(points, max_vertices = 1) out;
void main() { EmitStreamVertex(1); }
