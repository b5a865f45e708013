// A stage without derivatives samples the base level.
// args: -V
// has: OpImageSampleExplicitLod .* Lod %float_0
#version 450
layout(binding = 0) uniform sampler2D heights;
void main()
{
    gl_Position = texture(heights, vec2(gl_VertexIndex));
}
