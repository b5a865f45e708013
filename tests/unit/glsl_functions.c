/* The generated table of GLSL's built-in functions. */
#include <criterion/criterion.h>

#include "sema/analysis.h"
#include "sema/glsl/builtins/signature.h"

Test(glsl_functions, every_listed_name_is_found_and_no_near_one)
{
    jmp_buf unwind;
    Context context;
    context_start(&context, &unwind);
    Text names = {.arena = &context.arena};
    glsl_list_builtin_functions(&names);
    const Family *previous = NULL;
    uint32_t count = 0;
    for (const char *line = text_string(&names); *line; line = strchr(line, '\n') + 1, count++) {
        const Name *name = name_intern(&context, line, strcspn(line, "\n"));
        const Family *family = signature_family(name);
        cr_assert(family && family != previous, "%s", name->text);
        cr_assert_null(signature_family(name_format(&context, "%s_", name->text)), "%s_", name->text);
        previous = family;
    }
    cr_assert_gt(count, 500);
    cr_assert_null(signature_family(name_of(&context, "A")));
    cr_assert_null(signature_family(name_of(&context, "zzz")));
    context_release(&context);
}
