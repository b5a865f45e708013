/* The GLSL extensions that shc knows. Each is a row of extensions.def, and its enumerator is its own name. */
#ifndef SHC_AST_EXTENSION_H
#define SHC_AST_EXTENSION_H

#include "support/attributes.h"

/* In strcmp order, which is the order in which they are printed. */
typedef enum Extension {
    NO_EXTENSION,
#define EXTENSION(name, ...) name,
#include "ast/extensions.def"
#undef EXTENSION
    EXTENSION_COUNT,
} Extension;

const char *extension_name(Extension extension);
Extension extension_named(const char *name);

#endif
