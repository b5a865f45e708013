/* A finished SPIR-V module, and what is done with one that needs no tree. */
#ifndef SHC_CODEGEN_SPIRV_BINARY_H
#define SHC_CODEGEN_SPIRV_BINARY_H

#include "ast/target.h"
#include "support/context.h"

enum { HEADER_MAGIC, HEADER_VERSION, HEADER_GENERATOR, HEADER_BOUND, HEADER_SCHEMA, HEADER_WORDS };

typedef struct Binary {
    Words words;
    Words origins;         /* for HLSL, the Location that each id came from, indexed by id */
    Words reflected_names; /* OpName and OpMemberName instructions that reflection prefers to the module's own */
    Words counters;        /* for HLSL, pairs of ids: a structured buffer's variable, and its counter's */
    Words coherent_scopes; /* for HLSL under the Vulkan memory model, pairs: a coherent variable's id, and its scope */
    Words combined_variables; /* the textures and samplers that are to be one variable for each binding */
    const bool *is_used;      /* by id, once passes have run on a copy: the variables that its functions still use */
    uint32_t wide_block;      /* the type of a buffer of 64-bit words, if a byte address buffer is used as one; or 0 */
    bool has_inline_spirv;    /* which may be malformed */
    bool needs_inlining;      /* it passes an argument that no parameter can take */
} Binary;

/* glslang's -H. */
void binary_print_listing(Context *context, Text *out, const Binary *binary);
/* As spirv-dis prints it. */
void binary_print_assembly(Context *context, Text *out, const Binary *binary);
/* With DXC's conventions something may have one name in the module, `in.var.POSITION`, and another in reflection,
   `vertex.position`. So that passes need not know, its OpName holds both until the module is final. Gives that string,
   or just the second if the first is NULL. */
const char *joined_name(Arena *arena, const Name *in_module, const char *reflected);
/* Leaves the first of each such pair in the words, and moves the second to `reflected_names`. */
void binary_separate_names(Context *context, Binary *binary);
/* Removes names, sources and lines, for -g0. */
void binary_strip_debug(Context *context, Binary *binary);

#endif
