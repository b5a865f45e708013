// args: --dxc -spirv -T cs_6_6
template<typename A, typename B> struct Pair { static const int n = 0; };
template<typename A> struct Pair<A, int> { static const int n = 1; };
template<typename B> struct Pair<int, B> { static const int n = 2; };
static const int both = Pair<int, int>::n; // error: ambiguous partial specializations
static const int used = Pair<uint, uint>::n;
template<> struct Pair<uint, uint> {}; // error: the specialization comes after the instance is defined
template<typename A> struct Pair<A> {}; // error: the template takes 2 arguments
template<typename A, typename B> struct Pair {}; // error: redefinition
struct Pair<bool, bool> {}; // error: a specialization needs 'template<>'

template<typename T> struct Undefined;
static Undefined<int> nothing; // error: the template is not defined for 'Undefined<int>'
template<typename T> struct Hard { typedef typename T::missing type; }; // error: unknown type
template<typename T> int probe(T, typename Hard<T>::type = 0);
int probe(float) { return 0; }
static int probed = probe(1);

template<typename T> T convert(T x) { return x; }
template<> int convert(float x) { return 0; } // error: no function template fits this specialization
template<typename T> T convert<T[2]>(T x[2]); // error: a function template cannot be partially specialized
template<typename T> void Missing<T>::f() {} // error: not a struct template
template<template<typename> class C> struct Takes {};
static Takes<int> taken; // error: expected a template
static auto unknown; // error: 'auto' needs an expression
auto recursive() { return recursive(); } // error: cannot be called before it is defined

template<typename T> int gap(T a, int b = 1, int c) { return 0; }
typedef half Real;
typedef float Real; // error: redefinition
half rounded();
float rounded() { return 0; } // error: overloads cannot differ only in their result type

namespace a { static const int twice = 1; }
namespace b { static const int twice = 2; }
using namespace a;
using namespace b;
static const int chosen = twice; // error: the name is ambiguous

[numthreads(1, 1, 1)]
void main()
{
    gap(1); // error: parameter 3 has no default
    convert("text"); // error: no matching overloaded function
}
