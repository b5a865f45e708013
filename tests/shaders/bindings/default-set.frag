// args: -V --amb --resource-set-binding 1
// has: OpDecorate %stated Binding 0
// has: OpDecorate %moved Binding 1
// has: OpDecorate %moved DescriptorSet 1
#version 450
uniform sampler2D moved;
layout(set = 1) uniform sampler2D stated;
layout(location = 0) out vec4 colour;

void main()
{
    colour = texture(moved, vec2(0)) + texture(stated, vec2(0));
}
