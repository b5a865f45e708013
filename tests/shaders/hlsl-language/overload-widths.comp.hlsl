// args: --dxc -spirv -T cs_6_0
// expect: 1 2 2 2 1 4 5 6 1 2 2
RWStructuredBuffer<uint> results;

uint kind(min16float x);
uint kind(half x) { return 3; }
uint kind(float x) { return 1; }
uint kind(min16float x) { return 2; }

struct Pair {
    min16float2 small;
    uint kind(uint a, uint b) { return 4; }
    uint kind(min16uint a, min16uint b) { return 5; }
    uint kind(uint a, min16uint b) { return 6; }
};

min16float narrow(float x) { return x; }

[numthreads(1, 1, 1)]
void main()
{
    float wide = results[1];
    min16uint count = results[2];
    Pair pair = {1, 2};
    min16float small = wide;
    results[0] = kind(wide);
    results[1] = kind(small * 2.0);
    results[2] = kind(pair.small.y);
    results[3] = kind(narrow(wide));
    results[4] = kind(small + wide);
    results[5] = pair.kind(results[0], 1);
    results[6] = pair.kind(count, count);
    results[7] = pair.kind(results[0], count);
    results[8] = kind(1.0);
    results[9] = kind(abs(small));
    results[10] = kind((min16float)wide);
}
