// args: -V
// expect: 5 7 1 0 3 8 2
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; };
struct Inner { ivec2 pair; bool flag; };
struct Outer { int first; Inner inner[2]; };
const Outer outer = {1, {{ivec2(2, 3), false}, {{4, 5}, true}}};
const int grid[][3] = {{1, 2, 3}, {6, 7, 8}};
void main()
{
    words[0] = outer.inner[1].pair.y;
    words[1] = grid[1][1];
    words[2] = uint(outer.inner[0] == Inner(ivec2(2, 3), false));
    words[3] = uint(grid[0] == grid[1]);
    words[4] = outer.inner[0].pair.yx.x;
    words[5] = grid[words[1] - 6][2];
    const int local = bitCount(5);
    int sized[local];
    words[6] = sized.length();
}
