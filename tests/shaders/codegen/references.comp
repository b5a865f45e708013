// args: -V --target-env vulkan1.2 -H
// golden
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Link;
layout(buffer_reference, buffer_reference_align = 32) coherent buffer Link { vec4 value; Link next; float extra[]; };
layout(push_constant) uniform Root { Link head; };
shared float total;
float second(restrict Link link) { return link.next.value.y; }
void main()
{
    Link link = head;
    total = second(link);
    link.extra[2] = total;
}
