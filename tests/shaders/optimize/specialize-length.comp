// args: -V --specialize 0=1
// fails: a length that is not positive
#version 450
layout(binding = 0) buffer Io { uint io[]; };
layout(constant_id = 0) const int count = 3;
shared uint table[count - 1];
void main() { io[0] = table[io[1]]; }
