// The l-value of an output is chosen before the call, and after the arguments to its left.
// args: -V
// expect: 0 7 0 0 41
#version 450
layout(binding = 0) buffer Data { uint io[]; };
int cursor = 1;
void fetch(out int value) { value = 7; cursor = 2; }
void offset(int base, out int value) { value = base + 41; }
void main()
{
    float slots[3] = float[3](0.0, 0.0, 0.0);
    fetch(slots[cursor]);
    for (int i = 0; i < 3; i++)
        io[i] = uint(slots[i]);
    int step = 0;
    offset(step++, slots[step]);
    io[3] = uint(slots[0]);
    io[4] = uint(slots[1]);
}
