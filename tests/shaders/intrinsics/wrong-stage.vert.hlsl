// args: -V -e main -C --amb
// Only what the entry point reaches must suit its stage.
Texture2D heights;
SamplerState smooth;

float unused(float x) { return ddy(x); }
float slope(float x) { return ddx(x); } // error: not available in a vertex shader

float4 main(float x : X) : SV_Position
{
    clip(x); // error: not available in a vertex shader
    GroupMemoryBarrierWithGroupSync(); // error: not available in a vertex shader
    heights.SampleBias(smooth, x, 2); // error: not available in a vertex shader
    return slope(x);
}
