// args: --dxc -spirv -T cs_6_0 -E main
struct Tally { uint total; void add() { InterlockedAdd(total, 1); } }; // error: not a copy
[numthreads(1, 1, 1)]
void main()
{
    Tally own = {0};
    own.add();
}
