// args: -V -e main
// A compound assignment computes in the common type, converts the result, and finds its target once.
// expect: 3 6 1 1 1 12 1 30 2 7 8 8 7
RWStructuredBuffer<int> io : register(u0);
static int calls = 0;
int next() { return calls++; }
[numthreads(1, 1, 1)]
void main()
{
    uint halved = io[7];
    int lowered = io[7], rest = io[7], bits = io[6], counter = io[7];
    float fraction = io[1] * -0.5;
    bool flag = false;
    int list[2] = { io[8], io[20] };
    halved *= 0.5;
    lowered += fraction;
    flag |= io[2];
    rest %= 3;
    list[next()] *= 1.5;
    bits <<= 1; bits ^= 3; bits &= 14; bits |= 16; bits >>= 1; bits *= 2;
    io[0] = halved; io[1] = lowered; io[2] = flag; io[3] = rest; io[4] = calls; io[5] = list[0];
    io[6] = flag; io[7] = bits; io[8] = (calls, 2);
    io[9] = counter++; io[10] = counter; io[11] = counter--; io[12] = counter;
}
