// args: -V -e main --amb --hlsl-enable-16bit-types -C
RWTexture2D<min16int> narrow;
RWTexture2D<bool> flags;
groupshared int1x1 boxed;
[numthreads(1, 1, 1)] void main()
{
    InterlockedOr(narrow[uint2(0, 0)], 1); // error: must be one 32-bit or 64-bit integer
    InterlockedOr(flags[uint2(0, 0)], 1); // error: must be one 32-bit or 64-bit integer
    InterlockedAdd(boxed, 1); // error: must be one 32-bit or 64-bit integer
}
