// args: -V
// has: OpSpecConstantOp %bool LogicalOr
// lacks: OpPhi
// expect: 3
#version 450
layout(binding = 0) buffer Data { uint result; };
layout(constant_id = 0) const int size = 4;
const bool odd_or_large = size % 2 == 1 || size * size > 9;
void main() { result = odd_or_large ? 3u : 5u; }
