// args: --pedantic -C
#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
void main()
{
    uint lanes = gl_SubGroupSizeARB; // error: GL_ARB_shader_ballot
    int scope = gl_ScopeDevice; // error: GL_KHR_memory_scope_semantics
    int vertex = gl_VertexID; // error: undeclared
}
