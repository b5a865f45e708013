// args: -V -C
#version 450
layout(locaton = 0) in float typo; // error: unknown layout qualifier
layout(location) in float bare; // error: needs a value
layout(location = 1) in vec3 first;
layout(location = 1, component = 2) in float second; // error: location 1 is already in use
layout(location = 1, component = 3) flat in int third; // error: the same basic type
layout(location = 2, component = 3) in vec2 spill; // error: overflows the 4 components
layout(location = 3) in int rough; // error: cannot be interpolated
in float unplaced; // error: needs layout(location
layout(location = 31) out vec4 colors[2]; // error: gl_MaxDrawBuffers
uniform sampler2D unbound; // error: needs layout(binding
uniform float loose; // error: to be in a block
layout(binding = 1, r32i) uniform image2D mismatched; // error: does not apply to 'image2D'
layout(binding = 2) uniform subpassInput previous; // error: input_attachment_index
layout(binding = 3, std140) uniform Odd { layout(offset = 2) float x; }; // error: not a multiple of its alignment
layout(binding = 4, std430) uniform Tight { float y; }; // error: GL_EXT_scalar_block_layout
layout(binding = 5, align = 3) uniform Skewed { float z; }; // error: a power of 2
layout(binding = 6, push_constant) uniform Push { float w; }; // error: cannot have a set or a binding
layout(binding = 7) uniform Odd { float again; }; // error: another block of this interface
layout(binding = 8) uniform Holder { sampler2D inside; }; // error: cannot hold opaque
layout(constant_id = 1) const int one = 1;
layout(constant_id = 1) const int other = 2; // error: 1 is already in use
layout(constant_id = 2) const vec2 pair = vec2(0); // error: only a const scalar
layout(local_size_x = 2) in; // error: not available in the fragment stage
layout(early_fragment_tests) out; // error: only applies to 'in'
layout(binding = 1) uniform; // error: has no default
void main() {}
