/* A finished SPIR-V module, and what is done with one that needs no tree. */
#ifndef SHC_CODEGEN_SPIRV_BINARY_H
#define SHC_CODEGEN_SPIRV_BINARY_H

#include "ast/target.h"
#include "support/context.h"

enum { HEADER_MAGIC, HEADER_VERSION, HEADER_GENERATOR, HEADER_BOUND, HEADER_SCHEMA, HEADER_WORDS };

typedef struct Binary {
    Words words;
    Words origins; /* for HLSL, the Location that each id came from, indexed by id */
} Binary;

/* Makes a module from HLSL legal for Vulkan, or reports why it cannot be. A legal module is left as it is. */
void binary_legalize(Context *context, Binary *binary);
/* glslang's -H. */
void binary_print_listing(Context *context, Text *out, const Binary *binary);
/* As spirv-dis prints it. */
void binary_print_assembly(Context *context, Text *out, const Binary *binary);
/* Removes names, sources and lines, for -g0. */
void binary_strip_debug(Context *context, Binary *binary);

#endif
