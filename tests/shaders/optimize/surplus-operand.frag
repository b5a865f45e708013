// args: -V -O
// invalid: OpBeginInvocationInterlockEXT takes no operand
// The optimizer cannot tell whether the operand is an id, so it leaves the module alone.
// has: OpFunctionCall
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 5364) void begin(float surplus);
layout(location = 0) in float depth;
void enter() { begin(depth); }
void main() { enter(); }
