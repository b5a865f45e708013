// args: --dxc -spirv -T cs_6_6
// expect: 1 2 3 4 3 3 1 5 6 7 8 9 10 4 3 11 12
RWStructuredBuffer<uint> results;

uint kind(float x) { return 1; }
uint kind(min16float x) { return 2; }
uint kind(half x) { return 3; }
uint kind(min10float x) { return 4; }
uint kind(RWStructuredBuffer<float> b) { return 5; }
uint kind(RWStructuredBuffer<half> b) { return 6; }
uint kind(StructuredBuffer<float> b) { return 7; }
uint kind(Texture2D<float4> t) { return 8; }
uint kind(Texture2D<min16float4> t) { return 9; }
uint kind(uint8_t4_packed x) { return 10; }

struct Later;
uint weigh(Later later);
struct Later { uint weight; min10float2 least; };
uint weigh(Later later) { return later.weight; }

uint direction(uint x) { return 12; }
uint direction(inout uint x) { return 13; }

[numthreads(1, 1, 1)]
void main()
{
    RWStructuredBuffer<float> floats;
    RWStructuredBuffer<half> halves;
    StructuredBuffer<float> constants;
    Texture2D<float4> wide;
    Texture2D<min16float4> narrow;
    half h[2] = {1, 2};
    Later later = {11, 0, 0};
    results[0] = kind(1.0f);
    results[1] = kind((min16float)1);
    results[2] = kind(h[1]);
    results[3] = kind((min10float)1);
    results[4] = kind(-h[0] * 2 + h[1]);
    results[5] = kind(max(h[0], 1.5h));
    results[6] = kind(h[0] * 2.0f);
    results[7] = kind(floats);
    results[8] = kind(halves);
    results[9] = kind(constants);
    results[10] = kind(wide);
    results[11] = kind(narrow);
    results[12] = kind((uint8_t4_packed)1);
    results[13] = kind(later.least.y);
    results[14] = kind(results[0] ? h[0] : 1);
    results[15] = weigh(later);
    results[16] = direction(3u);
}
