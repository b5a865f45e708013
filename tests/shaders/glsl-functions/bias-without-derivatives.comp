// args: -V
// has: OpImageSampleExplicitLod .* Lod %float_2
// lacks: Bias
#version 450
layout(binding = 0) buffer Result { vec4 color; };
layout(binding = 1) uniform sampler2D picture;
void main()
{
    color = texture(picture, color.xy, 2.0);
}
