// args: -V
// expect: 12 34 56 78 9
#version 450
layout(binding = 0) buffer Data { uint words[]; };
uint counter;
uint join(uint tens, uint ones) { return tens * 10u + ones; }
uint advance() { return ++counter; }
uint advance_indirectly() { return advance(); }
uint replace(out uint target) { target = 0u; return 6u; }
void main()
{
    uint local = words[1];
    words[0] = join(local, ++local);
    counter = words[3];
    words[1] = join(counter, advance_indirectly());
    local = words[5];
    words[2] = join(local, replace(local));
    words[3] = join(words[7], atomicAdd(words[7], 2u) + 1u);
    words[4] = words[7];
}
