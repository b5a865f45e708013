#version 450
// args: -V -C
// fails: candidate: genFType mix(genFType, genFType, genFType): argument 2 is 'vec2', not 'vec3'
// fails: candidate: gvec4 texture(gsampler2D, vec2): argument 2 is 'vec3', not 'vec2'
// fails: candidate: vec clamp(vec, float, float): argument 3 is missing
// fails: candidate: genFType sin(genFType): argument 2 is one too many
// fails: argument 1 cannot be 'float'
layout(binding = 0) uniform sampler2D picture;
void main()
{
    mix(vec3(1), vec2(1), 0.5); // error: no matching overloaded function
    texture(picture, vec3(0));  // error: no matching overloaded function
    clamp(vec3(1), 0.0);        // error: no matching overloaded function
    sin(1.0, 2.0);              // error: no matching overloaded function
    textureLod(1.0, vec2(0), 0.0); // error: no matching overloaded function
}
