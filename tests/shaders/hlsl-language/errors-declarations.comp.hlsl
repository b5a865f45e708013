// args: -V -e main -C
struct Loop { Loop inner; }; // error: incomplete
struct Bits { float f : 3; }; // error: integer type
struct Wide { uint u : 33; }; // error: from 1 to 32
struct Object { int n; static int get() { return n; } }; // error: needs an object
static int twice;
static int twice; // error: redefinition
static int open[]; // error: needs a size
static int none[0]; // error: from 1 to
static vector<float, 5> five; // error: from 1 to 4
out float stray; // error: only to parameters
int result();
float result(); // error: only in their result type
void defaults(int a = 1, int b) {} // error: needs a default
int silent() {} // error: does not return a value
void loud() { return 1; } // error: cannot return a value
void again() {}
void again() {} // error: already defined
static_assert(sizeof(float3) == 16, "padded"); // error: padded
template <typename T> T broken(T x) { return x.nothing; } // error: not a swizzle
[numthreads(1, 1, 1)]
void main()
{
    break; // error: inside a loop or a switch
    switch (twice) {
    case 1: continue; // error: inside a loop
    case 1: break; // error: already has a label
    case twice: break; // error: integer constant
    }
    broken(1.0);
}
