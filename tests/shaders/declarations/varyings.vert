// args: -V -i -H
// golden
#version 450
layout(location = 0) in dvec3 wide;
layout(location = 1, component = 2) in double beside;
layout(location = 1) out Surface { vec2 uv; layout(location = 6) flat int id; mat2 turn; } surface;
layout(xfb_buffer = 1, xfb_offset = 8, xfb_stride = 32, location = 9) out Captured { float age; dvec2 spot; };
out gl_PerVertex { invariant vec4 gl_Position; float gl_ClipDistance[2]; };
void main() { gl_Position = vec4(wide, beside); gl_ClipDistance[1] = age; }
