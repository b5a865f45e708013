/* What reflection says of use, access, image formats, buffer references and specialized sizes. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/unit/compile.h"

static const char resources[] = "#version 450\n"
                                "layout(binding = 0, rgba16_snorm) uniform writeonly image2D target;\n"
                                "layout(binding = 1, r11f_g11f_b10f) uniform image2D spare;\n"
                                "layout(binding = 2) readonly buffer Source { vec4 colors[]; } source;\n"
                                "layout(binding = 3) buffer Mixed { readonly int limit; writeonly int count; } mixed;\n"
                                "layout(binding = 4) uniform sampler2D map;\n"
                                "void main() { imageStore(target, ivec2(0), source.colors[mixed.limit]); }\n";

static const shc_variable *named(const shc_variable *list, const char *name)
{
    while (list && strcmp(list->name, name) != 0)
        list = list->next;
    cr_assert(list, "there is no %s", name);
    return list;
}

static void check_use(const char *flags)
{
    shc_result *result = compile_well(flags, "a.comp", resources);
    const shc_variable *descriptors = shc_result_reflection(result, 0)->descriptors;
    cr_assert(named(descriptors, "target")->is_used && named(descriptors, "mixed")->is_used);
    cr_assert(!named(descriptors, "spare")->is_used && !named(descriptors, "map")->is_used);
    shc_result_free(result);
}

Test(reflection, an_interface_list_or_debug_information_is_no_use)
{
    check_use("-V");
    check_use("--target-env vulkan1.3 -gVS");
}

Test(reflection, what_the_optimizer_removes_is_listed_as_unused)
{
    check_use("-V -O");
}

Test(reflection, access_and_formats_are_the_declared_ones)
{
    shc_result *result = compile_well("-V", "a.comp", resources);
    const shc_variable *descriptors = shc_result_reflection(result, 0)->descriptors;
    const shc_variable *mixed = named(descriptors, "mixed");
    cr_assert_eq(named(descriptors, "target")->access, SHC_ACCESS_WRITE);
    cr_assert_eq(named(descriptors, "spare")->access, SHC_ACCESS_READ_WRITE);
    cr_assert_eq(named(descriptors, "source")->access, SHC_ACCESS_READ);
    cr_assert_eq(named(descriptors, "map")->access, SHC_ACCESS_READ);
    cr_assert_eq(mixed->access, SHC_ACCESS_READ_WRITE);
    cr_assert_eq(named(mixed->members, "count")->access, SHC_ACCESS_WRITE);
    cr_assert_str_eq(named(descriptors, "target")->image_format, "rgba16_snorm");
    cr_assert_str_eq(named(descriptors, "spare")->image_format, "r11f_g11f_b10f");
    cr_assert_null(named(descriptors, "map")->image_format);
    cr_assert(strstr(shc_result_text(result, SHC_TEXT_REFLECTION, 0),
                     "\"used\": true, \"access\": \"write\", \"image_format\": \"rgba16_snorm\""));
    shc_result_free(result);
}

Test(reflection, hlsl_buffers_have_the_access_of_their_class)
{
    shc_result *result = compile_well("--dxc -spirv -Tcs_6_0", "a.hlsl",
                                      "StructuredBuffer<float> from; RWStructuredBuffer<float> to;\n"
                                      "[numthreads(1, 1, 1)] void main() { to[0] = from[0]; }\n");
    const shc_variable *descriptors = shc_result_reflection(result, 0)->descriptors;
    cr_assert_eq(named(descriptors, "from")->access, SHC_ACCESS_READ);
    cr_assert_eq(named(descriptors, "to")->access, SHC_ACCESS_READ_WRITE);
    shc_result_free(result);
}

Test(reflection, a_reference_leads_to_its_block_and_may_lead_back)
{
    shc_result *result = compile_well("--target-env vulkan1.2", "a.comp",
                                      "#version 450\n#extension GL_EXT_buffer_reference : require\n"
                                      "layout(buffer_reference) buffer Link;\n"
                                      "layout(buffer_reference) buffer Link { Link next; vec4 value; };\n"
                                      "layout(push_constant) uniform Roots { Link first; } roots;\n"
                                      "void main() { roots.first.next.value = vec4(1); }\n");
    const shc_reflection *reflection = shc_result_reflection(result, 0);
    const shc_variable *first = reflection->push_constants->members, *link = first->referent;
    cr_assert_null(first->members);
    cr_assert_eq(link, reflection->buffer_references);
    cr_assert_null(link->next);
    cr_assert_str_eq(link->type, "Link");
    cr_assert_eq(link->size, 32);
    cr_assert_eq(named(link->members, "value")->offset, 16);
    cr_assert_eq(named(link->members, "next")->referent, link);
    cr_assert(strstr(shc_result_text(result, SHC_TEXT_REFLECTION, 0), "\"buffer_reference\": 0"));
    shc_result_free(result);
}

Test(reflection, a_specialized_size_says_so)
{
    shc_result *result = compile_well("-V", "a.comp",
                                      "#version 450\nlayout(constant_id = 5) const int N = 3;\n"
                                      "layout(constant_id = 6) const int idle = 0;\n"
                                      "layout(binding = 0) uniform sampler2D maps[N];\n"
                                      "layout(binding = 1) buffer Sums { int fixed_[2]; int sums[N + 1]; } sums;\n"
                                      "layout(binding = 2) buffer Rest { int rest[]; } rest;\nvoid main() {}\n");
    const shc_reflection *reflection = shc_result_reflection(result, 0);
    const shc_variable *maps = named(reflection->descriptors, "maps"), *sums = named(reflection->descriptors, "sums");
    cr_assert(maps->is_size_specialized && maps->dimensions[0] == 3 && maps->dimension_ids[0] == 5);
    cr_assert(sums->is_size_specialized && !sums->members->is_size_specialized);
    cr_assert(sums->members->next->is_size_specialized && !sums->members->next->dimension_ids);
    cr_assert_not(named(reflection->descriptors, "rest")->is_size_specialized);
    cr_assert(named(reflection->specialization_constants, "N")->is_used);
    cr_assert_not(named(reflection->specialization_constants, "idle")->is_used);
    shc_result_free(result);
}
