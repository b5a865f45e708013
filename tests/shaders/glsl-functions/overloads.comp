// An overload of the shader's own does not hide the built-in ones that need a conversion.
// args: -V
// expect: 5 9 2
#version 450
layout(binding = 0) buffer Data { uint io[]; };
struct Pair { int a, b; };
int max(Pair pair) { return pair.a > pair.b ? pair.a : pair.b; }
uint width(float) { return 2; }
uint width(double) { return 3; }
void main()
{
    io[0] = max(Pair(5, 4));
    io[1] = uint(max(float(io[9]), 3));
    io[2] = width(1);
}
