// args: --dxc -spirv -T cs_6_0
// has: OpSwitch
// has: OpAccessChain \S+ %counter_var_first
// has: OpAccessChain \S+ %counter_var_second
// has: OpAccessChain \S+ %counter_var_lists %\d+
// lacks: counter_var_plain
RWStructuredBuffer<uint> first, second, plain, lists[4];
struct Holder { RWStructuredBuffer<uint> list; };

RWStructuredBuffer<uint> element(uint i) { return lists[i + 1]; }
void choose(out Holder holder, uint i)
{
    holder.list = first;
    for (; i > 9; i -= plain[i])
        holder.list = second;
}

[numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex)
{
    Holder holder;
    choose(holder, plain[i]);
    plain[0] = holder.list.IncrementCounter() + element(i).DecrementCounter();
}
