#version 450
// args: -V
// __FILE__ is a number, as the specification says, until an extension gives files names.
// has: OpConstant %int 7
layout(location = 0) out int result;
#line 1 7
void main() { result = __FILE__; }
