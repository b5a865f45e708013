#version 450
// args: -l -q
// fails: -q lists at most 1048576 elements of arrays
struct Cell { float value; };
layout(std430) buffer Grid { Cell cells[100000000]; };
void main() { cells[gl_GlobalInvocationID.x].value = 0; }
