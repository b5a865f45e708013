// args: -V -e main --amb
// Some components of a texel are changed by reading it and writing it back whole.
// has: OpImageRead
// has: OpImageWrite
RWTexture2D<float4> image;
RWTexture1D<float2> pairs;

[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID)
{
    image[at].y = 1;
    image[at].zx += 2;
    image[at][at.x]++;
    float2 swapped = pairs[0].yx = float2(1, 2);
    modf(swapped, pairs[1]);
}
