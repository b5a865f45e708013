#version 450
uniform Scene { float time; };
layout(location = 0) out vec3 color;
layout(location = 1) out vec3 normal;
layout(location = 3) out float extra;
void main() { color = vec3(extra = 1); }
