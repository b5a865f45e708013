// args: -V -gVS --target-env vulkan1.1 "-DSUM=1 + 2"
// has: OpString "-V -gVS --target-env vulkan1.1 \\"-DSUM=1 \+ 2\\""\n
// has: DebugTypeArray %\d+ %count
#version 460
layout(constant_id = 0) const int count = 4;
shared float weights[count], twice[count * 2];
void main() { weights[0] = twice[SUM]; }
