// args: -V -H
// golden
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
spirv_decorate(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 11, 5014) out int stencil;
spirv_instruction(set = "GLSL.std.450", id = 35) float split(float whole, spirv_by_reference float part);
spirv_instruction(id = 81) float component(vec4 vector, spirv_literal int index);
void main()
{
    float part;
    stencil = int(split(component(gl_FragCoord, 2), part));
}
