// args: -V --no-link
// has: %gain = OpVariable %_ptr_Private_float Private %float_2
#version 450
float gain = 2.0;
float scaled(float value) { return value * gain; }
