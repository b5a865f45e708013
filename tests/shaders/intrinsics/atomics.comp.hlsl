// args: -V -e main
// expect: 10 40 2 1 0 7 -3 9 1.5
RWStructuredBuffer<uint> io : register(u0);

// A number that the compiler cannot fold.
int n(int k) { return k + io[255] - 255; }

groupshared int counter;
groupshared float real;

[numthreads(1, 1, 1)]
void main()
{
    InterlockedAdd(io[0], 10);
    InterlockedCompareStore(io[1], 1, 40);
    InterlockedCompareStore(io[2], 9, 50);
    InterlockedAnd(io[3], 5);
    InterlockedXor(io[4], 4);
    InterlockedOr(io[5], 2);
    counter = n(9);
    InterlockedMin(counter, -3, io[7]);
    io[6] = counter;
    real = 1.5;
    float original;
    InterlockedExchange(real, 2.0, original);
    io[8] = asuint(original);
}
