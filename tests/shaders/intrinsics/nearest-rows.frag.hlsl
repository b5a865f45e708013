// args: --dxc -spirv -T ps_6_0 -E main
// fails: candidate: T sin(T): argument 2 is one too many
// fails: argument 3 is missing
// fails: argument 1 cannot be 'float'
Texture2D picture;
float4 main(float x : X) : SV_Target
{
    float a = sin(x, x); // error: cannot be called with (float, float)
    float b = clamp(x, x); // error: cannot be called with (float, float)
    return picture.Sample(x, x.xx); // error: cannot be called with (float, float2)
}
