// args: --dxc -spirv -T cs_6_6
// expect: 0 0 0 0 0 0 0 0 1 1 1 1 0 1 1 2 1
#include "traits.hlsli"

enum Colour { Red };
struct Later;
typedef Box<Later> Early;
struct Later { int n; };
template<typename T> struct is_const { static const bool value = false; };
template<typename T> struct is_const<const T> { static const bool value = true; };
template<typename T> struct Count { static uint n; };
template<typename T> uint Count<T>::n = 0;

template<typename T> uint which(T, int);
template<typename T> uint which(T, float) { return 2; }
template<typename U> uint which(U, int) { return 1; }

[numthreads(1, 1, 1)]
void main()
{
    Count<half>::n++;
    Count<float>::n++;
    results[0] = is_same<half, float>::value;
    results[1] = is_same<min16float, half>::value;
    results[2] = is_same<StructuredBuffer<float>, RWStructuredBuffer<float> >::value;
    results[3] = is_same<Texture2D<half4>, Texture2D<float4> >::value;
    results[4] = is_same<Texture2DMS<float4, 2>, Texture2DMS<float4, 4> >::value;
    results[5] = is_same<Colour, int>::value;
    results[6] = is_same<float1, float>::value;
    results[7] = is_same<ConstantBuffer<Later>, Later>::value;
    results[8] = is_same<Texture2D, Texture2D<float4> >::value;
    results[9] = is_same<dword, uint>::value;
    results[10] = is_same<vector<half, 2>, half2>::value;
    results[11] = is_same<Early, Box<Later> >::value;
    results[12] = is_const<float>::value;
    results[13] = is_const<float const[2]>::value;
    results[14] = which(1u, 1);
    results[15] = which(1u, 1.0f);
    results[16] = Count<half>::n;
}
