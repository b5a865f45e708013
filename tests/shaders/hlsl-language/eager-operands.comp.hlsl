// args: -V -e main
// With glslang's conventions &&, || and ?: evaluate every operand.
// expect: 4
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
