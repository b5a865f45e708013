// args: -V --target-env vulkan1.2 -H
// golden
#version 450
struct Light { vec3 color; float falloff[2]; };
layout(binding = 0) uniform Source { Light lights[2]; };
layout(binding = 1) buffer Target { Light chosen; };
Light first() { return lights[0]; }
void main()
{
    Light local = first();
    chosen = local == lights[1] ? local : Light(vec3(1.0), lights[1].falloff);
}
