// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// An inline type is laid out by its stated size, and is the same type wherever its operands are the same.
// has: OpTypeVector %uint 3
// has: OpMemberDecorate %\w+ 2 Offset 28
// expect: 5 1 2 3 4 5 6 16
template <uint N> using Number = vk::Literal<vk::integral_constant<uint, N> >;
typedef vk::SpirvType<23, 12, 16, uint, Number<3> > Triple;
struct Record { uint first; Triple triple; uint last; };
RWStructuredBuffer<Record> io : register(u0);
[[vk::ext_instruction(81)]]
uint part(vk::SpirvType<23, 12, 16, uint, vk::Literal<vk::integral_constant<uint, 3> > > whole, [[vk::ext_literal]] uint index);
[numthreads(1, 1, 1)]
void main()
{
    Triple own = io[0].triple;
    io[0].first = part(own, 1);
    io[0].last = sizeof(Triple);
}
