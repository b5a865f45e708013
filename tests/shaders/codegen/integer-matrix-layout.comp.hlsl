// args: -V -e main
// lacks: OpTypeMatrix
// expect: 0 1 2 3 4 5 100 101 102 103 10 11 1 8 9 41
struct Cells { uint2x2 by_columns; uint2 padding; uint2x2 written; uint2 more; uint results[4]; };
RWStructuredBuffer<Cells> data : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    uint2x2 local = data[0].by_columns;
    uint row = data[0].by_columns[1][0];
    data[0].results[0] = local[1][0];
    data[0].results[1] = data[0].written[0].y;
    data[0].results[2] = data[0].written[row][row];
    data[0].results[3] = data[0].by_columns[row].yx.x * 10 + 11;
    data[0].written = uint2x2(100, 102, 0, 0);
    data[0].written[row] = uint2(101, 103);
}
