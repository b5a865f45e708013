// args: -V --emit-point-size
// lacks: %float_1\b
#version 450
void size() { gl_PointSize = 4.0; }
void main() { size(); }
