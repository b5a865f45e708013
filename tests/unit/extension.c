/* The table of extensions, which is searched by bisection. */
#include <criterion/criterion.h>

#include "ast/extension.h"

Test(extension, each_is_found_by_its_name)
{
    for (Extension extension = NO_EXTENSION + 1; extension < EXTENSION_COUNT; extension++)
        cr_expect_eq(extension_named(extension_name(extension)), extension, "%s", extension_name(extension));
    cr_expect_eq(extension_named("GL_EXT_ray"), NO_EXTENSION);
}
