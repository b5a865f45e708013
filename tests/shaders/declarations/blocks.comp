// args: -V -i -H
// golden
#version 450
layout(local_size_x = 8, local_size_y_id = 3) in;
struct Frame { mat3 basis; float weights[2]; };
struct Bone { Frame frame; int parent; };
layout(binding = 0) uniform Skeleton { Bone root; layout(row_major) Frame rest; };
layout(std430, row_major, set = 1, binding = 2) restrict buffer Pose {
    Frame first;
    layout(offset = 128) vec3 origin;
    layout(align = 64) float scale;
    float tail[];
} pose;
layout(push_constant) uniform Push { uint count; } push;
void main() { pose.tail[push.count] = root.frame.weights[1] + float(gl_WorkGroupSize.y); }
