// args: -V
// expect: 1 2 1 1 7
#version 450
struct Flags { bool on[2]; uint count; };
layout(binding = 0) buffer Data { uint results[5]; Flags stored; Flags other; };
uint count_of(const Flags flags) { return flags.on[1] ? flags.count : 0u; }
uint both(const bool on[2]) { return uint(on[0]) + uint(on[1]); }
void main()
{
    Flags local = Flags(bool[](false, true), 7u);
    other = local;
    results[0] = uint(other == local);
    results[1] = both(stored.on);
    results[2] = uint(stored != local);
    results[3] = both((results[3] > 0u ? other : local).on);
    results[4] = count_of(stored);
}
