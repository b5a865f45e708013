// args: -V -e main -C --amb
Texture2D picture;
TextureCube sky;
SamplerState smooth;
RWTexture2D<uint2> pairs;
StructuredBuffer<uint> fixed;
RWByteAddressBuffer bytes;
struct Pair { float a, b; };
static uint private_count;

void bump(inout uint copy) { InterlockedAdd(copy, 1); } // error: not a parameter

float4 main(float2 p : P) : SV_Target
{
    Pair pair = {1, 2};
    float2x3 wide = 0;
    uint word;
    max(1); // error: cannot be called with (int)
    sin(pair); // error: cannot be called with (Pair)
    cross(p, p); // error: cannot convert an argument from 'float2' to 'float3'
    length(wide); // error: cannot be called with (float2x3)
    determinant(wide); // error: takes a square matrix
    transpose(p); // error: takes a matrix
    mul(pair, p); // error: cannot multiply
    noise(p); // error: is not supported
    WaveActiveSum(p); // error: needs a target environment of Vulkan 1.1
    picture.Smaple(smooth, p); // error: has no such method
    picture.SampleCmp(smooth, p, 0.5); // error: cannot be called with
    picture.GatherCmpBlue(smooth, p, 0.5); // error: compares only the red channel
    picture.GetDimensions(word); // error: has 2 dimensions to give
    picture.Load(p); // error: cannot convert an argument from 'float2' to 'int3'
    picture.sample[0][int2(0, 0)]; // error: has no such member
    sky[int3(0, 0, 0)]; // error: takes no subscript
    tex2D(smooth, p); // error: takes a Direct3D 9 sampler
    InterlockedAdd(private_count, 1); // error: must be groupshared, or in a writable buffer
    InterlockedAdd(pairs[int2(0, 0)].x, 1); // error: must be one 32-bit or 64-bit integer
    fixed.IncrementCounter(); // error: has no such method
    InterlockedAdd(fixed[0], 1); // error: read-only
    bytes.Load(pair); // error: must be a number
    bytes.Load(0, word); // error: is not supported
    return 0;
}
