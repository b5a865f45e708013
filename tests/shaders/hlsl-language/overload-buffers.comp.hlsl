// args: --dxc -spirv -T cs_6_0
// expect: 4 1 2 3 5 6
RWStructuredBuffer<uint> results;
ByteAddressBuffer bytes;
RWByteAddressBuffer writable_bytes[2];
StructuredBuffer<uint> words;
StructuredBuffer<float> numbers;
RWStructuredBuffer<float> writable_numbers;

uint kind(ByteAddressBuffer source) { return 1; }
uint kind(RWByteAddressBuffer source) { return 2; }
uint kind(StructuredBuffer<uint> source) { return 3; }
uint kind(RWStructuredBuffer<uint> source) { return source[4]; }
uint kind(StructuredBuffer<float> source) { return 5; }
uint kind(RWStructuredBuffer<float> source) { return 6; }

[numthreads(1, 1, 1)]
void main()
{
    results[0] = kind(results);
    results[1] = kind(bytes);
    results[2] = kind(writable_bytes[1]);
    results[3] = kind(words);
    results[4] = kind(numbers);
    results[5] = kind(writable_numbers);
}
