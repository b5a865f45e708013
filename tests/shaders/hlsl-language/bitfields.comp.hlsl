// args: -V -e main
// Bitfields share a word while they fit, and a signed one extends its sign.
// expect: 8 5 1 -3 9 0 7 7
RWStructuredBuffer<int> io : register(u0);
struct Packed { uint low : 4; uint high : 3; int small : 4; int other : 8; };
[numthreads(1, 1, 1)]
void main()
{
    Packed p = { io[5], io[9], -io[3], io[9] };
    int seven = io[7];
    io[0] = sizeof(Packed); io[1] = p.low; io[2] = p.high; io[3] = p.small; io[4] = p.other;
    p.low += 11;
    p.high = seven;
    io[5] = p.low; io[6] = p.high++; io[7] = p.small + 10;
}
