/* Builds a SPIR-V module by appending words to its sections and blocks. It knows nothing of the typed tree.

   Ids are given out in the order of the calls, and must equal glslang's: never put two calls that may make an id in
   one argument list or initializer, where C leaves their order open. An Id of 0 means none. */
#ifndef SHC_CODEGEN_SPIRV_BUILDER_H
#define SHC_CODEGEN_SPIRV_BUILDER_H

#include "codegen/spirv/binary.h"
#include "codegen/spirv/spirv.h"

/* A list of words as the two arguments `const uint32_t *, uint32_t count`. Each is evaluated once. */
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, (uint32_t)(sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* The decorations of results, which are so common that they are bits of the id. */
typedef uint32_t Marks;
enum { MARK_RELAXED = 1 << 0, MARK_NO_CONTRACTION = 1 << 1, MARK_NONUNIFORM = 1 << 2 };

/* Which vector of words holds the instruction that defines an id. */
typedef enum IdHome { HOME_NONE, HOME_GLOBALS, HOME_CODE, HOME_LOCAL_VARIABLE } IdHome;

/* What the builder knows of each id. */
typedef struct IdInfo {
    unsigned type : 24;
    unsigned contents : 8; /* of a type */
    unsigned offset : 27;  /* of its instruction, in its home */
    unsigned home : 2;     /* IdHome */
    unsigned marks : 3;
} IdInfo;

/* In the order of the module. */
typedef enum Section {
    SECTION_IMPORTS,
    SECTION_ENTRY_POINTS,
    SECTION_MODES,
    SECTION_STRINGS,
    SECTION_SOURCES,
    SECTION_NAMES,
    SECTION_PROCESSES,
    SECTION_DECORATIONS, /* sorted when the module is finished */
    SECTION_GLOBALS,
    SECTION_COUNT,
} Section;

typedef uint32_t BlockIndex; /* into Builder.blocks; 0 for none */
typedef struct Block Block;
typedef struct WordRange WordRange;
typedef struct Routine Routine;

typedef struct Import {
    const char *name;
    Id id;
} Import;

/* The place in the source that instructions are attributed to. */
typedef struct Position {
    Id set;   /* the NonSemantic import; without it, lines are OpLine */
    Id scope; /* NonSemantic only */
    Id file;  /* an OpString, or a DebugSource */
    uint32_t line;
    bool pending; /* may differ from the last OpLine or DebugLine of the current block */
} Position;

typedef struct Builder {
    Context *context;
    Arena *arena;
    uint32_t version;
    VECTOR(IdInfo) ids;
    Words origins;
    Location at; /* what is being lowered, for origins and for errors */
    bool keeps_origins;
    Id wide_block; /* see Binary */
    bool has_inline_spirv;

    Words capabilities;
    VECTOR(const char *) extensions;
    VECTOR(Import) imports;
    SpvAddressingModel addressing;
    SpvMemoryModel memory_model;
    Words sections[SECTION_COUNT];
    Words interned; /* an open-addressed hash set of the interned types and constants */
    uint32_t interned_count;
    Map strings;        /* from the interned Name */
    Map result_structs; /* from the two members' types */
    Id common_types[4]; /* see builder_types.c */
    Id recent_pointers[64];
    bool has_narrow_types;

    Words code; /* of all blocks, in the order of emission */
    VECTOR(Block) blocks;
    VECTOR(WordRange) spans;
    Words late_ids; /* offsets in `code` of ids that builder_finish gives out; see repeat_sampled_image */
    Words edges;    /* the successors of blocks */
    VECTOR(Routine *) routines;
    Routine *routine;
    BlockIndex block;

    bool specializing; /* emit() makes OpSpecConstantOp */
    bool replicates;   /* SPV_EXT_replicated_composites may be used */
    Position position;
    Position stated; /* by the last OpLine or DebugLine of the current block */
} Builder;

void builder_start(Builder *builder, Context *context, uint32_t version, bool keeps_origins);
/* Makes room for what that much source in functions will likely become. */
void builder_expect(Builder *builder, size_t source_bytes);
Binary builder_finish(Builder *builder);
Id new_id(Builder *builder);

/* Reports that the module cannot have more than `limit` of `what`. */
_Noreturn void builder_refuse(Builder *builder, const char *what, uint32_t limit);

/* Appends an instruction to a section: some words, then a string unless it is NULL, then more words. */
void append_instruction(Builder *builder, Section section, SpvOp opcode, const uint32_t *before, uint32_t before_count,
                        const char *string, const uint32_t *after, uint32_t after_count);
/* The same with only words. */
void append_words(Builder *builder, Section section, SpvOp opcode, const uint32_t *operands, uint32_t count);
/* Defines `id` among the types, constants and global variables. `type` is 0 for an instruction that has none. */
Id define_global(Builder *builder, Id id, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);
/* The same, unless an equal instruction has been interned before. */
Id intern_global(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);
/* Appends a literal string, with its terminator and padding. */
void words_append_string(Arena *arena, Words *words, const char *string, size_t length);

/* What the module needs. Repeats are ignored. */
void require_capability(Builder *builder, SpvCapability capability);
bool has_capability(const Builder *builder, SpvCapability capability);
void require_extension(Builder *builder, const char *name);
/* The same, unless the module's version is at least `version`, in which the extension became core. */
void require_extension_before(Builder *builder, const char *name, uint32_t version);
/* The id of an extended instruction set. "GLSL.std.450" is always imported. Adds no OpExtension. */
Id import_set(Builder *builder, const char *name);

/* Instructions of the current block. */
Id emit(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count);
/* One with no result. */
void emit_effect(Builder *builder, SpvOp opcode, const uint32_t *operands, uint32_t count);
Id emit_extended(Builder *builder, Id type, Id set, uint32_t number, const Id *operands, uint32_t count);
/* Adds operands to the instruction of `id`, which is the last that was emitted. */
void extend_instruction(Builder *builder, Id id, const uint32_t *operands, uint32_t count);
/* Ends the block with an instruction that has no successor, and goes on in a new, unreachable one. */
void emit_terminator(Builder *builder, SpvOp opcode, const uint32_t *operands, uint32_t count);
Id emit_extract(Builder *builder, Id type, Id composite, uint32_t index);
/* The same, working out the part's type. */
Id extract_part(Builder *builder, Id composite, uint32_t index);
Id emit_insert(Builder *builder, Id part, Id composite, uint32_t index);
/* OpCompositeConstruct, or a constant where the builder is specializing. */
Id emit_composite(Builder *builder, Id type, const Id *parts, uint32_t count);
/* One component is extracted, several are shuffled. */
Id emit_swizzle(Builder *builder, Marks marks, Id type, Id vector, const uint8_t *components, uint32_t count);
/* A splat: the scalar in each component of the type. For a scalar type, the scalar itself. */
Id emit_smear(Builder *builder, Marks marks, Id scalar, Id vector_type);
/* Where one is a scalar and the other a vector, smears the scalar. */
void emit_matching_sizes(Builder *builder, Marks marks, Id *left, Id *right);
/* With no memory operands. */
Id emit_load(Builder *builder, Id pointer);
void emit_store(Builder *builder, Id pointer, Id value);
Id emit_access_chain(Builder *builder, Id base, const Id *indices, uint32_t count);
/* In the current function for SpvStorageClassFunction, else global. The name may be NULL, the initializer 0. */
Id emit_variable(Builder *builder, SpvStorageClass storage, Id type, const char *name, Id initializer);

/* Names and decorations. Repeated decorations are dropped. */
void name_id(Builder *builder, Id id, const char *name);
void name_member(Builder *builder, Id type, uint32_t member, const char *name);
void decorate(Builder *builder, Id id, SpvDecoration decoration);
void decorate_with(Builder *builder, Id id, SpvDecoration decoration, uint32_t value);
void decorate_member(Builder *builder, Id type, uint32_t member, SpvDecoration decoration);
void decorate_member_with(Builder *builder, Id type, uint32_t member, SpvDecoration decoration, uint32_t value);

/* Returns the id. */
static inline Id mark(Builder *builder, Id id, Marks marks)
{
    builder->ids.items[id].marks |= marks;
    return id;
}

/* Types. All but structs and arrays with a stride are interned, so that equal types have equal ids. */

/* For a type that has no function of its own below. */
Id intern_type(Builder *builder, SpvOp opcode, const uint32_t *operands, uint32_t count);
Id void_type(Builder *builder);
Id bool_type(Builder *builder);
Id int_type(Builder *builder, uint32_t bits);
Id uint_type(Builder *builder, uint32_t bits);
Id float_type(Builder *builder, uint32_t bits);
Id vector_type(Builder *builder, Id component, uint32_t size);

/* `length` is a constant's id. The stride is only recorded as a decoration if it is not 0. */
Id array_type(Builder *builder, Id element, Id length, uint32_t stride);
/* The shape of a scalar, vector or cooperative type with another component type. */
Id with_component_type(Builder *builder, Id type, Id component);
Id pointer_type(Builder *builder, SpvStorageClass storage, Id pointee);
Id new_struct_type(Builder *builder, const Id *members, uint32_t count, const char *name);
/* A pointer into physical storage, whose pointee is given later. */
Id forward_pointer_type(Builder *builder);
void complete_pointer_type(Builder *builder, Id type, Id pointee);
/* An instruction with two results, such as OpIAddCarry, gives a struct. glslang reuses the shader's first struct whose
   two members have those types, so each such struct is recorded here. */
void offer_result_struct(Builder *builder, Id type);
/* The first recorded struct with just these two members, or a new one named ResType. */
Id result_struct_type(Builder *builder, Id first, Id second);

/* Constants. Each makes its type first. */
Id bool_constant(Builder *builder, bool value);
Id int_constant(Builder *builder, int32_t value);
Id uint_constant(Builder *builder, uint32_t value);
Id float_constant(Builder *builder, float value);
/* Of any integer or float type, from its encoding. */
Id scalar_constant(Builder *builder, Id type, uint64_t bits);
Id composite_constant(Builder *builder, Id type, const Id *parts, uint32_t count);
/* A composite that is a new specialization constant. */
Id spec_composite_constant(Builder *builder, Id type, const Id *parts, uint32_t count);
/* A new specialization constant of a bool, integer or float type. */
Id spec_scalar_constant(Builder *builder, Id type, uint64_t bits);
Id null_constant(Builder *builder, Id type);
/* An OpString, which exists once. */
Id string_id(Builder *builder, const char *text);

/* Questions about ids. */
static inline Id type_of(const Builder *builder, Id value)
{
    return builder->ids.items[value].type;
}

/* The instruction that defines a type, a constant, a global or a computed value; valid until the next is emitted. */
static inline const uint32_t *definition_of(const Builder *builder, Id id)
{
    assert(id < builder->ids.count);
    const IdInfo *info = &builder->ids.items[id];
    return (info->home == HOME_GLOBALS ? builder->sections[SECTION_GLOBALS].items : builder->code.items) + info->offset;
}

/* SpvOpNop for a parameter, a function or a label. */
static inline SpvOp opcode_of(const Builder *builder, Id id)
{
    IdHome home = builder->ids.items[id].home;
    if (home == HOME_NONE)
        return SpvOpNop;
    if (home == HOME_LOCAL_VARIABLE)
        return SpvOpVariable;
    return (SpvOp)(definition_of(builder, id)[0] & SpvOpCodeMask);
}

/* Specialization constants too. */
bool is_constant(const Builder *builder, Id id);
bool is_spec_constant(const Builder *builder, Id id);
/* The low word of an OpConstant or OpSpecConstant. */
static inline uint32_t constant_word(const Builder *builder, Id constant)
{
    return definition_of(builder, constant)[3];
}

static inline SpvStorageClass storage_class_of(const Builder *builder, Id pointer)
{
    return (SpvStorageClass)definition_of(builder, type_of(builder, pointer))[2];
}

/* These take a type. */
/* A component, column, element, member or pointee; the image of a sampled image. */
static inline Id part_type(const Builder *builder, Id type, uint32_t index)
{
    const uint32_t *words = definition_of(builder, type);
    SpvOp opcode = words[0] & SpvOpCodeMask;
    if (opcode == SpvOpTypePointer)
        return words[3];
    if (opcode != SpvOpTypeStruct)
        return words[2];
    assert(2 + index < words[0] >> SpvWordCountShift);
    return words[2 + index];
}

/* The same by the id of an index, which is a constant for a struct. */
Id indexed_type(const Builder *builder, Id type, Id index);
/* Components, columns, elements or members; 1 for a scalar or a pointer. */
uint32_t part_count(const Builder *builder, Id type);
/* Through vectors, matrices, arrays and pointers. */
Id scalar_type_of(const Builder *builder, Id type);
uint32_t scalar_width(const Builder *builder, Id type);
static inline bool is_scalar_type(const Builder *builder, Id type)
{
    SpvOp opcode = opcode_of(builder, type);
    return opcode >= SpvOpTypeBool && opcode <= SpvOpTypeFloat;
}

bool is_signed_type(const Builder *builder, Id type);

/* A cooperative or long vector, whose size is an id. */
static inline bool is_long_vector_type(const Builder *builder, Id type)
{
    return opcode_of(builder, type) == SpvOpTypeCooperativeVectorNV;
}

bool is_cooperative_matrix_type(const Builder *builder, Id type);
/* The type without its array dimensions. */
Id innermost_type_of(const Builder *builder, Id type);
/* Whether SPV_EXT_replicated_composites can build the composite from one repeated part; if so, requires it. */
bool replicates_parts(Builder *builder, Id type, const Id *parts, uint32_t count);

/* The kinds of scalar and pointer that a type holds, without following pointers. */
typedef uint32_t Contents;
enum {
    HOLDS_BOOL = 1 << 0,
    HOLDS_INT8 = 1 << 1,
    HOLDS_INT16 = 1 << 2,
    HOLDS_FLOAT16 = 1 << 3,
    HOLDS_OTHER_8_BITS = 1 << 4,
    HOLDS_OTHER_16_BITS = 1 << 5,
    HOLDS_REFERENCE = 1 << 6,
    HOLDS_ARRAY_OF_SPECIALIZED_LENGTH = 1 << 7,
    HOLDS_8_BITS = HOLDS_INT8 | HOLDS_OTHER_8_BITS,
    HOLDS_16_BITS = HOLDS_INT16 | HOLDS_FLOAT16 | HOLDS_OTHER_16_BITS,
};

static inline Contents contents_of(const Builder *builder, Id type)
{
    return builder->ids.items[type].contents;
}

/* Requires those of the Int8, Int16 and Float16 capabilities that arithmetic on the contents needs. */
void require_arithmetic(Builder *builder, Contents contents);

/* These take a value. */
static inline bool is_scalar_value(const Builder *builder, Id value)
{
    return is_scalar_type(builder, type_of(builder, value));
}

static inline uint32_t component_count(const Builder *builder, Id value)
{
    return part_count(builder, type_of(builder, value));
}

#endif
