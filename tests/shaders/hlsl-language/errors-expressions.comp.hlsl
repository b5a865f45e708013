// args: -V -e main -C
struct Pair { int a, b; };
cbuffer Constants { float4 tint; };
StructuredBuffer<int> source;
void take(out float x) { x = 0; }
int both(int a, float b) { return 0; }
int both(float a, int b) { return 0; }
[numthreads(1, 1, 1)]
void main()
{
    float f = 1; float3 v = 0; float2x2 m = 0; Pair p; bool b; int list[2];
    const int fixed = f;
    f & 1; // error: does not apply to 'float' and 'int'
    ~f; // error: does not apply to 'float'
    p + p; // error: does not apply
    b++; // error: does not apply to 'bool'
    v.xx = 1; // error: repeats a component
    m._11_11 = 1; // error: repeats a component
    v.w; // error: not a swizzle of 'float3'
    v.xg; // error: not a swizzle
    m._33; // error: not a swizzle
    fixed = 2; // error: cannot write to a constant
    tint.x = 2; // error: cannot write to a uniform
    source[0] = 1; // error: read-only buffer
    take(f + 1); // error: computed value
    list[2]; // error: out of range
    f[0]; // error: cannot be indexed
    p.c; // error: no such member
    p.c(); // error: no such method
    float4 wide = v; // error: cannot convert 'float3' to 'float4'
    float4(v, v, v); // error: needs 4 components
    (float4)p; // error: cannot cast
    int three[3] = { 1, 2, 3, 4 }; // error: needs 3 components
    both(1, 1); // error: ambiguous
    missing; // error: unknown variable
    missing(); // error: unknown function
    if (v) f = 0; // error: must be a scalar
    this.a; // error: inside a method
    ResourceDescriptorHeap[0]; // error: unsupported
}
