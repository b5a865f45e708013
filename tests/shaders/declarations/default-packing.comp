#version 450
// args: -V
// expect: 0 1 2 3 4 5 6 7 80 9 10 11 12 13 14 15 160 17 18 19 200
layout(binding = 0) buffer Words {
    uint first;
    layout(align = 32) uint aligned;
    layout(offset = 52, align = 16) uint both;
    layout(offset = 68) uvec3 tight; // moves up to 80
};
void main() { aligned *= 10; both *= 10; tight.x *= 10; }
