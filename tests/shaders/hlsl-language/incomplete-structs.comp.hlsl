// args: -V -e main -C
struct Later;
struct Tree {
    int value;
    StructuredBuffer<Tree> children; // error: the struct 'Tree' is incomplete
};
struct Holder {
    RWStructuredBuffer<Later> items; // error: the struct 'Later' is incomplete
};
RWStructuredBuffer<Later> loose; // error: the struct 'Later' is incomplete
ConstantBuffer<Later> constants; // error: the struct 'Later' is incomplete
Texture2D<Later> texels; // error: the struct 'Later' is incomplete
cbuffer Frame {
    Later member; // error: the struct 'Later' is incomplete
    void nothing; // error: cannot hold a value of type 'void'
    RayQuery<0> query; // error: cannot hold a value of type
};
void announced(Later later);
void defined(Later later) {} // error: the struct 'Later' is incomplete

typedef StructuredBuffer<Later> Early;
struct Later { Texture2D image; };
Early early; // error: a buffer's element must be data

struct Open { int count; SamplerState samplers[]; };
static Open open; // error: only a uniform can hold an array of resources that has no size

struct Ragged { float rows[2][]; }; // error: only an array's first dimension can lack a size

StructuredBuffer<RayQuery<0> > queries; // error: its element must be data of a fixed size

struct Empty {};
struct Outer { Empty inner; };
void fill(ConstantBuffer<Outer> given)
{
    ConstantBuffer<Outer> copy = {}; // error: cannot convert
}

[numthreads(1, 1, 1)] void main() {}
