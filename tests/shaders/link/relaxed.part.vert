#version 450
uniform float scale;
uniform float shared_time;
void main() { gl_Position = vec4(scale * shared_time); }
