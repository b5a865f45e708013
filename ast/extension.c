/* The names of the extensions. */
#include "ast/extension.h"

#include <string.h>

/* Arrays, not pointers, so that the table needs no relocation when the program starts. */
static const char names[EXTENSION_COUNT][56] = {
#define EXTENSION(name, ...) [name] = #name,
#include "ast/extensions.def"
#undef EXTENSION
};

const char *extension_name(Extension extension)
{
    return names[extension];
}

Extension extension_named(const char *name)
{
    uint32_t low = NO_EXTENSION + 1;
    uint32_t high = EXTENSION_COUNT;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        int order = strcmp(name, names[middle]);
        if (order == 0)
            return (Extension)middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NO_EXTENSION;
}
