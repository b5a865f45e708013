// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// A function that assigns to its buffer parameter changes only its own copy.
// has: OpAccessChain \S+ %first
// has: OpAccessChain \S+ %second
RWStructuredBuffer<uint> first, second;
void redirect(RWStructuredBuffer<uint> target) { target = second; target[0] = 1; }
[numthreads(1, 1, 1)]
void main()
{
    RWStructuredBuffer<uint> own = first;
    redirect(own);
    own[1] = 2;
}
