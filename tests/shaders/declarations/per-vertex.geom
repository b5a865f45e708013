// args: -V -i -H
// golden
#version 450
layout(location = 0) in vec3 early[];
layout(lines_adjacency, invocations = 2) in;
layout(location = 1) in vec3 late[];
layout(points, max_vertices = 1, stream = 1) out;
layout(location = 0) out float sum;
void main() { sum = early.length() + late[3].x + gl_in[0].gl_Position.x; }
