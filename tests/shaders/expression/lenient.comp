// args: -V --target-env vulkan1.2
// What GLSL forbids, but glslang compiles into a module with a clear meaning.
// expect: 0 3 3 4 9 1
#version 450
layout(binding = 0) writeonly buffer Sink { uint sink[]; };

uint peek(uint at) { return sink[at]; }
void nothing() {}

void main()
{
    sink[1] *= 3u;
    sink[2] = peek(3u);
    sink[3] = max(sink[4], 1u);
    sink[sink[4]] = 9u;
    bool yes = +true;
    nothing;
    sink[5] = uint(yes);
}
