// args: -V -e main
// expect: 9 8 13 16 21 20 24
struct Record { uint first; uint3 tight; uint2 pair[2]; uint loose; row_major float2x2 rows; uint4 last; };
struct Words { uint word[7]; uint pad; Record record; };
RWStructuredBuffer<Words> io : register(u0);

[numthreads(1, 1, 1)]
void main()
{
    Record record = io[0].record;
    io[0].word[0] = record.tight.x;
    io[0].word[1] = record.first;
    io[0].word[2] = record.pair[0].y;
    io[0].word[3] = record.loose;
    io[0].word[4] = asuint(record.rows[1][1]);
    io[0].word[5] = asuint(record.rows[1][0]);
    io[0].word[6] = record.last.x;
}
