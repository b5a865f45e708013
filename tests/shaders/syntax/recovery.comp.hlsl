// args: --dxc -spirv -T cs_6_0 -E main
// Each fault is one error, and what it declares can still be used.
RWStructuredBuffer<uint io; // error: expected '>'
cbuffer Settings { uint count // error: expected ';'
    uint scale; };
namespace maths {
uint twice(uint x) { return x * ; } // error: expected an expression
uint thrice(uint x) { return x * first_unknown; } // error: unknown
}
#define SUM(a, b) ((a) + (b))
[numthreads(1, 1, 1)]
void main()
{
    uint a = count, b = scale;
    a = b // error: expected ';'
    b = maths::twice(a);
    io[0] = SUM(a,
                second_unknown // error: unknown
               );
    for (uint i = 0; i < 4; i++ { a += i; } // error: expected ')'
    io[1] = third_unknown; // error: unknown
}
