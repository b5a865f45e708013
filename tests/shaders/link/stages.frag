// args: -l --validate-io stages.part.vert
// fails: 'color' : types must match
// fails: 'normal' : locations must match
// fails: 'Scene' : the number of members must match
// fails: 'absent' : the input is read, but the stage before has no such output
#version 450
uniform Scene { float time; float exposure; };
layout(location = 0) in vec4 color;
layout(location = 2) in vec3 normal;
layout(location = 5) in float absent;
layout(location = 6) in float unread;
out float result;
void main() { result = absent; }
