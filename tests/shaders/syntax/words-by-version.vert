#version 110
// args: -C
int sample, buffer, uint, layout, precise;
int goto; // error: reserved
double d; // error: reserved
#extension GL_ARB_gpu_shader5 : enable
int precise; // error: syntax error
