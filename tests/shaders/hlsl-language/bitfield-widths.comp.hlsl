// args: --dxc -spirv -T cs_6_0 -E main
// A width is any constant expression, and a bitfield with no name is padding.
// expect: 7 7 63 3 4 0x30f 8 3 4 12
RWStructuredBuffer<uint> io : register(u0);
static const uint N = 3;
namespace bits { enum { TWO = 2 }; }
struct Widths { uint a : N; uint b : 2 + 1, c : N * 2; uint d : bits::TWO; static const int K = N > 2 ? 1 : N + 1; };
struct Padded { uint low : 4; uint : N, : 1; uint high : (2); uint : 0; uint next : sizeof(uint); };
template<int W> struct Sized { uint x : W; };
struct Outer { struct Part : Widths { uint id : INDEX; }; enum Kind : uint { A }; };

[numthreads(1, 1, 1)]
void main()
{
    uint ones = ~io[0];
    Widths w = (Widths)0;
    w.a = ones; w.b = ones; w.c = ones; w.d = ones;
    io[0] = w.a; io[1] = w.b; io[2] = w.c; io[3] = w.d;
    io[4] = sizeof w;
    Padded p = (Padded)0;
    p.low = ones; p.high = ones;
    io[5] = p.low | p.high << 8;
    io[6] = sizeof(Padded);
    Sized<2> s;
    s.x = ones;
    io[7] = s.x;
    io[8] = sizeof s.x;
    io[9] = sizeof p + 4;
}
