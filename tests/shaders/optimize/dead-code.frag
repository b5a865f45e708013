// args: -V -O
// has: OpKill
// has: %unwritten = OpVariable
// lacks: %unread|%unused|%onlyInDeadCode|OpLoopMerge|OpCapability (ImageQuery|Float64|DerivativeControl)|OpExtInstImport
#version 450
layout(location = 0) in vec2 uv;
layout(location = 1) in float unread;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 unwritten;
layout(binding = 0) uniform sampler2D unused;
layout(binding = 1) uniform sampler2D onlyInDeadCode;

void main()
{
    double total = dFdxFine(unread);
    for (int i = 0; i < textureSize(onlyInDeadCode, 0).x; i++)
        total += sqrt(total);
    if (uv.x < 0.0)
        discard;
    color = uv.xyxy;
}
