/* What a module says about its source: always the language, with -g the text and the lines, and with -gV the types,
   variables and scopes too, as NonSemantic.Shader.DebugInfo.100. */
#ifndef SHC_CODEGEN_LOWER_DEBUG_DEBUG_H
#define SHC_CODEGEN_LOWER_DEBUG_DEBUG_H

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "codegen/lower/state.h"

/* An instruction or an enumerator of the NonSemantic set. */
#define DEBUG_WORD(name) NonSemanticShaderDebugInfo100##name

typedef VECTOR(const SourceFile *) SourceFiles;

/* A compound statement that is being lowered. */
typedef struct OpenBlock {
    Location start;
    Id outer_scope;
} OpenBlock;

typedef struct Debug {
    VECTOR(OpenBlock) blocks;
    SourceFiles included;
    Id set; /* the NonSemantic import; 0 with -g alone */
    Id compilation_unit;
    Map sources; /* from a file's OpString to its DebugSource */
    Map types;   /* from a Record, a Referent or a SPIR-V type */
    uint32_t type_depth;
    Location last_location;
    const char *last_name; /* of the file that `last_file` stands for */
    Id last_file;
} Debug;

/* OpSource and what goes with it. */
void describe_source(Lowering *lowering);

/* The rest are called only when there is debug information. */
void debug_start(Lowering *lowering);
void debug_set_position(Lowering *lowering, Location at);
void debug_declare_function(Lowering *lowering, Callable *callable, Location at);
void debug_declare_functions(Lowering *lowering);
/* At the start of a function's code. An entry point is entered twice. */
void debug_enter_function(Lowering *lowering, const Node *definition);
void debug_enter_block(Lowering *lowering, const Node *block);
void debug_leave_block(Lowering *lowering);
void debug_variable(Lowering *lowering, const Symbol *symbol, Id id);

/* Shared by the files of this folder. */

/* A place as the operands of a NonSemantic instruction. */
typedef struct DebugPlace {
    Id source;
    Id line;
    Id column;
} DebugPlace;

/* An OpString, or with -gV a DebugSource. */
Id debug_file(Lowering *lowering, const Place *place);
DebugPlace debug_place(Lowering *lowering, Location at);
/* A NonSemantic instruction among the globals, interned: equal operands give the same id. */
Id debug_global(Lowering *lowering, uint32_t instruction, const Id *operands, uint32_t count);
Id debug_type(Lowering *lowering, const Type *type);

#endif
