// args: -V -C --amb --aml
#version 330
#extension GL_ARB_shading_language_420pack : require
#extension GL_EXT_bfloat16 : require
const in float size; // error: only applies to a parameter
flat in bfloat16_t coarse; // error: cannot be the type of an input or output
flat in int which;
uniform Eye { vec4 at; } eyes[2];
uniform sampler2D colours;
sampler2D get() { return colours; } // error: cannot return a sampler
void main() { eyes[which].at; } // error: a variable index into an array of uniform blocks
