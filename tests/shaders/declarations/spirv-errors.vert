#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_debug_printf : require
#extension GL_EXT_nonuniform_qualifier : require
// args: --pedantic -V --target-env vulkan1.2 -C
layout(push_constant) uniform Draw {
    mat2 turn;
    layout(offset = 8) float depth; // error: at offset 8, overlaps 'turn'
};
layout(binding = 0) uniform Frame {
    layout(offset = 16) vec4 second;
    layout(offset = 0) vec4 first;
    float third; // error: at offset 16, overlaps 'second'
};
layout(binding = 2) uniform Odd {
    layout(offset = 5) float odd; // error: its offset 5 is misaligned
};
layout(set = 1) int plain; // error: only applies to a uniform or a buffer
layout(binding = 1) uniform rayQueryEXT query; // error: a ray query takes no storage qualifier
layout(binding = 3) buffer Open { float list[]; };
layout(location = 0) in dvec4 wide;
layout(location = 1) in float narrow; // error: location 1 is already in use
void main()
{
    layout(constant_id = 7) const float late = narrow; // error: must be a constant expression
    nonuniformEXT("text"); // error: cannot take
    debugPrintfEXT("%f", list); // error: argument 2 cannot be printed
}
