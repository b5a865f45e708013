// args: -V -e main
// Any const with a known value can size an array.
// expect: 16 24 7
RWStructuredBuffer<int> io : register(u0);
const static int N = 2;
const static int M = N * 2;
static const int L = max(N, 3) + countbits(7);
[numthreads(1, 1, 1)]
void main()
{
    int a[M];
    int b[L];
    io[0] = sizeof(a);
    io[1] = sizeof(b);
    switch (io[4]) { case M: io[2] = 7; }
}
