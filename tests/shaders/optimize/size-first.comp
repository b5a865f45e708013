// args: -V -Os
// expect: 54 63 72
// has: OpFunctionCall
// lacks: %once
#version 450
layout(binding = 0) buffer Io { uint io[]; };

uint mixed(uint x)
{
    uint total = 0u;
    for (uint i = 0u; i < io[9]; i++)
        total += (x + i) % io[20] + (io[i + 10u] > 99u ? io[30] : 2u);
    return total;
}

uint once() { return mixed(io[2]); }

void main()
{
    io[0] = mixed(io[0]);
    io[1] = mixed(io[1]);
    io[2] = once();
}
