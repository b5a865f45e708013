#version 450
// args: -V --aml
// has: OpDecorate %weight Location 2
in dvec3 position;
in float weight;
void main() { gl_Position = vec4(position, weight); }
