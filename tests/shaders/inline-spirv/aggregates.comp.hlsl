// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.2
// An operand from a buffer has the type that the function declares, without the buffer's layout.
// expect: 3 4 5
struct Record { uint first; uint rest[2]; };
RWStructuredBuffer<Record> io : register(u0);
template <typename T> [[vk::ext_instruction(83)]] T copy(T value);
[numthreads(1, 1, 1)]
void main()
{
    io[0].first = copy(io[1]).first;
    io[0].rest = copy(io[1].rest);
}
