#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
// args: -V --target-env vulkan1.3
// has: (%\w+) = OpConstantComposite %\w+ %uint_1$[\s\S]*OpIAdd %\w+ %\w+ \1$
void main()
{
    coopmat<uint, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> counts;
    counts++;
}
