// args: -V -C
#version 450
struct Pair { float left; int right; };
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler filtering;
void main()
{
    vec3(1, 2);                     // error: not enough data
    vec2(1, 2, 3);                  // error: too many arguments
    mat3(mat2(1), 1);               // error: takes no other argument
    float(Pair(1, 2));              // error: cannot be constructed from 'Pair'
    vec2();                         // error: at least one argument
    Pair(1);                        // error: takes 2 values, not 1
    Pair(1, 2.0);                   // error: cannot convert value 2
    int[3](1, 2);                   // error: takes 3 values, not 2
    sampler3D(picture, filtering);  // error: a texture of the same dimensions
    vec2 v = {1, 2, 3};             // error: takes 2 values, not 3
    mat2 m = {1, 2};                // error: cannot convert value 1
    float f = {1};                  // error: cannot be initialized by this list
    int grid[][] = {{1, 2}, {3}};   // error: cannot convert value 2
}
