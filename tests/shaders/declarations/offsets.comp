// args: -V
// expect: 0 4 8 16 32
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words {
    uint zero, first, second, third;
    uint fourth;
    layout(offset = 32) uint stated;
    layout(align = 64) uint aligned;
    layout(offset = 68, align = 128) uint both;
};
void main() { first = fourth; second = stated; third = aligned; fourth = both; }
