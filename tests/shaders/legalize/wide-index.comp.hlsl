// args: -V -e main --amb
// has: OpUConvert %uint
RWStructuredBuffer<uint> grid[3][2];
[numthreads(1, 1, 1)] void main(uint index : SV_GroupIndex)
{
    uint64_t column = uint64_t(index) * index >> 8;
    grid[index][column][0] = 1;
}
