/* Compiles a shader in memory, and prints its descriptors.
   cc compile.c $(pkg-config --cflags --libs shc) */
#include <shc.h>
#include <stdio.h>
#include <string.h>

static const char header[] = "cbuffer Tint : register(b3) { float4 tint; };\n";
static const char shader[] = "#include \"tint.h\"\n"
                             "float4 main() : SV_Target { return tint * GAIN; }\n";

static bool find_include(void *user, const shc_include *include, shc_source *found)
{
    (void)user;
    found->text = header;
    found->length = strlen(header);
    return strcmp(include->name, "tint.h") == 0;
}

int main(void)
{
    const char *flags[] = {"--target-env", "vulkan1.2", "-DGAIN=2"};
    shc_options *options = shc_options_new(SHC_SYNTAX_GLSLANG);
    if (!options || shc_options_add(options, flags, 3))
        return 1;
    shc_options_set_includer(options, find_include, NULL);

    shc_source source = {"tint.hlsl", shader, strlen(shader), SHC_STAGE_FRAGMENT, SHC_LANGUAGE_HLSL};
    shc_result *result = shc_compile(options, &source, 1);
    const char *log = shc_result_text(result, SHC_TEXT_LOG, SHC_STYLE_PRETTY);
    fputs(log ? log : "out of memory\n", stderr);

    const shc_reflection *reflection = shc_result_reflection(result, 0);
    if (reflection) {
        printf("%zu words\n", shc_result_module(result, 0)->word_count);
        for (const shc_variable *each = reflection->descriptors; each; each = each->next)
            printf("%s %s: set %u, binding %u\n", each->descriptor_type, each->type, each->set, each->binding);
    }
    shc_status status = shc_result_status(result);
    shc_result_free(result);
    shc_options_free(options);
    return (int)status;
}
