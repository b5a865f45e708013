// args: --dxc -spirv -T cs_6_6
// fails: nest
// Each substitution starts another, and none is an instantiation that the limit on depth would count.
template<typename T> struct Box {};
template<typename T, typename U> struct Endless;
template<typename T, typename U = Endless<Box<T> > > struct Endless {};
static Endless<int> endless;
[numthreads(1, 1, 1)] void main() {}
