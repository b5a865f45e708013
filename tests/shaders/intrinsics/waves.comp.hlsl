// args: -V -e main --target-env vulkan1.1
// expect: 0 1 3 6 1 1 2 6 10 24 4 1 2 1 2 1 4 3 4 4 4 4 1 0 1 0
RWStructuredBuffer<uint> io : register(u0);

[numthreads(4, 1, 1)]
void main()
{
    uint lane = WaveGetLaneIndex(), value = lane + 1;
    io[lane] = WavePrefixSum(value);
    io[4 + lane] = WavePrefixProduct(value);
    io[8] = WaveActiveSum(value);
    io[9] = WaveActiveProduct(value);
    io[10] = WaveActiveMax(value);
    io[11] = WaveActiveMin(value);
    io[12] = WaveActiveCountBits(value > 2);
    io[13] = WaveReadLaneFirst(value);
    io[14 + lane] = QuadReadAcrossX(value);
    io[18 + lane] = QuadReadLaneAt(value, io[255] - 252);
    bool2 equal = WaveActiveAllEqual(uint2(7, lane));
    io[22] = equal.x;
    io[23] = equal.y;
    io[24] = QuadAny(lane == 2);
    io[25] = QuadAll(lane != 2);
}
