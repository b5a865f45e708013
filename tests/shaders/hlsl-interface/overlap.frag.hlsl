// args: -V -e main
cbuffer Frame
{
    float4x4 view : packoffset(c0);
    float4 eye : packoffset(c3); // error: overlaps 'view'
};

float4 main() : SV_Target { return eye; }
