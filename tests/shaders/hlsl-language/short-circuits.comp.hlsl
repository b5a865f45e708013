// args: --dxc -spirv -T cs_6_2 -E main 
// In HLSL 2021 &&, || and ?: skip what they do not need.
// expect: 1
RWStructuredBuffer<int> io : register(u0);
static int calls = 0;
bool count() { calls++; return true; }
[numthreads(1, 1, 1)]
void main()
{
    bool no = io[0];
    no && count(); !no || count(); no ? count() : count();
    io[0] = calls;
}
