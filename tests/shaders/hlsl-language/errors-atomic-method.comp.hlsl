// args: --dxc -spirv -T cs_6_0 -E main
struct Tally { uint total; void add() { InterlockedAdd(total, 1); } };
[numthreads(1, 1, 1)]
void main()
{
    Tally own = {0};
    own.add(); // error: must be groupshared or in a buffer
}
