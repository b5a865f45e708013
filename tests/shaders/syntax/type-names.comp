#version 450
// args: -V
// expect: 3 11 5 6
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Io { int io[]; };

struct S { int S; };

int hidden(int S) { return S + 1; }

void main()
{
    {
        S S = S(3);
        io[0] = S.S;
    }
    for (int first = 5, S = 6; first == 5; first++)
        io[1] = first + S;
    S[2] again = S[](S(hidden(4)), S(6));
    io[2] = again[0].S;
    io[3] = again[1].S;
}
