/* What is done for every HLSL module, on its words alone. Most need no repair, and pay only for this. */
#ifndef SHC_CODEGEN_PASSES_SURVEY_H
#define SHC_CODEGEN_PASSES_SURVEY_H

#include "codegen/spirv/reader.h"

typedef struct Survey {
    const char *fault; /* the first thing that Vulkan forbids, or NULL */
    bool has_bare_statics;
    bool has_non_uniform;
} Survey;

/* One look at the words, which changes nothing. */
Survey survey_module(const Reader *reader);
/* Gives a zero initializer to each static that may be read before it is written. */
void zero_statics(Context *context, const Reader *reader, Binary *binary);

#endif
