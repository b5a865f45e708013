// args: -V -e main --amb
// invalid: as with glslang, the buffer stays as it was written
cbuffer Unused {
    float3 first;
    float4 second : packoffset(c0); // warning: overlaps 'first'
};
float4 main() : SV_Target { return 1; }
