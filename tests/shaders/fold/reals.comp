// args: -V
// Each pair is an expression folded, and the same expression computed on the device.
// expect: 2.0 2.0  0.25 0.25  2.0 2.0  -4.0 -4.0  0.15625 0.15625  2.5 2.5  5.0 5.0  0.8 0.8  -3.0 -3.0  1.0 1.0
// expect: -0.8660 -0.8660  34.0 34.0  17.0 17.0  23.0 23.0  8.0 8.0  1.0 1.0  0.0 0.0  2.3562 2.3562  8.0 8.0  -1.0 -1.0
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; };
int count = 0;
void put(float value) { words[count++] = floatBitsToUint(value); }
#define BOTH(e) { const float z = 0.0; const float folded = e; put(folded); } { float z = zero; put(e); }
void main()
{
    float zero = float(words[0]);
    BOTH(mod(z - 1.0, 3.0))
    BOTH(fract(z - 1.75))
    BOTH(roundEven(z + 2.5))
    BOTH(roundEven(z - 3.5))
    BOTH(smoothstep(0.0, 4.0, z + 1.0))
    BOTH(mix(vec2(z, 2), vec2(4), 0.25).y)
    BOTH(distance(vec2(z, 1), vec2(3, 5)))
    BOTH(normalize(vec2(z + 3.0, 4)).y)
    BOTH(cross(vec3(z + 1.0, 2, 3), vec3(4, 5, 6)).x)
    BOTH(reflect(vec2(z + 1.0, -1), vec2(0, 1)).y)
    BOTH(refract(vec2(z + 1.0, 0), vec2(0, 1), 0.5).y)
    BOTH((mat2(z + 1.0, 2, 3, 4) * mat2(5, 6, 7, 8))[0][1])
    BOTH((vec2(z + 5.0, 6) * mat3x2(1, 2, 3, 4, 5, 6)).x)
    BOTH((mat2x3(z + 1.0, 2, 9, 3, 4, 9) * vec2(5, 6)).x)
    BOTH(outerProduct(vec3(z + 1.0, 2, 3), vec2(3, 4))[1][1])
    BOTH(mat3(mat2(z + 7.0))[2][2])
    BOTH(mat2(z + 7.0)[0][1])
    BOTH(atan(z + 1.0, -1.0))
    BOTH(pow(z + 2.0, 3.0))
    BOTH(faceforward(vec2(z + 1.0), vec2(1), vec2(1)).x)
}
