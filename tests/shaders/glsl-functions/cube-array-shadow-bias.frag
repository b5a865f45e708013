// args: -V
// has: OpImageSampleDrefImplicitLod .* Bias %float_2
#version 450
#extension GL_EXT_texture_shadow_lod : require
layout(binding = 0) uniform samplerCubeArrayShadow shadows;
layout(location = 0) out float light;
void main()
{
    light = texture(shadows, gl_FragCoord, 0.5, 2.0);
}
