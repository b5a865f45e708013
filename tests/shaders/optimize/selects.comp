// args: -V -O
// expect: 4 1 2
// has: OpSelect
// has: (?s)OpBranchConditional.*OpUDiv
// lacks: (?s)OpBranchConditional.*OpBranchConditional
#version 450
layout(binding = 0) buffer Io { uint io[]; };

void main()
{
    uint x = io[1], y = io[0];
    if (x > y)
        x += 3u;
    if (y != 0u)
        x /= y;
    io[0] = x;
}
