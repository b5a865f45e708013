// args: -V -e main
// Casts and initializers see a base as the first members.
// expect: 4 6 7 1
RWStructuredBuffer<int> io : register(u0);
struct A { int x; };
struct B : A { };
struct C : B { int y; int s() { return x + y; } };
struct E {};
struct F : E { int z; };
[numthreads(1, 1, 1)]
void main()
{
    C c = (C)io[2];
    C d = { 1, 5 };
    F f = { 7 };
    A a = (A)d;
    io[0] = c.s();
    io[1] = d.s();
    io[2] = f.z;
    io[3] = a.x;
    (A)d = a;
}
