// args: -V --target-env vulkan1.3 --amb --aml
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(constant_id = 0) const int scope = gl_ScopeWorkgroup;
void main()
{
    controlBarrier(scope, scope, 0, 0); // error: specialization constant
}
