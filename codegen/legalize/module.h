/* A SPIR-V module that can be edited. A function's body is one list, labels and all, which a pass rewrites in order.
   Ids are never reused, and everything lives in the scratch arena. */
#ifndef SHC_CODEGEN_LEGALIZE_MODULE_H
#define SHC_CODEGEN_LEGALIZE_MODULE_H

#include "codegen/spirv/reader.h"

typedef struct Instruction {
    uint32_t opcode;
    Id type;
    Id result;
    uint32_t count;
    uint32_t *operands; /* after the type and the result */
    bool *is_id;        /* for each operand */
    Location at;
    bool is_bound; /* it reads, or derives from, a known resource variable, and so needs no handle */
    bool is_old;   /* it was there before the present rewrite */
    /* Set by the tracer. Within one run, instructions execute in order with no branch or call between them. */
    uint32_t run;
    uint32_t order;
    struct Instruction *next_annotation; /* of the same id */
} Instruction;

typedef VECTOR(Instruction *) Instructions;

typedef struct IrFunction {
    Instruction *head;
    Instructions parameters;
    Instructions locals;
    Instructions body;
} IrFunction;

/* What a type is or holds. A buffer is a block whose one member is a runtime array of data. */
enum {
    IS_RESOURCE = 1, /* an image, a sampler, an acceleration structure, a buffer or a buffer's array */
    IS_BUFFER = 2,
    HOLDS_RESOURCE = 4,
    HOLDS_IN_STRUCT = 8, /* a resource as a member, which no Vulkan type may have */
    IS_BUFFER_ARRAY = 16,
};

typedef struct IdFacts {
    Instruction *definition;
    Instruction *annotations; /* its names and decorations */
    IrFunction *function;
    uint8_t traits;
} IdFacts;

typedef struct Module {
    Context *context;
    Arena *arena;
    uint32_t version;
    Instructions preamble; /* from the capabilities to the sources */
    Instructions annotations;
    Instructions globals;
    VECTOR(IrFunction *) functions;
    VECTOR(IdFacts) ids;
    Map interned;
    Words new_privates;
    Map nonuniform; /* the arrays of resources that some NonUniform index selects from */
    Id glsl_set;
    Id debug_set;

    /* Where module_emit appends, and the source that it stands for. */
    IrFunction *function;
    Id label;
    Location at;
} Module;

typedef struct IdList {
    const uint32_t *items;
    uint32_t count;
} IdList;

#define LIST(...)                                                                                                      \
    ((IdList){(const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})
#define NO_OPERANDS ((IdList){0})

/* module.c */

Module module_read(Context *context, const Binary *binary, const Reader *reader);
void module_write(Module *module, Binary *binary);
Id module_new_id(Module *module);
/* Makes an instruction the definition of its result. */
Instruction *module_make(Module *module, uint32_t opcode, Id type, Id result, IdList operands);
/* A copy with another result, which gets the same decorations, or with the same result. */
Instruction *module_copy(Module *module, const Instruction *instruction, Id result);
void module_annotate(Module *module, Instruction *annotation);
/* Gives `to` the names of `from`, and its decorations too if asked. */
void module_copy_annotations(Module *module, Id from, Id to, bool decorations);
bool module_is_decorated(const Module *module, Id id, SpvDecoration decoration);

void module_append(Module *module, Instruction *instruction);
/* Appends an instruction with a new result, or with none if `type` is 0. */
Id module_emit(Module *module, uint32_t opcode, Id type, IdList operands);
void module_emit_as(Module *module, Id result, uint32_t opcode, Id type, IdList operands);
bool module_has(const Module *module, bool (*test)(const Module *module, const Instruction *instruction));
/* Calls `visit` for each instruction of each body. That appends what replaces it, or returns false to keep it. */
void module_rewrite(Module *module, bool (*visit)(void *state, Instruction *instruction), void *state);

static inline Instruction *definition_of(const Module *module, Id id)
{
    return module->ids.items[id].definition;
}

static inline uint32_t opcode_of(const Module *module, Id id)
{
    return definition_of(module, id) ? definition_of(module, id)->opcode : SpvOpNop;
}

static inline Id type_of(const Module *module, Id id)
{
    return definition_of(module, id) ? definition_of(module, id)->type : 0;
}

static inline uint32_t traits_of(const Module *module, Id type)
{
    return module->ids.items[type].traits;
}

/* types.c */

/* The traits of a type, given those of each id before it, `stride` bytes apart. */
uint8_t type_traits(uint32_t opcode, IdList operands, const uint8_t *traits, size_t stride);
/* Adds a type, constant or variable. */
void module_add_global(Module *module, Instruction *global);
/* Finds or adds a type or constant that may exist only once. */
Id module_intern(Module *module, uint32_t opcode, Id type, IdList operands);
Id module_uint_type(Module *module);
Id module_uint(Module *module, uint32_t value);
Id module_pointer_type(Module *module, SpvStorageClass storage, Id pointee);
Id module_new_variable(Module *module, SpvStorageClass storage, Id pointee);
/* Each is 0, or SpvStorageClassMax, if the type is not a pointer. */
Id module_pointee(const Module *module, Id pointer_type);
SpvStorageClass module_storage(const Module *module, Id pointer_type);
Id module_part_type(const Module *module, Id type, uint32_t index);
/* 0 for a scalar, and where it is not known. */
uint32_t module_part_count(const Module *module, Id type);

enum { ANY_INDEX = UINT32_MAX };

/* The value of a constant index, or ANY_INDEX. */
uint32_t module_index(const Module *module, Id index);

/* A pointer as a variable or parameter, and the indices of all the access chains from there. */
typedef struct PointerPath {
    Id root;
    Words indices;
    uint32_t outer; /* how many of them come before any that leads into a resource */
    Id outer_type;  /* what those reach */
} PointerPath;

Id module_root(const Module *module, Id pointer);
PointerPath module_access(const Module *module, Id pointer);
/* Like Access.outer and Access.outer_type, for the indices of an OpCompositeExtract. */
uint32_t module_outer_literals(const Module *module, const Instruction *extract, Id *reached);
/* The root itself if there are no indices. */
Id module_emit_access(Module *module, Id root, IdList indices);
Id module_emit_load(Module *module, Id pointer);
/* An index of any integer type. */
Id module_emit_as_uint(Module *module, Id index);

/* Whether the pointer leads to data within a buffer, and not to the buffer or its array as a whole. */
static inline bool access_enters_buffer(const PointerPath *access)
{
    return access->indices.count > access->outer + 1;
}

/* Whether the variable or parameter is the shader's own memory. */
static inline bool module_is_local(const Module *module, Id root)
{
    SpvStorageClass storage = module_storage(module, type_of(module, root));
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
}

#endif
