// args: -V -e main -Od -i -H --amb
// golden
RWTexture2D<float2> image;
RWBuffer<uint> counts;
ByteAddressBuffer source;
RWByteAddressBuffer bytes;
AppendStructuredBuffer<float2> found;

[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID)
{
    uint before;
    image[at] = 1;
    image[at] *= 2;
    InterlockedMax(counts[at.x], 3, before);
    bytes.Store2(before, source.Load2(8));
    found.Append(image[at]++);
    DeviceMemoryBarrierWithGroupSync();
}
