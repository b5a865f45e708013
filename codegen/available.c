/* The one gate for extensions that the installed SPIRV-Headers are too old for. */
#include "codegen/codegen.h"
#include "codegen/spirv/spirv.h"

bool codegen_lacks_extension(Extension extension)
{
    static const bool is_lacking[EXTENSION_COUNT] = {
#define EXTENSION(name, desktop, es, spirv, implies, capability)                                                       \
    [name] = SpvCapability##capability >= SPIRV_FIRST_PLACEHOLDER,
#include "ast/extensions.def"
#undef EXTENSION
    };
    return is_lacking[extension];
}
