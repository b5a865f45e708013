// args: -l disagreement.part.geom
// fails: contradictory input primitive
// fails: 'scale' : types must match
// fails: 'Camera' : member 1 is 'view' in one shader and 'projection' in another
// fails: 'weights' : one shader indexes the array past the size of 2
// fails: 'level' : initializers must match
// fails: 'emit' : the function has a body in more than one shader
// fails: 'first' : has the location of 'second'
// fails: must specify layout(max_vertices = ...)
#version 450
layout(points) in;
layout(points) out;
layout(location = 0) out float first;
uniform float scale;
uniform Camera { mat4 projection; } camera;
uniform int level = 1;
float weights[2];
void emit() { }
void main() { emit(); }
