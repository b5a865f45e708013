// args: --dxc -spirv -T cs_6_0
// has: OpAccessChain %\S+ %counter_var_lists
// has: OpAccessChain %\S+ %counter_var_spare
AppendStructuredBuffer<uint> lists[4];
AppendStructuredBuffer<uint> spare;

AppendStructuredBuffer<uint> fallback() { return spare; }

[numthreads(4, 1, 1)]
void main(uint nth : SV_GroupIndex)
{
    AppendStructuredBuffer<uint> list = lists[nth];
    list.Append(1);
    list = fallback();
    list.Append(2);
}
