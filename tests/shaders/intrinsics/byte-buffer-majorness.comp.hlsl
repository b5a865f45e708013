// args: --dxc -spirv -T cs_6_0
// expect: 1 6 2 3 4 5 6 7 0 1 2 3 4 5 6 7
RWByteAddressBuffer words;
struct Counted { row_major uint2x2 rows; uint2x2 columns; };

[numthreads(1, 1, 1)]
void main()
{
    Counted loaded = words.Load<Counted>(0);
    words.Store<Counted>(32, loaded);
    words.Store2(0, uint2(loaded.rows[0][1], loaded.columns[0][1]));
}
