#version 450
layout(constant_id = 0) const int count = 2;
layout(binding = 0) uniform Lights { vec4 lights[count]; };
void main() { }
