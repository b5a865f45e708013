// args: -V -e main
// The innermost declaration of a name is the one that is found.
// expect: 20 10 8 3 4 30 5 6 11 2
RWStructuredBuffer<int> io : register(u0);
int pick() { return 10; }
namespace outer {
    int pick() { return 20; }
    int own() { return pick(); }
    int global() { return ::pick(); }
    struct Point { int x; };
    static int three = 3;
    namespace inner { int read() { return three; } typedef int2 Pair; }
}
namespace outer::other { int thirty() { return pick() + 10; } }
namespace apart { struct Point { int x; }; static const int five = 5; int six() { return 6; } }
int size(outer::Point p) { return 1; }
int size(apart::Point p) { return 2; }
enum Step { FIRST = 10, SECOND };
[numthreads(1, 1, 1)]
void main()
{
    outer::Point p = { io[8] };
    outer::inner::Pair pair = int2(3, 4);
    io[0] = outer::own(); io[1] = outer::global(); io[2] = p.x; io[3] = outer::inner::read(); io[4] = pair.y;
    io[5] = outer::other::thirty();
    { using namespace apart; io[6] = five; }
    using apart::six;
    io[7] = six(); io[8] = Step::SECOND; io[9] = size((apart::Point)0);
}
