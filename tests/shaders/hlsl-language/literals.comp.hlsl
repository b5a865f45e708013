// args: -V -e main
// A literal takes a type that holds it.
// expect: 1 1 1 1 57 5 15 2
RWStructuredBuffer<int> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    float hex = 0x80000000, decimal = 3000000000, lowest = -2147483648, one = io[1];
    unsigned int all = io[0] - 1;
    io[0] = hex > one; io[1] = decimal > one; io[2] = lowest < -one; io[3] = all / 0x80000000;
    io[4] = 071; io[5] = 0b101; io[6] = 5.5 % 2.0 * 10; io[7] = int(one) << 33;
}
