// args: -V -e main
// Each operator on scalars, with operands that are known only at run time.
// expect: 10 4 21 2 1 -1 -1 -2 -1 3 7 4 56 -4 15 -8 -7 0 1
// expect: 0 1 0 1 0 1 0 1 -15 2 -1
RWStructuredBuffer<int> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    int a = io[7], b = io[3];
    uint u = -a;
    bool yes = a, no = io[0];
    int results[] = {
        a + b, a - b, a * b, a / b, a % b, -a % -b, float(-a) % b, -a / b, -a >> b, a & b, a | b,
        a ^ b, a << b, -a >> 1,
        u >> 28, ~a, -a, !a, !no,
        a < b, a > b, a <= b, a >= b, a == b, a != b, a && no, no || b,
        (-a - 0.5) % b * 10, yes + yes, -yes,
    };
    for (int i = 0; i < 30; i++)
        io[i] = results[i];
}
