#version 450
// args: -C
#define GL_MINE 1 // error: reserved
#define ONE 1
#define ONE 2 // error: redefined
#define PAIR(a, a) a // error: two parameters
#define SUM(a, b) a + b
#define BAD(a) #b // error: a parameter of the macro must follow
#define GLUE(a, b) a ## b
#if 1 / 0 // error: division by zero
#endif junk // error: unexpected 'junk'
#if (1 // error: closing parenthesis
#else
#else // error: cannot follow #else
#endif
#endif // error: no #if
#frobnicate // error: no directive
#error stop here // error: stop here
#extension GL_NO_such : require // error: extension not supported: GL_NO_such
#extension GL_NO_such : enable // warning: extension not supported
#extension all : enable // error: warn or disable
#extension GL_EXT_mesh_shader : enable // error: SPIR-V 1.4
#include "nothing.h" // error: GL_GOOGLE_include_directive
#version 450 // error: must come before
SUM(1) // error: too few arguments
int x = 1 GLUE(+, -) 2; // error: not one token
void main() {}
