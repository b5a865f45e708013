#version 450
#extension GL_EXT_buffer_reference : require
// args: -V
// lacks: OpTypeRuntimeArray
layout(buffer_reference) buffer Node { uint open[]; uint last; };
layout(push_constant) uniform Root { Node node; };
void main()
{
    int local[];
    local;
    node.last = 1;
}
