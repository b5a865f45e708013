// args: -V -H
// golden
#version 450
layout(local_size_x_id = 4, local_size_y = 2) in;
layout(constant_id = 0) const int width = 3;
layout(constant_id = 1) const bool mirrored = true;
const uint cells = uint(width * width) + gl_WorkGroupSize.x;
const ivec2 corner = ivec2(mirrored ? -width : width, 1).yx;
shared int tile[cells];
layout(binding = 0) buffer Data { int result; };
void main() { result = tile[corner.x]; }
