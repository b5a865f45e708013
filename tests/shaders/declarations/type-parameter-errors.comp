// args: -V --target-env vulkan1.3 -C
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_16bit_storage : require
coopmat<float, gl_ScopeSubgroup, 8, 8> few; // error: too few type parameters
coopmat<bool, gl_ScopeSubgroup, 8, 8, 0> logical; // error: numeric scalar type
coopmat<float, gl_ScopeSubgroup, 8, 8, 3> unusable; // error: gl_MatrixUse
shared coopmat<float, gl_ScopeSubgroup, 8, 8, 0> common_tile; // error: cannot be shared
float16_t half_width; // error: requires one of the extensions
float empty[0]; // error: must be from 1
void main() {}
