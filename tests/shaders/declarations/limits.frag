// args: -C limits.conf
#version 450
layout(location = 2) out vec4 third; // error: gl_MaxDrawBuffers
in float gl_ClipDistance[4]; // error: the limit is 3 elements
float sized[gl_MaxClipDistances - 3]; // error: must be from 1
void main() {}
