// args: -V -O
// has: (?s)OpVectorTimesScalar.*OpDPdx.*OpBranchConditional.*OpImageSampleImplicitLod
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D map;

void main()
{
    vec2 scaled = uv * 3.0;
    float slope = dFdx(uv.y);
    if (uv.x > 0.5)
        color = texture(map, scaled) + slope;
}
