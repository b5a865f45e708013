// args: -l -G specialized_size.part.vert -H
// prints: EntryPoint Vertex[\s\S]*EntryPoint Fragment
#version 450
layout(constant_id = 0) const int count = 2;
layout(binding = 0) uniform Lights { vec4 lights[count]; };
void main() { }
