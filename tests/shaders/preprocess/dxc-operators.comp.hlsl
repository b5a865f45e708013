// args: --dxc -spirv -T cs_6_0 -WX
// expect: 1 0 1 0 1 0 2607 5 7 3 0.75 2 6 9
RWStructuredBuffer<uint> io : register(u0);

#define SELF "dxc-operators.comp.hlsl"
#define FIVE \ 
    5
#define SEVEN 7
#pragma push_macro("SEVEN")
#undef SEVEN
#define SEVEN 0
#pragma pop_macro("SEVEN")
#define SUM(first, rest...) (first + max(rest))

#define PRAGMA(text) _Pragma(#text)
PRAGMA(dxc diagnostic ignored "-Wmacro-redefined")
#define TWO 1
#define TWO 2

[numthreads(1, 1, 1)]
void main()
{
    io[0] = __has_include(SELF);
    io[1] = __has_include(<no/such/file.h>);
#if defined(__has_cpp_attribute) && __has_cpp_attribute(vk::binding) && __has_warning("-Weffects-syntax")
    io[2] = 1;
#endif
    io[3] = __has_cpp_attribute(vk::bind) + __has_builtin(__builtin_expect);
    io[4] = __has_feature(hlsl_vk_buffer_pointer);
    io[5] = __has_feature(cxx_rtti);
    io[6] = __DXC_VERSION_RELEASE;
    io[7] = FIVE;
    io[8] = SEVEN;
    io[9] = SUM(1, 2, 0);
    io[10] = asuint(0x1.8p-1f);
    io[11] = TWO;
    io[12] = 6; // the comment goes on \ 
    io[12] = 0;
# 9 "marked.h" 2
    io[13] = __LINE__;
}
