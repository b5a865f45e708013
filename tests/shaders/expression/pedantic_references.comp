// args: -V --pedantic
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Words { uint word; };
layout(push_constant) uniform Arguments { Words words; };

void main()
{
    writeonly Words sink = words;
    sink.word = 7u;
    sink.word += 1u; // error: writeonly
}
