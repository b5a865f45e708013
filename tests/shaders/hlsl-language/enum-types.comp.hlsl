// args: --dxc -spirv -T cs_6_0 -E main
// Overloads and templates tell an enum from its integer, and from another enum.
// expect: 1 2 0 0 0 1 2 1 2 1 1 1 2 0 1 0 1 5 6 1 2 0 1 0
RWStructuredBuffer<int> io : register(u0);
enum Color { RED, GREEN };
enum class Shape { BOX, BALL };
int which(int x) { return 0; }
int which(Color x) { return 1; }
int which(Shape x) { return 2; }
int mixed(int x, float y) { return 0; }
int mixed(Color x, float y) { return 1; }
template<typename T> struct Tag { static const int value = 0; };
template<> struct Tag<Color> { static const int value = 1; };
template<> struct Tag<Shape> { static const int value = 2; };
template<typename T> int tag(T x) { return Tag<T>::value; }
template<typename T> int special(T x) { return 5; }
template<> int special(Shape x) { return 6; }
template<typename T> T same(T x) { return x; }
template<Shape S> int stated() { return which(S); }
struct Item { Color color; Shape shape : 4; Color get() { return color; } };
static const Color favourite = GREEN;
[[vk::binding(0)]] StructuredBuffer<Color> colors;

[numthreads(1, 1, 1)]
void main()
{
    Color c = (Color)io[1];
    Color list[2] = {RED, GREEN};
    Item item = (Item)0;
    int plain = c;
    io[0] = which(RED); io[1] = which(Shape::BALL); io[2] = which(1); io[3] = which((int)c); io[4] = which(c | RED);
    io[5] = which(item.color); io[6] = which(item.shape); io[7] = which(list[plain]); io[8] = tag(Shape::BOX);
    io[9] = tag(item.get()); io[10] = which(plain ? c : RED); io[11] = which(favourite);
    io[12] = which(same(Shape::BOX)); io[13] = which(plain); io[14] = mixed(c, 1); io[15] = mixed(1, 1);
    io[16] = which(Color(0)); io[17] = special(1); io[18] = special(Shape::BOX); io[19] = which(colors[0]);
    io[20] = stated<Shape::BALL>(); io[21] = which(+c); io[22] = which(c); io[23] = which(abs(c));
}
