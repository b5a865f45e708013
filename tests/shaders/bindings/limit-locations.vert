#version 450
// args: -V --aml
out vec4 many[1000000]; // error: its locations pass the limit of 65536
void main() {}
