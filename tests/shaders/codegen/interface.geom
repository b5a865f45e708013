// args: -V -H
// golden
#version 450
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 3) out;
layout(location = 0) in Corner { flat int id; layout(component = 1, location = 1) centroid float depth; } corners[];
layout(location = 0, stream = 1, xfb_buffer = 1, xfb_offset = 4) invariant out float kept;
void main()
{
    kept = corners[1].depth;
    gl_PointSize = gl_in[0].gl_ClipDistance[1];
    gl_ViewportIndex = corners[0].id;
    EmitStreamVertex(1);
}
