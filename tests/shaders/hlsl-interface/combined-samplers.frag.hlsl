// args: --dxc -spirv -T ps_6_0 -Od
// has: OpName %video "video"
// lacks: OpName %videoSampler
// lacks: OpName %layerSamplers
// has: OpName %other "other"
// has: OpImage %
[[vk::combinedImageSampler]] Texture2D video : register(t0);
[[vk::combinedImageSampler]] SamplerState videoSampler : register(s0);
[[vk::combinedImageSampler]] Texture2D layers[2][3] : register(t1);
[[vk::combinedImageSampler]] SamplerState layerSamplers[2][3] : register(s1);
SamplerState other : register(s9);

float4 look(Texture2D image, SamplerState how, float2 uv)
{
    return image.Sample(how, uv);
}

float4 main(float2 uv : UV, uint layer : LAYER) : SV_Target
{
    return look(video, videoSampler, uv) + look(layers[1][layer], layerSamplers[1][layer], uv) + look(video, other, uv);
}
