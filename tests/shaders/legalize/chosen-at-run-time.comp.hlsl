// args: -V -e main
[[vk::binding(0)]] RWStructuredBuffer<uint> io;
[[vk::binding(1)]] RWStructuredBuffer<uint> from64;
[[vk::binding(2)]] RWStructuredBuffer<uint> from128;
// expect: 128 64 65 129 7 194
// has: OpSwitch

RWStructuredBuffer<uint> pick(uint which)
{
    for (uint step = 0; step < 10; step++)
        if (step == which)
            return from64;
    return from128;
}

static RWStructuredBuffer<uint> current = io;

void swap(inout RWStructuredBuffer<uint> left, inout RWStructuredBuffer<uint> right)
{
    RWStructuredBuffer<uint> held = left;
    left = right;
    right = held;
}

[numthreads(1, 1, 1)]
void main()
{
    RWStructuredBuffer<uint> far = pick(io[20]), near = pick(io[3]);
    io[0] = far[0];
    io[1] = near[0];
    swap(far, near);
    io[2] = far[1];
    io[3] = near[1];
    if (io[9] != 9)
        current = from64;
    current[4] = 7;

    RWStructuredBuffer<uint> both[2] = { from64, from128 };
    uint total = 0;
    for (uint index = 0; index < io[10] / 5 && both[index][0] > 0; index++)
        total += both[index][1];
    io[5] = total;
}
