// args: --dxc -spirv -T cs_6_0
// expect: 1 2 3 3 4 5
RWStructuredBuffer<uint> results;
ByteAddressBuffer bytes;
RWByteAddressBuffer writable_bytes;

uint kind(float a, float b) { return 1; }
uint kind(uint a, uint b) { return 2; }
uint kind(float3 a, float3 b) { return 3; }
uint kind(ByteAddressBuffer source) { return 4; }
uint kind(RWByteAddressBuffer source) { return 5; }

template <typename Source> struct Reader {
    Source source;
    uint read() { return kind(source); }
};

[numthreads(1, 1, 1)]
void main()
{
    float3 place = results[1];
    Reader<ByteAddressBuffer> reader = {bytes};
    Reader<RWByteAddressBuffer> writer = {writable_bytes};
    results[0] = kind(place.x, 1);
    results[1] = kind(results[1], 1);
    results[2] = kind(place, 0.5);
    results[3] = kind(1, place);
    results[4] = reader.read();
    results[5] = writer.read();
}
