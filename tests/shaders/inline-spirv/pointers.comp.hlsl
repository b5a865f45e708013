// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// A pointer that is kept in a variable, a struct or a result becomes the access that it stands for.
// expect: 7
RWStructuredBuffer<uint> io : register(u0);
typedef vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 4> >, uint> Shared;
[[vk::ext_instruction(83)]] Shared address([[vk::ext_reference]] uint variable);
[[vk::ext_instruction(62)]] void store(Shared pointer, uint value);
struct Holder { Shared pointer; };
groupshared uint cells[4];
Holder hold(uint i) { Holder holder; holder.pointer = address(cells[i]); return holder; }
[numthreads(1, 1, 1)]
void main()
{
    Holder holder = hold(io[2]);
    store(holder.pointer, io[7]);
    io[0] = cells[2];
}
