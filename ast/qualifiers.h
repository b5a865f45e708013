/* Qualifiers: what a declaration says besides its type, such as `layout(location = 0) flat in highp`.

   Nodes, symbols and members share Qualifiers by pointer, so one is immutable: change a local copy (a "draft") and
   pass it to qualifiers_keep. All zeros is a plain temporary. */
#ifndef SHC_AST_QUALIFIERS_H
#define SHC_AST_QUALIFIERS_H

#include "ast/builtin.h"
#include "support/source.h"

typedef struct Node Node;

typedef enum Storage {
    STORAGE_TEMPORARY,
    STORAGE_GLOBAL,
    STORAGE_CONST,
    STORAGE_INPUT,
    STORAGE_OUTPUT,
    STORAGE_UNIFORM,
    STORAGE_BUFFER,
    STORAGE_SHARED,
    STORAGE_SPIRV, /* spirv_storage_class(...) */
    STORAGE_PAYLOAD,
    STORAGE_PAYLOAD_IN,
    STORAGE_HIT_ATTRIBUTE,
    STORAGE_CALLABLE_DATA,
    STORAGE_CALLABLE_DATA_IN,
    STORAGE_HIT_OBJECT_ATTRIBUTE_NV,
    STORAGE_HIT_OBJECT_ATTRIBUTE_EXT,
    STORAGE_TASK_PAYLOAD,
    STORAGE_TILE_IMAGE,
    STORAGE_RESOURCE_HEAP,
    STORAGE_SAMPLER_HEAP,
    STORAGE_PARAMETER_IN,
    STORAGE_PARAMETER_OUT,
    STORAGE_PARAMETER_INOUT,
    STORAGE_READ_ONLY, /* a `const` parameter, or a `const` local whose initializer is not constant */
    STORAGE_COUNT,
} Storage;

typedef enum Precision { PRECISION_NONE, PRECISION_LOW, PRECISION_MEDIUM, PRECISION_HIGH } Precision;
_Static_assert(PRECISION_LOW < PRECISION_MEDIUM && PRECISION_HIGH == 3,
               "precisions are compared, and kept in two bits");

typedef enum Packing {
    PACKING_NONE,
    PACKING_SHARED,
    PACKING_STD140,
    PACKING_STD430,
    PACKING_PACKED,
    PACKING_SCALAR,
} Packing;

/* In SPIR-V's sense: HLSL's row_major is MATRIX_COLUMN_MAJOR once sema has seen it. */
typedef enum MatrixLayout { MATRIX_NONE, MATRIX_ROW_MAJOR, MATRIX_COLUMN_MAJOR } MatrixLayout;

typedef enum ImageFormat {
    FORMAT_NONE,
#define FORMAT(id, ...) FORMAT_##id,
#include "ast/formats.def"
#undef FORMAT
    FORMAT_COUNT,
} ImageFormat;

/* Interpolation and auxiliary storage. */
#define QUAL_CENTROID BIT(0)
#define QUAL_SMOOTH BIT(1)
#define QUAL_FLAT BIT(2)
#define QUAL_NOPERSPECTIVE BIT(3)
#define QUAL_EXPLICIT_INTERPOLATION BIT(4)
#define QUAL_PER_VERTEX_NV BIT(5)
#define QUAL_PER_VERTEX_EXT BIT(6)
#define QUAL_PER_PRIMITIVE BIT(7)
#define QUAL_PER_VIEW BIT(8)
#define QUAL_PER_TASK BIT(9)
#define QUAL_PATCH BIT(10)
#define QUAL_SAMPLE BIT(11)
/* Memory. */
#define QUAL_COHERENT BIT(12)
#define QUAL_DEVICE_COHERENT BIT(13)
#define QUAL_QUEUE_FAMILY_COHERENT BIT(14)
#define QUAL_WORKGROUP_COHERENT BIT(15)
#define QUAL_SUBGROUP_COHERENT BIT(16)
#define QUAL_SHADER_CALL_COHERENT BIT(17)
#define QUAL_NONPRIVATE BIT(18)
#define QUAL_VOLATILE BIT(19)
#define QUAL_NONTEMPORAL BIT(20)
#define QUAL_RESTRICT BIT(21)
#define QUAL_READONLY BIT(22)
#define QUAL_WRITEONLY BIT(23)
/* Values. */
#define QUAL_INVARIANT BIT(24)
#define QUAL_PRECISE BIT(25)
#define QUAL_SPEC_CONSTANT BIT(26)
#define QUAL_NONUNIFORM BIT(27)
#define QUAL_NULL_INITIALIZED BIT(28)
#define QUAL_SPIRV_BY_REFERENCE BIT(29)
#define QUAL_SPIRV_LITERAL BIT(30)
/* A built-in such as gl_Position, whose storage the tree dump names after it. */
#define QUAL_OWN_STORAGE BIT(31)
/* Layout qualifiers that take no value. */
#define QUAL_PUSH_CONSTANT BIT(32)
#define QUAL_BUFFER_REFERENCE BIT(33)
#define QUAL_PASSTHROUGH BIT(34)
#define QUAL_VIEWPORT_RELATIVE BIT(35)
#define QUAL_SHADER_RECORD BIT(36)
#define QUAL_HIT_OBJECT_RECORD_NV BIT(37)
#define QUAL_HIT_OBJECT_RECORD_EXT BIT(38)
#define QUAL_BINDLESS_SAMPLER BIT(39)
#define QUAL_BINDLESS_IMAGE BIT(40)
#define QUAL_TILE_ATTACHMENT BIT(41)
#define QUAL_DESCRIPTOR_HEAP BIT(42)
#define QUAL_BUFFER_TYPE BIT(43)
/* A block that gathers loose uniforms or atomic counters, which units merge member by member. */
#define QUAL_IMPLICIT_BLOCK BIT(48)
/* A texture or a sampler that is to be one variable with the other on its binding. */
#define QUAL_COMBINED BIT(52)
/* Of an out or inout argument: the callee gets a pointer to it, and not to a copy. Of a parameter: it always does. */
#define QUAL_IN_PLACE BIT(56)
/* Of an out argument: it is copied in too, and so keeps its value if the callee writes none. */
#define QUAL_KEEPS_VALUE BIT(57)

#define QUAL_ANY_INTERPOLATION (QUAL_SMOOTH | QUAL_FLAT | QUAL_NOPERSPECTIVE | QUAL_EXPLICIT_INTERPOLATION)
#define QUAL_ANY_AUXILIARY (QUAL_CENTROID | QUAL_PATCH | QUAL_SAMPLE | QUAL_PER_VERTEX_NV | QUAL_PER_VERTEX_EXT)
#define QUAL_ANY_COHERENT (BIT(18) - QUAL_COHERENT)
#define QUAL_ANY_MEMORY (BIT(24) - QUAL_COHERENT)
#define QUAL_ANY_LAYOUT (BIT(48) - QUAL_PUSH_CONSTANT)

/* Layout qualifiers that take a value. */
typedef enum LayoutKey {
    LAYOUT_LOCATION,
    LAYOUT_COMPONENT,
    LAYOUT_INDEX,
    LAYOUT_SET,
    LAYOUT_BINDING,
    LAYOUT_STREAM,
    LAYOUT_OFFSET,
    LAYOUT_ALIGN,
    LAYOUT_XFB_BUFFER,
    LAYOUT_XFB_OFFSET,
    LAYOUT_XFB_STRIDE,
    LAYOUT_ATTACHMENT,
    LAYOUT_CONSTANT_ID,
    LAYOUT_REFERENCE_ALIGN, /* in bytes */
    LAYOUT_SECONDARY_VIEW_OFFSET,
    LAYOUT_DESCRIPTOR_STRIDE,
    LAYOUT_DESCRIPTOR_SIZE,
    LAYOUT_BANK,
    LAYOUT_MEMBER_OFFSET,
    LAYOUT_KEY_COUNT,
} LayoutKey;

_Static_assert(LAYOUT_KEY_COUNT <= 32, "Qualifiers.stated has a bit for each");

/* One spirv_decorate*, spirv_execution_mode* or the like of GL_EXT_spirv_intrinsics. */
typedef enum SpirvOperandForm {
    SPIRV_LITERALS,
    SPIRV_IDS,
    SPIRV_STRINGS,
    /* What the module needs if it has the thing that is annotated: vk::ext_capability and vk::ext_extension. */
    SPIRV_CAPABILITY, /* `number` */
    SPIRV_EXTENSION,  /* the one operand, a string */
} SpirvOperandForm;

typedef struct SpirvAnnotation {
    struct SpirvAnnotation *next; /* by form, then by number */
    SpirvOperandForm form;
    uint32_t number;
    uint32_t operand_count;
    Node **operands;
    bool is_checked; /* an execution mode that must be one that the grammar knows */
} SpirvAnnotation;

typedef struct Qualifiers {
    uint64_t flags;
    uint8_t storage;   /* Storage */
    uint8_t precision; /* Precision */
    uint8_t packing;   /* Packing */
    uint8_t matrix;    /* MatrixLayout */
    uint8_t format;    /* ImageFormat */
    uint16_t builtin;  /* BuiltIn */
    uint32_t stated;   /* a bit for each LayoutKey that has a value */
    uint32_t layout[LAYOUT_KEY_COUNT];
    uint32_t spirv_storage_class;
    const SpirvAnnotation *decorations;
    const Name *semantic;            /* HLSL's, in upper case */
    const struct SourceType *source; /* HLSL: what the type leaves out, such as `half` or an enum */
    Node *heap_offset;
    const void *extra; /* the source language's own */
} Qualifiers;

/* A payload, callable data, or the attributes of a hit or a hit object. */
static inline bool storage_is_ray_tracing(Storage storage)
{
    _Static_assert(STORAGE_HIT_OBJECT_ATTRIBUTE_EXT == STORAGE_PAYLOAD + 6, "the seven are adjacent");
    return storage >= STORAGE_PAYLOAD && storage <= STORAGE_HIT_OBJECT_ATTRIBUTE_EXT;
}

static inline bool storage_is_heap(Storage storage)
{
    return storage == STORAGE_RESOURCE_HEAP || storage == STORAGE_SAMPLER_HEAP;
}

static inline bool layout_has(const Qualifiers *qualifiers, LayoutKey key)
{
    return (qualifiers->stated >> key) & 1;
}

static inline void layout_set(Qualifiers *qualifiers, LayoutKey key, uint32_t value)
{
    qualifiers->stated |= 1U << key;
    qualifiers->layout[key] = value;
}

static inline void layout_clear(Qualifiers *qualifiers, LayoutKey key)
{
    qualifiers->stated &= ~(1U << key);
    qualifiers->layout[key] = 0;
}

/* Known at compile time or at specialization. */
static inline bool qualifiers_constant(const Qualifiers *qualifiers)
{
    return qualifiers->storage == STORAGE_CONST || (qualifiers->flags & QUAL_SPEC_CONSTANT);
}

/* Known at compile time. */
static inline bool qualifiers_folded(const Qualifiers *qualifiers)
{
    return qualifiers->storage == STORAGE_CONST && !(qualifiers->flags & QUAL_SPEC_CONSTANT);
}

extern const Qualifiers plain_qualifiers[STORAGE_COUNT][PRECISION_HIGH + 1];

/* A storage class and a precision and nothing else; allocates nothing. */
static inline const Qualifiers *qualifiers_plain(Storage storage, Precision precision)
{
    return &plain_qualifiers[storage][precision];
}

#define TEMPORARY qualifiers_plain(STORAGE_TEMPORARY, PRECISION_NONE)
#define CONSTANT qualifiers_plain(STORAGE_CONST, PRECISION_NONE)

/* Copies a draft into the arena. One with only a storage and a precision gives a shared constant instead. */
const Qualifiers *qualifiers_keep(Arena *arena, const Qualifiers *draft);
const Qualifiers *qualifiers_with_precision(Arena *arena, const Qualifiers *qualifiers, Precision precision);
const Qualifiers *qualifiers_with_storage(Arena *arena, const Qualifiers *qualifiers, Storage storage);
const Qualifiers *qualifiers_with_flags(Arena *arena, const Qualifiers *qualifiers, uint64_t flags);
const Qualifiers *qualifiers_with_layout(Arena *arena, const Qualifiers *qualifiers, LayoutKey key, uint32_t value);
/* What a computed value keeps of its source's qualifiers: the precision, in a temporary. */
static inline const Qualifiers *qualifiers_temporary(const Qualifiers *qualifiers)
{
    return qualifiers_plain(STORAGE_TEMPORARY, qualifiers->precision);
}
bool qualifiers_have_layout(const Qualifiers *qualifiers);

/* As GLSL and the tree dump spell them. */
const char *storage_name(Storage storage);
const char *precision_name(Precision precision);
const char *packing_name(Packing packing);
const char *format_name(ImageFormat format);

#endif
