// args: -V --specialize 0=3 --specialize 1=false --specialize 2=-1.5e1 --specialize 4=0x2 --specialize 77=1
// expect: 6 -15.0 11
// has: SpecId 3
// lacks: SpecId [0124]|OpBranchConditional|IMul
#version 450
layout(local_size_x_id = 4) in;
layout(binding = 0) buffer Io { uint io[]; };
layout(constant_id = 0) const int count = 1;
layout(constant_id = 1) const bool enabled = true;
layout(constant_id = 2) const float gain = 1.0;
layout(constant_id = 3) const uint left = 9u;
const int doubled = count * 2;

void main()
{
    uint table[doubled];
    table[doubled - 1] = uint(table.length());
    io[0] = table[5];
    io[1] = floatBitsToUint(gain);
    if (enabled)
        io[1] = 0u;
    io[2] = left + gl_WorkGroupSize.x;
}
