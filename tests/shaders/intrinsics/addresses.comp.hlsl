// args: --dxc -spirv -T cs_6_0 -E main
// has: PhysicalStorageBuffer64
// has: OpLoad %double .* Aligned 8
// has: OpStore .* Aligned 4
// has: OpAtomicIAdd
// has: OpReadClockKHR
struct Node { uint count; float3 position; };

cbuffer Addresses
{
    uint64_t address;
    vk::BufferPointer<Node, 16> node;
};

[numthreads(1, 1, 1)]
void main()
{
    vk::RawBufferStore<float>(address + 8, vk::RawBufferLoad<double>(address, 8));
    InterlockedAdd(node.Get().count, vk::RawBufferLoad(address));
    vk::reinterpret_pointer_cast<uint64_t, 8>(node).Get() = vk::ReadClock(vk::SubgroupScope);
}
