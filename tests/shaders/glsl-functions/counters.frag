// args: -G -i -H
// golden
#version 460
layout(binding = 0) uniform atomic_uint hits;
layout(location = 0) out uint total;
void main()
{
    total = atomicCounterIncrement(hits) + atomicCounterDecrement(hits) + atomicCounterCompSwap(hits, 1u, 2u);
    memoryBarrierAtomicCounter();
}
