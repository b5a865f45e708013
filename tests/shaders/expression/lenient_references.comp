// args: -V --target-env vulkan1.2
// lacks: OpDecorate %sink NonReadable
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Words { uint word; };
layout(buffer_reference) readonly buffer Frozen { uint word; };
layout(push_constant) uniform Arguments { Words words; Frozen frozen; };

void fill(writeonly Words target) { target.word = 1u; }

void main()
{
    writeonly Words sink = words;
    sink.word = 7u;
    fill(sink);
    frozen.word = 2u;
}
