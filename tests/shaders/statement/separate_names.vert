// args: -i
// In GLSL 110 alone, a variable and a function may share a name.
// prints: Function Call: size\(f1;
#version 110
float size;
float size(float x) { return x; }
void main() { gl_Position = vec4(size(size)); }
