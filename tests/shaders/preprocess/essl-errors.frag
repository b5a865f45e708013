#version 100
// args: -C
#if UNDEFINED // error: undefined macro
#endif
#if 0 && UNDEFINED
#endif
#define A__B // error: reserved
#define GLUE(a, b) a ## b // error: needs desktop GLSL 130
const mediump float f = 1.0f; // error: ESSL 300
void main() {}
