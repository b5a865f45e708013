// args: -V -e main --amb
// has: OpDecorate %evens Binding 0
// has: OpDecorate %evens_count Binding 1
// has: OpDecorate %odds Binding 2
// has: OpDecorate %odds_count Binding 9
// lacks: plain_count
AppendStructuredBuffer<uint> evens;
[[vk::counter_binding(9)]] AppendStructuredBuffer<uint> odds;
RWStructuredBuffer<uint> plain;

void keep(AppendStructuredBuffer<uint> list, uint value) { list.Append(value); }
uint first(RWStructuredBuffer<uint> list) { return list[0]; }

[numthreads(1, 1, 1)]
void main()
{
    keep(evens, first(plain));
    keep(odds, 1);
}
