// args: -l
// fails: 8 is too small for what buffer 0 captures
// fails: must be a multiple of 8 for buffer 1
#version 450
layout(xfb_buffer = 0, xfb_offset = 0, xfb_stride = 8) out vec3 position;
layout(xfb_buffer = 1, xfb_offset = 0, xfb_stride = 12) out double weight;
void main() { }
