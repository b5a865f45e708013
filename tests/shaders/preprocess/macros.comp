#version 450
// args: -V
// expect: 7 12 5 3 4 9 26 450 0
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Io { int io[]; };

#define JOIN(a, b) a##b
#define TWICE(x) ((x) + (x))
#define APPLY(f, x) f(x)
#define NOTHING(x) x
#define SPL\
IT 4
const int self = 2;
#define self (self + 1)

void main()
{
    int JOIN(na, me) = 7;
    io[0] = name;
    io[1] = JOIN(1, 2);
    io[2] = int(JOIN(5, u)) NOTHING();
    io[3] = self;
    io[4] = SPLIT;
    io[5] = APPLY(TWICE, TWICE(2)) + 1;
    io[6] = __LINE__ + __FILE__ + 1;
    io[7] = __VERSION__;
#if 0 != 0 && 1 / 0 || defined(MISSING) || !defined GL_EXT_multiview
    io[8] = 1;
#elif (2 + 3) * 4 == 20 && -1 >> 1 == -1
    io[8] = 0;
#else
#error the wrong group was chosen
#endif
}
