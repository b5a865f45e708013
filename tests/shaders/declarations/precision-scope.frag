#version 310 es
// args: -C
float first; // error: has no default precision
uniform sampler2DArray layers; // error: has no default precision
precision highp vec4; // error: takes 'float', 'int' or an opaque type
precision lowp atomic_uint; // error: can only be highp
lowp bool flag; // error: cannot have a precision
void scoped() { precision lowp sampler3D; }
uniform sampler3D volume; // error: has no default precision
void main() {}
