// args: --dxc -spirv -T ms_6_5 -fspv-target-env=vulkan1.3
struct Corner { float4 clip : SV_Position; };

[numthreads(1, 1, 1)] [outputtopology("point")]
void main(out vertices Corner corners[1])
{
    corners[0].clip.x += 1; // error: cannot read its outputs
}
