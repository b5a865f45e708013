// args: --dxc -spirv -T cs_6_6
// fails: nest
// The default is parsed as a value, since the template is not declared yet, and names the template again.
template<typename T = Endless> struct Endless {};
static Endless<> endless;
[numthreads(1, 1, 1)] void main() {}
