// args: -V -O
// expect: 7 7 9 21 5 4
#version 450
layout(binding = 0) buffer Io { uint io[]; };
layout(binding = 0) readonly buffer Same { uint same[]; };
uint counted;
shared uint slot;

void count() { counted += 7u; }

void main()
{
    uint before = same[4];
    io[0] = 5u;
    io[io[1] - 1u] = 7u;
    io[1] = io[0];
    slot = 1u;
    atomicAdd(slot, 8u);
    io[2] = slot;
    counted = 0u;
    for (uint i = 0u; i < same[3]; i++)
        count();
    io[3] = counted;
    uint table[3] = uint[](1u, 3u, 5u);
    io[4] = table[before / 2u];
    io[5] = before;
}
