// args: -G -i -H
// golden
#version 450
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
layout(depth_greater) out float gl_FragDepth;
layout(early_fragment_tests) in;
layout(binding = 0, offset = 8) uniform atomic_uint;
layout(binding = 0) uniform atomic_uint hits[2], misses;
void main() { gl_FragDepth = gl_FragCoord.z; }
