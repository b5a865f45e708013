// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.3
// DXC's header declares this function and leaves it to the compiler. Its buffers are passed to templates.
// has: OpCooperativeMatrixLengthKHR %uint
// has: OpMemoryModel Logical Vulkan
template <uint N> using Id = vk::integral_constant<uint, N>;
using Matrix [[vk::ext_capability(6022), vk::ext_capability(5345), vk::ext_extension("SPV_KHR_cooperative_matrix")]] =
    vk::SpirvOpaqueType<4456, float, Id<3>, Id<16>, Id<16>, Id<0> >;
template <class T> uint __builtin_spv_CooperativeMatrixLengthKHR();
template <class T> void measure(RWStructuredBuffer<uint> to) { to[0] = __builtin_spv_CooperativeMatrixLengthKHR<T>(); }
RWStructuredBuffer<uint> io;
[numthreads(64, 1, 1)]
void main() { Matrix matrix_; measure<Matrix>(io); }
