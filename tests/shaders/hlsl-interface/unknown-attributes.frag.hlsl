// args: --dxc -spirv -T ps_6_0
struct [[vk::on_struct]] Light { // warning: unknown vk:: attribute
    [[vk::on_member]] float4 color; // warning: unknown vk:: attribute
    [[vk::on_static]] static const int count = 1; // warning: unknown vk:: attribute
};
[[vk::on_prototype]] float4 shade([[vk::on_parameter]] Light light); // warning: unknown vk:: attribute
template <typename T> [[vk::on_template]] T twice(T value) { return value + value; } // warning: unknown vk:: attribute

float4 main() : SV_Target
{
    [[vk::on_statement]] if (twice(1) > twice(1.0)) // warning: unknown vk:: attribute
        discard;
    return 0;
}
