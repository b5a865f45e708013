// args: -V
// fails: passes the limit of 1048576 members
#version 450
#define DOUBLE(outer, inner) struct outer { inner a, b, c, d, e, f, g, h; };
DOUBLE(A, float) DOUBLE(B, A) DOUBLE(C, B) DOUBLE(D, C) DOUBLE(E, D) DOUBLE(F, E) DOUBLE(G, F)
void main() { G huge; huge.a.a.a.a.a.a.a = 1.0; }
