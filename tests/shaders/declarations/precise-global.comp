// args: -V
// expect: 7
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Words { uint words[]; };
precise float total;
void add(float amount) { total += amount; }
void main() { total = 3.0; add(4.0); words[0] = uint(total); }
