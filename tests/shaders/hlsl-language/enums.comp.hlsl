// args: -V -e main
// Scoped and plain enums.
// expect: 5 -1 4 2 1
RWStructuredBuffer<int> io : register(u0);
enum class E : uint { A = 1, B = A << 2, C };
enum { X = -2, Y };
struct S { enum K { P, Q }; K k;
struct In { int z; }; In i; };
template <typename T> struct Tag { static const int value = 1; };
template <> struct Tag<E> { static const int value = 2; };
[numthreads(1, 1, 1)]
void main()
{
    E e = E::C;
    S s;
    s.k = S::Q;
    S::In n = { 3 };
    s.i = n;
    switch (e) { case E::A: io[0] = 1; break; case E::C: io[0] = (int)e; break; } io[1] = Y;
    io[2] = s.k + s.i.z;
    io[3] = Tag<E>::value;
    io[4] = Tag<uint>::value;
}
