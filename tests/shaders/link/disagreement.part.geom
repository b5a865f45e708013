#version 450
layout(lines) in;
uniform vec2 scale;
uniform Camera { mat4 view; } camera;
uniform int level = 2;
float weights[];
void emit() { weights[3] = 0; }
