// args: --dxc -spirv -T cs_6_0 -E main
// An interface adds no data to the classes that implement it.
// expect: 12 7 8
RWStructuredBuffer<int> io : register(u0);
interface Area { int area(); };
interface Rim { int rim(); };
class Box : Area, Rim { int w, h; int area() { return w * h; } int rim() { return w + h; } };

[numthreads(1, 1, 1)]
void main()
{
    Box box = {3, 4};
    int interface = box.area();
    io[0] = interface;
    io[1] = box.rim();
    io[2] = sizeof(Box);
}
