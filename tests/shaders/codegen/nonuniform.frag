// args: -V -H
// golden
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) buffer Table { vec4 entry; } tables[];
layout(binding = 1) uniform samplerBuffer strips[];
layout(location = 0) flat in int which;
layout(location = 0) out vec4 color;
void main()
{
    nonuniformEXT int near = which;
    color = tables[near + 1].entry.wzyx + texelFetch(strips[nonuniformEXT(which)], 0);
}
