#version 310 es
// args: -V -i -H
// golden
precision lowp float;
precision highp sampler3D;
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform sampler3D volume;
layout(location = 0) out vec4 color;
void main()
{
    { precision highp float; precision lowp int; float inner; uint count; }
    float outer; int index;
}
