#version 450
layout(lines) in;
layout(location = 0) out float second;
uniform vec2 scale;
uniform Camera { mat4 view; } camera;
uniform int level = 2;
float weights[];
void emit() { weights[3] = 0; }
