// args: -V -C
#version 450
#extension GL_EXT_shader_16bit_storage : require
struct Small { int16_t value; };
layout(binding = 0) buffer Data { f16vec4 halves; Small small[2]; float wide; };
void main()
{
    halves = f16vec4(wide);
    wide = float(halves.x) + int(small[0].value);
    halves = halves + halves;   // error: wrong operand types
    wide = vec2(halves.xy).x;   // error: GL_EXT_shader_explicit_arithmetic_types_float16
    small[0] = small[1];        // error: GL_EXT_shader_explicit_arithmetic_types_int16
    wide = float(small[0].value); // error: GL_EXT_shader_explicit_arithmetic_types_int16
}
