// args: -V -C --target-env vulkan1.1
#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_ballot : require
shared uint word;
const int scope = gl_ScopeWorkgroup, storage = gl_StorageSemanticsShared;
void main()
{
    atomicLoad(word, scope, storage, gl_SemanticsRelease);                             // error: cannot release
    atomicStore(word, 1, scope, storage, gl_SemanticsAcquire);                         // error: cannot acquire
    atomicOr(word, 1, scope, storage, gl_SemanticsAcquire | gl_SemanticsRelease);      // error: at most one
    atomicOr(word, 1, scope, storage, gl_SemanticsAcquire | gl_SemanticsMakeAvailable); // error: requires
    atomicOr(word, 1, scope, 1, gl_SemanticsAcquire);                                  // error: invalid storage
    atomicOr(word, 1, scope, storage, int(word));                                      // error: constant
    memoryBarrier(scope, 0, gl_SemanticsAcquire);                                      // error: need a storage class
    subgroupClusteredAdd(word, 3);                                                     // error: power of 2
    subgroupBroadcast(word, word);                                                     // error: constant
}
