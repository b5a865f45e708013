// args: -V -e main
// expect: 1024 100 101 102 -5 2 40 8 7 8 20 11 11 12 26 28
RWByteAddressBuffer io : register(u0);

[numthreads(1, 1, 1)]
void main()
{
    uint size, before;
    io.GetDimensions(size);
    io.Store(0, size);
    io.Store3(4, io.Load3(400));
    io.InterlockedMin(16, -5);
    io.InterlockedMin(20, 2u);
    io.InterlockedCompareStore(24, 6, 40);
    io.InterlockedAdd(28, 1, before);
    // The second word is read before the first is written over it.
    io.Store(32, before);
    io.Store(36, 20);
    io.Store2(36, uint2(8, io.Load(36)));
    io.Store2(48, io.Load2(44));
    io.Store2(56, io.Load2(56) * 2 - 2);
}
