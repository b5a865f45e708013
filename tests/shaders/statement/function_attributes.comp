// args: -V
// has: %small_ = OpFunction %void Inline
// has: %large_ = OpFunction %void DontInline
// has: OpExecutionMode %main SubgroupUniformControlFlowKHR
#version 450
#extension GL_EXT_function_control_attributes : require
#extension GL_EXT_subgroup_uniform_control_flow : require
[[inline]] void small();
void small() { }
[[noinline, hot]] void large() { } // warning: does not apply to a function
void main() [[subgroup_uniform_control_flow]] { small(); large(); }
