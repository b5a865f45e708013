#version 450
// args: -V -C
// Each fault is one error, and what it declares can still be used.
layout(location = 0) in vec2 uv // error: expected ';'
layout(location = 0) out vec4 colour;
struct Light { vec3 direction float power; }; // error: expected ';'
float shade(Light light, vec3 normal // error: expected ')'
{
    return dot(light.direction, normal) * light.power;
}
vec5 odd; // error: syntax error
float unclosed(float x)
{
    if (x > 0.0) {
        x = -x;
    return x;
} // error: expected '}'
float later(float y)
{
    float z = ; // error: expected an expression
    z += (y * 2.0; // error: expected ')'
    z *= 2.0 // error: expected ';'
    z -= 1.0 // error: expected ';'
    z = y @ 2; // error: unexpected character
    return z + odd + first_unknown; // error: undeclared identifier
}
void main()
{
    colour = vec4(uv, shade(Light(vec3(1), 1.0), vec3(0)), unclosed(1.0) + later(1.0));
    colour.x = second_unknown; // error: undeclared identifier
}
