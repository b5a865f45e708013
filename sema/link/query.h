/* glslang's -q: what OpenGL's program interface queries would say of a linked program. */
#ifndef SHC_SEMA_LINK_QUERY_H
#define SHC_SEMA_LINK_QUERY_H

#include "sema/link/link.h"

/* The --reflect-* flags. */
typedef struct QueryOptions {
    bool strict_array_suffix;
    bool basic_array_suffix;
    bool intermediate_io;
    bool separate_buffers;
    bool all_block_variables;
    bool unwrap_io_blocks;
    bool all_io_variables;
    bool shared_std140_ubo;
    bool shared_std140_ssbo;
} QueryOptions;

void query_program(Context *context, Text *out, const Program *program, QueryOptions options);
/* Such as GL_FLOAT_VEC3; 0 for a type that OpenGL has no name for. */
uint32_t gl_type_of(const Type *type);

#endif
