/* Running out of memory at each allocation in turn. The test program is linked with --wrap for these functions. */
#include <criterion/criterion.h>
#include <errno.h>
#include <string.h>

#include "tests/unit/compile.h"
#include "tests/unit/memory.h"

static _Thread_local long allocations_left = -1; /* negative: never fail */
static _Thread_local long blocks_held;
static _Thread_local bool has_failed;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

static bool may_allocate(bool is_new_block)
{
    if (allocations_left-- == 0) {
        has_failed = true;
        errno = ENOMEM;
        return false;
    }
    blocks_held += is_new_block;
    return true;
}

void *__wrap_malloc(size_t size)
{
    return may_allocate(true) ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate(true) ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size)
{
    return may_allocate(!block) ? __real_realloc(block, size) : NULL;
}

void __wrap_free(void *block)
{
    blocks_held -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

void starve(bool (*attempt)(void))
{
    long failures = 0;
    for (;; failures++) {
        blocks_held = 0;
        has_failed = false;
        allocations_left = failures;
        bool has_succeeded = attempt();
        allocations_left = -1;
        cr_assert_eq(blocks_held, 0, "failing allocation %ld leaks", failures);
        cr_assert(has_succeeded || has_failed, "it fails with all the memory that it asks for");
        if (!has_failed)
            break;
    }
    cr_assert_gt(failures, 0);
}

void run_without_leaks(void (*action)(void))
{
    blocks_held = 0;
    action();
    cr_assert_eq(blocks_held, 0);
}

/* Long enough for every phase to need memory of its own. */
static const char *long_shader(const char *start, const char *line, const char *end)
{
    enum { LINES = 6000 };
    static char text[LINES * 64];
    char *at = stpcpy(text, start);
    for (int i = 0; i < LINES; i++)
        at = stpcpy(at, line);
    stpcpy(at, end);
    return text;
}

static void fail_each_allocation(const char *flags, const char *name, const char *text)
{
    shc_options *options = options_from(flags);
    long failures = 0;
    for (;; failures++) {
        blocks_held = 0;
        has_failed = false;
        allocations_left = failures;
        shc_result *result = shc_compile(options, &(shc_source){name, text, strlen(text)}, 1);
        bool compile_failed = has_failed;
        shc_status status = shc_result_status(result);
        bool has_assembly = shc_result_text(result, SHC_TEXT_ASSEMBLY, 0);
        shc_result_free(result);
        allocations_left = -1;
        cr_assert_eq(blocks_held, 0, "failing allocation %ld leaks", failures);
        cr_assert_eq(status, compile_failed ? SHC_OUT_OF_MEMORY : SHC_OK, "at allocation %ld", failures);
        cr_assert_eq(has_assembly, !has_failed);
        if (!has_failed)
            break;
    }
    cr_assert_gt(failures, 10);
    shc_options_free(options);
}

Test(memory, glsl_fails_cleanly_at_each_allocation)
{
    fail_each_allocation("-V", "a.frag",
                         long_shader("#version 450\n#define STEP(a) (a * v + .5)\nlayout(location=0) in float v;\n"
                                     "layout(location=0) out float x;\nvoid main() {\n",
                                     "x = STEP(x);\n", "}\n"));
}

Test(memory, legalized_hlsl_fails_cleanly_at_each_allocation)
{
    fail_each_allocation("-V -D --amb", "a.frag",
                         long_shader("Texture2D t; SamplerState s;\nfloat4 main(float2 v : V) : SV_Target {\n"
                                     "Texture2D local = t; float4 x = local.Sample(s, v);\n",
                                     "x = x * v.x + 1;\n", "return x; }\n"));
}

Test(memory, options_report_that_memory_ran_out)
{
    shc_options *options = shc_options_new(SHC_SYNTAX_GLSLANG);
    allocations_left = 0;
    const char *error = shc_options_add(options, (const char *[]){"-DA=1"}, 1);
    cr_assert_str_eq(error, "out of memory");
    shc_options_free(options);
}
