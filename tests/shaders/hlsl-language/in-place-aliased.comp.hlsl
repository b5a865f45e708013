// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// Where the call can reach the argument another way, it is copied in and out, from left to right.
// expect: 12 4 1 16 5
RWStructuredBuffer<uint> io : register(u0);
static uint kept;
groupshared uint shared_;
void both(inout uint a, inout uint b) { a += 1; b += 10; }
uint peek(inout uint a) { a += 1; return kept; }
uint peek_shared(inout uint a) { a += 11; return shared_; }
[numthreads(1, 1, 1)]
void main()
{
    uint x = io[2];
    both(x, x);
    kept = io[3];
    uint before = peek(kept);
    shared_ = io[5];
    uint seen = peek_shared(shared_);
    io[0] = x; io[1] = kept; io[2] = before == 3; io[3] = shared_; io[4] = seen;
}
