// args: -C
#version 450
in vec3 pair[2];
layout(triangles) in; // error: has 2 elements
layout(lines) in; // error: differs from an earlier declaration
in vec3 single; // error: must be an array
layout(max_vertices = 100000) out; // error: the limit is 256
layout(line_strip) in; // error: only applies to 'out'
layout(xfb_offset = 0) out vec4 position;
layout(xfb_offset = 12) out float overlap; // error: offset 12 of transform feedback buffer 0
layout(xfb_offset = 20) out double skewed; // error: a multiple of 8
layout(xfb_buffer = 1, xfb_stride = 16) out;
layout(xfb_buffer = 1, xfb_stride = 32) out; // error: already has a stride of 16
layout(stream = 1) out Streamed { layout(stream = 2) float x; }; // error: differs from its block's
layout(binding = 0, offset = 4) uniform atomic_uint first[2];
layout(binding = 0, offset = 8) uniform atomic_uint second; // error: another atomic counter
void main() {}
