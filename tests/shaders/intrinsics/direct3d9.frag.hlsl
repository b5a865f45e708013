// args: -V -e main --amb --hlsl-dx9-compatible
// has: OpImageSampleImplicitLod .* Bias
// has: OpImageSampleProjImplicitLod
// has: OpImageSampleExplicitLod .* Lod
// has: OpImageSampleExplicitLod .* Grad
sampler1D ramp;
sampler2D picture;
sampler3D volume;
samplerCUBE sky;

float4 main(float4 p : TEXCOORD0) : COLOR
{
    return tex1D(ramp, p.x) + tex2Dbias(picture, p) + tex2Dproj(picture, p) + tex3Dlod(volume, p) +
           texCUBEproj(sky, p) + texCUBE(sky, p.xyz, p.yzw, p.zwx);
}
