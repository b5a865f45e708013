#version 450
// args: -V
// The index is out of range, which only a run can find, so the module must still be valid.
// has: indexable
layout(binding = 0) buffer Words { int words[]; };
const int table[] = {1, 2, 3};
void main() { if (words[0] == 9) words[2] = table[words[1] = 6]; }
