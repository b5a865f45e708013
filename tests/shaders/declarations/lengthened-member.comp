#version 450
// args: -V
// The index gives the array its size after the block has been declared.
// expect: 0 1 20 30
layout(std430, binding = 0) buffer Words { uint open[]; uint after; };
void main() { open[2] *= 10; after *= 10; }
