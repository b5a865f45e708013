#version 450
layout(std430, binding = 0) buffer Words { uint words[]; } theirs;
struct Pair { uint left, right; };
uint table[];
uint answer = 42;
uint sum(Pair pair) { return pair.left + pair.right; }
void finish()
{
    table[4] = 5 + gl_LocalInvocationID.x;
    theirs.words[1] = table[1];
    theirs.words[2] = table[4];
    theirs.words[3] = answer;
}
