// args: --dxc -spirv -T ps_6_2 -E main -enable-16bit-types
// has: OpDPdx %v2float
// has: OpFwidth %v2float
half2 main(float2 at : AT) : SV_Target
{
    half2 narrow = at;
    _Static_assert(sizeof(ddx(narrow)) == sizeof(half2), "the result is as narrow as the argument");
    return ddx(narrow) + fwidth(half2x2(narrow, narrow))[1];
}
