// args: -V --emit-point-size --zero-initialize
// has: OpAccessChain %_ptr_Output_float %\S+ %int_1\n\s*OpStore %\S+ %float_1
// has: %unset = OpVariable %_ptr_Function_v4float Function %\d+
#version 450
void main() { vec4 unset; gl_Position = unset; }
