// args: --pedantic -V -C
#version 450
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform texture2D bare;
layout(binding = 2, rgba8) readonly uniform image2D source;
layout(binding = 3, rg32i) uniform iimage2D pairs;
layout(binding = 4) buffer Data { float total; writeonly float sink; };
layout(location = 0) flat in int n;
void keep(image2D image) {}
void give(out float value) {}
void both(float a, int b) {}
void both(int a, float b) {}
void main()
{
    int local = 0;
    missing(1);                                  // error: none of this name
    barrier();                                   // error: not in this version, stage or target
    local(1);                                    // error: cannot be called
    cross(vec2(1), vec2(2));                     // error: no matching overloaded function
    both(1, 2);                                  // error: ambiguous
    give(1.0);                                   // error: l-value
    sin(sink);                                   // error: writeonly
    keep(source);                                // error: cannot drop
    imageStore(source, ivec2(0), vec4(0));       // error: cannot drop
    imageAtomicAdd(pairs, ivec2(0), 1);          // error: r32i
    atomicAdd(local, 1);                         // error: storage block
    atomicAdd(total, 1.0);                       // error: GL_EXT_shader_atomic_float
    textureOffset(picture, vec2(0), ivec2(n));   // error: compile-time constant
    textureOffset(picture, vec2(0), ivec2(8));   // error: out of range
    textureGather(picture, vec2(0), 4);          // error: 0, 1, 2, or 3
    textureSize(bare, 0);                        // error: GL_EXT_samplerless_texture_functions
    interpolateAtCentroid(total);                // error: interpolant
    subgroupElect();                             // error: GL_KHR_shader_subgroup_basic
}
