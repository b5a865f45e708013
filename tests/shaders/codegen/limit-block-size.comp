// args: -V
// fails: limit
#version 450
layout(binding = 0) buffer Data { mat4 huge[40000000]; float after; };
void main() { after = 1.0; }
