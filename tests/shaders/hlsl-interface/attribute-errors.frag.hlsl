// args: --pedantic -V -e main -C
[[vk::bindign(1)]] Texture2D typo;                 // error: unknown vk:: attribute
[[vk::binding(2)]] float loose;                    // error: does not apply
[[vk::push_constant]] float4 bare;                 // error: must be a struct
[[vk::image_format("rgba7")]] RWTexture2D<float4> a; // error: not an image format
[[vk::image_format("r32ui")]] RWTexture2D<float> b;  // error: does not hold texels
[[vk::counter_binding(1)]] StructuredBuffer<uint> c; // error: have a counter
[[vk::constant_id(1)]] const float2 pair = 1;      // error: must be a scalar
SubpassInput unnumbered;                           // error: input_attachment_index
Texture2D<double> wide;                            // error: no images of doubles
Texture2D misplaced : register(t1, room2);         // error: a space

float4 main(
    float3 depth : SV_SampleIndex,                 // error: cannot have the type
    [[vk::location(1)]] float2x2 matrix_ : A,
    [[vk::location(2)]] float4 clash : B           // error: overlaps
) : SV_Target
{
    return 0;
}
