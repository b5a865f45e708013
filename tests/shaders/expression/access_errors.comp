// args: --pedantic -V -C
#version 450
layout(binding = 0) uniform Constants { float scale; };
layout(binding = 1) readonly buffer Source { uint source[]; };
layout(binding = 2) writeonly buffer Sink { uint total; uvec2 pair; };
uint peek() { return total; }   // error: can't read from a writeonly object: 'total'
void main()
{
    const int one = 1;
    vec2 v;
    one = 2;                    // error: can't modify a const
    scale++;                    // error: can't modify a uniform: 'scale'
    source[0] = 1;              // error: can't modify a readonly buffer
    gl_LocalInvocationID.x = 1; // error: can't modify shader input
    v.xx = v;                   // error: repeats a component
    (v + v).x = 1;              // error: can't modify a computed value
    total += 1;                 // error: writeonly
    if (pair.x > 0) {}          // error: writeonly
    switch (total) { default: break; } // error: writeonly
    v[total] = 1;               // error: writeonly
    v.x = gl_WorkGroupSize.x;   // error: before a workgroup size
    pair.y = source.length();
}
