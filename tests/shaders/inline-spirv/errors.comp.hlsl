// args: --dxc -spirv -T cs_6_0 -E main
[[vk::ext_instruction(70000)]] void tooGreat(); // error: expected a number from 0 to 65535
[[vk::ext_instruction(1, 2)]] void noSet(); // error: expected the name of an instruction set
[[vk::ext_instruction(81)]] uint part(uint4 whole, [[vk::ext_literal]] uint index);
[[vk::ext_instruction(61)]] uint load([[vk::ext_reference]] uint variable);
[[vk::ext_literal]] static uint misplaced; // error: does not apply here
[[vk::ext_extension(1)]] static uint nameless; // error: expected a string
[[vk::ext_builtin_input(1), vk::ext_builtin_output(1)]] static const float both; // error: both an input and an output
typedef vk::SpirvType<21, 4, 3> Misaligned; // error: a power of two
typedef vk::SpirvOpaqueType<23, float> Short; // error: not the operands that the opcode takes
typedef vk::Literal<int> NoConstant; // error: must be a vk::integral_constant
[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    part(id.xyzz, id.x); // error: must be a scalar constant
    float other = 0;
    load(other); // error: an operand by reference
}
