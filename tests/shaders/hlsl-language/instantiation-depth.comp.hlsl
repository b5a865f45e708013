// args: -V -e main
template <int N> struct Deeper { static const int value = Deeper<N + 1>::value; }; // error: more than 256 deep
[numthreads(1, 1, 1)]
void main() { Deeper<0>::value; }
