// args: -V
// expect: 1 2 3 2 5 4
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; };
struct Tag { int value; };
uint pick(int x) { return 1; }
uint pick(float x) { return 2; }
uint pick(double x) { return 3; }
uint pick(Tag x) { return 4; }
uint pick(vec2 x, float y) { return 5; }
uint pick(dvec2 x, double y) { return 6; }
void main()
{
    words[0] = pick(1);
    words[1] = pick(1.0);
    words[2] = pick(1.0lf);
    words[3] = pick(1u);
    words[4] = pick(ivec2(1), 1);
    words[5] = pick(Tag(1));
}
