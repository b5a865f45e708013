RWStructuredBuffer<uint> results;

template<typename A, typename B> struct is_same { static const bool value = false; };
template<typename A> struct is_same<A, A> { static const bool value = true; };
template<bool B, typename T = void> struct enable_if {};
template<typename T> struct enable_if<true, T> { typedef T type; };
template<typename T> T declval();
template<typename T> struct Box { T value; };
