// args: -C
#version 450
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[9]; }; // error: the limit is 8 elements
out gl_PerVertex { vec4 gl_Position; }; // error: only once
float grown[];
void touch() { gl_Position = vec4(grown[3]); }
float grown[2]; // error: indexed beyond this size
invariant gl_Position; // error: after it has been used
invariant unknown; // error: is not a declared variable
void main()
{
    gl_PointSize = 1.0; // error: was left out
    int base = gl_BaseVertexARB; // error: GL_ARB_shader_draw_parameters
}
