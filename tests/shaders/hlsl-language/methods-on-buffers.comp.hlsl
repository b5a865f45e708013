// args: -V -e main
// A method may read and write an element of a buffer.
// expect: 3 9
RWStructuredBuffer<int> io : register(u0);
struct S { int a; int get() { return a; } void set(int v) { a = v; } };
RWStructuredBuffer<S> sb : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    sb[1].set(9);
    sb[0].a = sb[3].get();
}
