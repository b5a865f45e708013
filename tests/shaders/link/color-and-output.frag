#version 140
// args: -V --aml
// fails: cannot be used with the shader's own outputs
out vec4 color;
void main() { gl_FragColor = color = vec4(1); }
