// args: -V -i -H
// golden
#version 450
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2D flat2;
layout(binding = 1) uniform sampler1DShadow line;
layout(binding = 2) uniform samplerCubeArrayShadow cubes;
layout(binding = 3) uniform isampler2DMS samples;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;
void main()
{
    color = textureProjOffset(flat2, p, ivec2(1, -1), p.x) + textureGatherOffset(flat2, p.xy, ivec2(p.zw), 2);
    color.x = textureProjLod(line, p, 1.0) + texture(cubes, p, 0.5) + textureQueryLod(cubes, p.xyz).y;
    color = texelFetch(samples, textureSize(samples) / 2, textureSamples(samples) - 1);
    if (sparseTexelsResidentARB(sparseTextureGradClampARB(flat2, p.xy, p.zw, p.wz, 2.0, color)))
        color += textureGather(cubes, p, 0.25);
}
