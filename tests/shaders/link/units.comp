// args: -V units.part.comp
// The two units name one block differently, pass a struct between them, and share a global and its implicit size.
// expect: 11 7 5 42
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; } mine;
struct Pair { uint left, right; };
uint table[];
uint sum(Pair pair);
void finish();
void main()
{
    table[1] = 7;
    mine.words[0] = sum(Pair(5, 6));
    finish();
}
