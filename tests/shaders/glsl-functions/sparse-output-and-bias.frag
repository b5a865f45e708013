// One variable is both the texel's place and the bias, so it is passed once by pointer and once by value.
// args: -V
// has: OpImageSparseSampleDrefImplicitLod .* Bias %\d+
#version 450
#extension GL_ARB_sparse_texture2 : require
layout(binding = 0) uniform sampler2DShadow shadows;
layout(location = 0) out float light;
void main()
{
    sparseTextureARB(shadows, gl_FragCoord.xyz, light, light);
}
