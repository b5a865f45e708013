/* What a program that reloads shaders needs of the library: the log, missing includes, and cache keys. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "support/digest.h"
#include "tests/unit/compile.h"

static const char includes_tint[] = "#include \"tint.h\"\nfloat4 main() : SV_Target { return TINT; }\n";

static shc_source source_of(const char *name, const char *text)
{
    return (shc_source){name, text, strlen(text)};
}

/* `user` is the text of tint.h, or NULL while there is none. */
static bool serve_tint(void *user, const shc_include *include, shc_source *found)
{
    cr_assert_eq(include->depth, 1);
    if (user)
        *found = source_of(include->name, user);
    else
        *include->reason = "the archive is closed";
    return user != NULL;
}

static bool serve_nothing(void *user, const char *path, shc_source *found)
{
    (void)user;
    (void)path;
    (void)found;
    return false;
}

Test(reloading, the_log_has_each_style)
{
    shc_result *result = compile_text("--glslc", "a.frag", "#version 450\nvoid main() { x = 1; }\n");
    cr_assert_str_eq(shc_result_text(result, SHC_TEXT_LOG, 0), "a.frag:2: error: 'x' : undeclared identifier\n");
    cr_assert(strstr(shc_result_text(result, SHC_TEXT_LOG, SHC_STYLE_PRETTY), "    2 | void main() { x = 1; }\n"));
    cr_assert(strstr(shc_result_text(result, SHC_TEXT_LOG, SHC_STYLE_JSON), "\"line\": 2, \"column\": 15"));
    cr_assert_null(shc_result_text(result, SHC_TEXT_LOG, SHC_STYLE_JSON + 1));
    shc_result_free(result);

    result = compile_well("-V", "a.frag", "#version 450\nvoid main() {}\n");
    cr_assert_str_eq(shc_result_text(result, SHC_TEXT_LOG, 0), "");
    cr_assert_str_eq(shc_result_text(result, SHC_TEXT_LOG, SHC_STYLE_JSON), "[]\n");
    shc_result_free(result);
}

Test(reloading, the_log_explains_a_missing_target)
{
    shc_result *result = compile_text("-DA=1", "a.frag", "#version 450\nvoid main() {}\n");
    cr_assert_eq(shc_result_status(result), SHC_OK);
    cr_assert_null(shc_result_module(result, 0));
    cr_assert_null(shc_result_diagnostic(result, 0));
    cr_assert(strstr(shc_result_text(result, SHC_TEXT_LOG, 0), "add -V"));
    shc_result_free(result);
}

Test(reloading, a_missing_include_is_a_dependency_wherever_it_was_sought)
{
    shc_options *options = options_from("-V -Icommon");
    shc_options_set_file_reader(options, serve_nothing, NULL);
    shc_source source = source_of("fx/a.frag", "#include \"tint.h\"\n#include <tint.h>\n");
    shc_result *result = shc_compile(options, &source, 1);
    cr_assert_str_eq(shc_result_dependency(result, 1), "fx/tint.h");
    cr_assert_str_eq(shc_result_dependency(result, 2), "common/tint.h");
    cr_assert_null(shc_result_dependency(result, 3));
    shc_result_free(result);
    shc_options_free(options);
}

Test(reloading, a_callback_says_why_an_include_is_missing)
{
    shc_options *options = options_from("-V");
    shc_options_set_includer(options, serve_tint, NULL);
    shc_source source = source_of("a.frag", includes_tint);
    shc_result *result = shc_compile(options, &source, 1);
    cr_assert(strstr(shc_result_diagnostic(result, 0)->message, "tint.h: the archive is closed"));
    cr_assert_str_eq(shc_result_dependency(result, 1), "tint.h");
    shc_result_free(result);
    shc_options_free(options);
}

static shc_status key_of(const char *flags, const char *name, const char *tint, uint8_t key[SHC_KEY_SIZE])
{
    shc_options *options = options_from(flags);
    shc_options_set_includer(options, serve_tint, (void *)tint);
    shc_source source = source_of(name, includes_tint);
    shc_status status = shc_cache_key(options, &source, 1, key);
    shc_options_free(options);
    return status;
}

Test(reloading, the_key_changes_with_whatever_changes_the_result)
{
    static const char *const cases[][3] = {
        {"-V", "a.frag", "#define TINT 1\n"},
        {"-V", "a.frag", "#define TINT 2\n"},
        {"-V", "a.frag", "#define TINT 1 // debug information has comments\n"},
        {"-V", "a.vert", "#define TINT 1\n"},
        {"-V -g", "a.frag", "#define TINT 1\n"},
        {"-V -l -q", "a.frag", "#define TINT 1\n"},
        {"--dxc -spirv -Tps_6_0", "a.frag", "#define TINT 1\n"},
    };
    uint8_t keys[COUNT_OF(cases)][SHC_KEY_SIZE], again[SHC_KEY_SIZE];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_eq(key_of(cases[i][0], cases[i][1], cases[i][2], keys[i]), SHC_OK);
        cr_assert_eq(key_of(cases[i][0], cases[i][1], cases[i][2], again), SHC_OK);
        cr_assert_arr_eq(keys[i], again, SHC_KEY_SIZE);
        for (size_t earlier = 0; earlier < i; earlier++)
            cr_assert_arr_neq(keys[i], keys[earlier], SHC_KEY_SIZE, "cases %zu and %zu", earlier, i);
    }
    cr_assert_eq(key_of("-V", "a.frag", NULL, again), SHC_COMPILE_ERROR);
}

Test(reloading, the_digest_is_sha_256)
{
    static const char *const examples[][2] = {
        {"abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
        {"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
         "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        Digest digest = digest_start();
        uint8_t hash[DIGEST_SIZE];
        char hex[2 * DIGEST_SIZE + 1];
        digest_bytes(&digest, examples[i][0], strlen(examples[i][0]));
        digest_finish(&digest, hash);
        for (size_t at = 0; at < DIGEST_SIZE; at++)
            snprintf(hex + 2 * at, 3, "%02x", hash[at]);
        cr_assert_str_eq(hex, examples[i][1]);
    }
}
