// args: --dxc -spirv -T cs_6_0
// A method may name a buffer of its own struct, and the members that follow keep their layout.
// expect: 0 1 2 3 1
struct Item {
    static float corner(RWStructuredBuffer<Item> items) { return asuint(items[0].turn[0][1]); }
    row_major float2x2 turn;
    uint result;
};
RWStructuredBuffer<Item> items : register(u0);

[numthreads(1, 1, 1)] void main() { items[0].result = Item::corner(items); }
