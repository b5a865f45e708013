// args: -V
// has: OpSpecConstantComposite %v2float %scale %float_1
// expect: 21 3 1 1 4
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; };
layout(constant_id = 0) const int choice = 1;
layout(constant_id = 1) const float scale = 3;
const int table[] = {10, 20, 30};
const vec2 pair = vec2(scale, 1);
void main()
{
    words[0] = table[choice] + 1;
    words[1] = uint(pair.x);
    words[2] = uint(pair.y);
    words[3] = uint(ivec2(choice) == ivec2(1));
    words[4] = uint((choice > 0 ? mat2(4) : mat2(5))[1][1]);
}
