// Vulkan allows the Groups capability only with this extension.
// args: -V
// has: OpExtension "SPV_AMD_shader_ballot"
#version 450
#extension GL_AMD_shader_ballot : require
layout(binding = 0) buffer Data { vec2 value; };
void main()
{
    value = addInvocationsInclusiveScanAMD(value);
}
