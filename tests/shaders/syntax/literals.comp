#version 450
// args: -V
// expect: 63 255 -1 0x7fffffff 15 1 250
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Io { int io[]; };

void main()
{
    io[0] = 077;
    io[1] = int(0XfFu);
    io[2] = 4294967295;
    io[3] = int(0xFFFFFFFFFFFFFFFFul >> 33);
    io[4] = 0xE+1;
    io[5] = int(.5e1f - 4.LF);
    io[6] = int(25E+1);
}
