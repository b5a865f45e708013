// args: --dxc -spirv -T cs_6_0 -E main
// expect: 4 -1 1 7 2 12 9 3 6 8
RWStructuredBuffer<int> io;

typedef int Number;
namespace shapes {
struct Box { int side; };
static const int limit = 5;
}
template <typename T> struct Holder { T held; };
template <int N> int twice() { return 2 * N; }

struct Late
{
    int first() { return later<int>(count); }
    template <typename T> T later(T value) { return value + 1; }
    int count;
};

string note < string author = "nobody"; > = "effects have annotations";
SamplerState legacy { Filter = MIN_MAG_MIP_LINEAR; AddressU = Wrap; };
technique ignored { pass first { } }

[numthreads(1, 1, 1)]
void main()
{
    int value = 5;
    io[0] = (value) - 1;
    io[1] = (Number) - 1;
    io[2] = 4 < shapes::limit > 0;
    Holder<Holder<vector<int, 2>>> nested = (Holder<Holder<int2> >)7;
    io[3] = nested.held.held.y;
    io[4] = twice<(3 > 2)>();
    using namespace shapes;
    Box box = (Box)12;
    io[5] = box.side;
    Late late = { 8 };
    io[6] = late.first();
    int sample = 1, point = 2;
    unsigned int linear = sample + point;
    io[7] = linear;
    {
        int Number = 7;
        io[8] = (Number) - 1;
    }
    io[9] = 0b100 + 4.xx.y;
}
