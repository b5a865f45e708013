// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// A cast between an integer and a struct of bitfields goes by bits, and one between two structs by fields.
// expect: 1 50 801 -1 1 1 50
RWStructuredBuffer<int> io : register(u0);
enum Step : int { Back = -1, Forth = 1 };
struct Packed { uint low : 4; uint high : 28; };
struct Move { Step step : 2; bool fast : 1; };
struct Plain { uint low, high; };
[numthreads(1, 1, 1)]
void main()
{
    Packed packed = (Packed)(0x320u + io[1]);
    Move move;
    move.step = Back;
    move.fast = io[2];
    Plain plain = (Plain)packed;
    io[0] = packed.low; io[1] = packed.high; io[2] = (uint)packed; io[3] = move.step; io[4] = move.fast;
    io[5] = plain.low; io[6] = plain.high;
}
