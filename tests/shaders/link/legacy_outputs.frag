// args: -l
// fails: cannot be used with gl_FragData
#version 120
void main() { gl_FragColor = gl_FragData[0]; }
