/* A vertex and a pixel shader together, judged by the picture. */
#include <criterion/criterion.h>

#include "tests/unit/compile.h"

enum { SIDE = 8 };

/* A triangle over the left half of the image, with the pixel's place in red and green and a flat number in blue. */
static const char pair[] =
    "struct Varyings { float4 position : SV_Position; float2 uv : UV; nointerpolation uint tag : TAG; };\n"
    "Varyings vertex_main(uint id : SV_VertexID) {\n"
    "    const float2 corners[3] = { float2(0, -1), float2(0, 3), float2(-4, -1) };\n"
    "    Varyings v = { float4(corners[id], 0, 1), corners[id] * 0.5 + 0.5, 200 };\n"
    "    return v;\n"
    "}\n"
    "float4 pixel_main(Varyings v) : SV_Target {\n"
    "    clip(v.position.y - 1);\n"
    "    float2x2 spread = { 8, 0, 0, 16 };\n"
    "    return float4(mul(spread, floor(v.uv * 8)), v.tag, 255) / 255;\n"
    "}\n";

static void check_picture(const char *vertex_flags, const char *pixel_flags)
{
    shc_result *vertex = compile_well(vertex_flags, "pair.hlsl", pair),
               *pixel = compile_well(pixel_flags, "pair.hlsl", pair);
    uint32_t pixels[SIDE * SIDE];
    const char *failure = device_draw(module_of(vertex), module_of(pixel), pixels, SIDE);
    cr_assert_null(failure, "%s", failure);
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            uint32_t expected = x < SIDE / 2 && y > 0 ? 0xffc80000 | 16 * y << 8 | 8 * x : 0;
            cr_expect_eq(pixels[y * SIDE + x], expected, "(%u, %u) is %08x", x, y, pixels[y * SIDE + x]);
        }
    }
    shc_result_free(vertex);
    shc_result_free(pixel);
}

Test(render, with_glslangs_conventions)
{
    check_picture("-V -S vert -e main --sep vertex_main", "-V -S frag -e main --sep pixel_main");
}

Test(render, with_dxcs_conventions)
{
    check_picture("--dxc -spirv -T vs_6_0 -E vertex_main -fspv-entrypoint-name=main",
                  "--dxc -spirv -T ps_6_0 -E pixel_main -fspv-entrypoint-name=main");
}
