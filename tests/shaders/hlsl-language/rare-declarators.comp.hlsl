// args: --dxc -spirv -T cs_6_0 -E main
// Array results, namespace aliases, casts that are written to, and the parts of an effect.
// expect: 6 3 7 7 2 1 9
RWStructuredBuffer<int> io : register(u0);
BlendState Blend { BlendEnable[0] = TRUE; }; // warning: an effect's object is ignored
texture Picture < string file = "a.dds"; >; // warning: an effect's object is ignored
_Pragma("dxc diagnostic push")
namespace outer { namespace inner { enum class Level { TOP = 9 }; } }
namespace brief = outer::inner;
template<typename E> int top() { return (int)E::TOP; }
int pair(int x)[2] { int both[2] = {x, 2 * x}; return both; }
void seven(out int2 x) { x = 7; }

[numthreads(1, 1, 1)]
void main()
{
    int texture[2] = pair(io[3]);
    int4 v = 1;
    (int3)v = 2;
    seven((int2)v);
    io[0] = texture[1]; io[1] = texture[0];
    io[2] = v.x; io[3] = v.y; io[4] = v.z; io[5] = v.w;
    io[6] = top<brief::Level>();
}
fxgroup Group { technique11 Only { pass { } } }
