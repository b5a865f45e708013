// args: -V -e main
// Control flow.
// expect: 12 3 7 101 2 9
RWStructuredBuffer<int> io : register(u0);
int classify(uint n)
{
    int result = 0;
    [branch] switch (n) {
    case 1: result += 100;
    case 2: result += 1; break;
    default: result = 2;
    }
    return result;
}
[numthreads(1, 1, 1)]
void main()
{
    int sum = 0, rounds = 0, limit = io[7], one = io[1], nine = io[9];
    [loop] for (int i = 0; ; i++) {
        if (i % 2) continue;
        if (i > limit) break;
        sum += i;
    }
    do rounds++; while (rounds < 3);
    io[0] = sum; io[1] = rounds;
    while (rounds - limit) rounds++;
    io[2] = rounds; io[3] = classify(one); io[4] = classify(limit);
    if (int none = one - 1) io[5] = 0; else if (none == 0) io[5] = nine;
}
