/* The types of the typed tree, without their qualifiers.

   Scalars, vectors and matrices are constants that exist once, so they compare as pointers; compare any other type
   with type_equal. A Type is immutable, but its Extent or Record is shared and may be completed later: after
   `float a[]; ... float a[4];` every node that names `a` has the size 4. */
#ifndef SHC_AST_TYPE_H
#define SHC_AST_TYPE_H

#include "ast/qualifiers.h"
#include "support/text.h"

typedef enum Scalar {
    SCALAR_NONE,
    SCALAR_BOOL,
    SCALAR_INT8,
    SCALAR_UINT8,
    SCALAR_INT16,
    SCALAR_UINT16,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_INT64,
    SCALAR_UINT64,
    SCALAR_FLOAT16,
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
    SCALAR_BFLOAT16,
    SCALAR_FLOAT_E5M2,
    SCALAR_FLOAT_E4M3,
    SCALAR_FLOAT_E2M1,
    SCALAR_FLOAT_E3M2,
    SCALAR_FLOAT_E2M3,
    SCALAR_FLOAT_UE8M0,
    SCALAR_FLOAT_MXINT8,
    SCALAR_COUNT,
} Scalar;

_Static_assert(SCALAR_UINT8 == SCALAR_INT8 + 1 && SCALAR_INT16 == SCALAR_INT8 + 2 && SCALAR_INT == SCALAR_INT8 + 4 &&
                   SCALAR_INT64 == SCALAR_INT8 + 6 && SCALAR_UINT64 == SCALAR_INT8 + 7,
               "the integers rise in width, signed before unsigned");
_Static_assert(SCALAR_FLOAT16 == SCALAR_UINT64 + 1 && SCALAR_DOUBLE == SCALAR_FLOAT16 + 2, "the floats come last");

static inline bool scalar_is_integer(Scalar scalar)
{
    return scalar >= SCALAR_INT8 && scalar <= SCALAR_UINT64;
}

static inline bool scalar_is_signed(Scalar scalar)
{
    return scalar_is_integer(scalar) && (scalar - SCALAR_INT8) % 2 == 0;
}

static inline bool scalar_is_unsigned(Scalar scalar)
{
    return scalar_is_integer(scalar) && !scalar_is_signed(scalar);
}

static inline bool scalar_is_float(Scalar scalar)
{
    return scalar >= SCALAR_FLOAT16;
}

/* The 4-bit, 6-bit and scale formats of the OCP Microscaling specification. */
static inline bool scalar_is_microscaling(Scalar scalar)
{
    _Static_assert(SCALAR_FLOAT_E2M1 + 5 == SCALAR_COUNT, "they come last");
    return scalar >= SCALAR_FLOAT_E2M1;
}

/* A bool counts as 32. */
uint32_t scalar_bits(Scalar scalar);
Scalar scalar_integer(uint32_t bits, bool is_signed);
/* As GLSL and the tree dump spell it. */
const char *scalar_name(Scalar scalar);
/* What GLSL puts before "vec", "mat" or "sampler". */
const char *scalar_prefix(Scalar scalar);
/* What the texels of an image of that format are read as. */
Scalar format_scalar(ImageFormat format);

typedef enum TypeKind {
    TYPE_ERROR, /* already reported: whatever takes it says nothing more */
    TYPE_VOID,
    TYPE_SCALAR,
    TYPE_VECTOR, /* HLSL has them with one component too */
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_BLOCK,
    TYPE_IMAGE, /* samplers and textures too */
    TYPE_ATOMIC_COUNTER,
    TYPE_ACCELERATION_STRUCTURE,
    TYPE_RAY_QUERY,
    TYPE_HIT_OBJECT_NV,
    TYPE_HIT_OBJECT_EXT,
    TYPE_REFERENCE,
    TYPE_STRING,
    TYPE_FUNCTION, /* a function's name as an argument */
    TYPE_COOPERATIVE_MATRIX,
    TYPE_COOPERATIVE_MATRIX_NV,
    TYPE_COOPERATIVE_VECTOR,
    TYPE_LONG_VECTOR,
    TYPE_TENSOR_LAYOUT,
    TYPE_TENSOR_VIEW,
    TYPE_TENSOR,
    TYPE_SPIRV,
    TYPE_KIND_COUNT,
} TypeKind;

_Static_assert(TYPE_MATRIX == TYPE_SCALAR + 2, "the numeric kinds are adjacent");
_Static_assert(TYPE_HIT_OBJECT_EXT == TYPE_IMAGE + 5, "the opaque kinds are adjacent");
_Static_assert(TYPE_LONG_VECTOR == TYPE_COOPERATIVE_MATRIX + 3, "the cooperative kinds are adjacent");
_Static_assert(TYPE_KIND_COUNT == TYPE_COOPERATIVE_MATRIX + 8, "the kinds that have TypeParameters come last");

typedef enum ImageKind {
    IMAGE_SAMPLER,  /* sampler, SamplerState */
    IMAGE_TEXTURE,  /* texture2D, Texture2D */
    IMAGE_COMBINED, /* sampler2D */
    IMAGE_STORAGE,  /* image2D, RWTexture2D */
    IMAGE_SUBPASS,
    IMAGE_ATTACHMENT, /* attachmentEXT */
} ImageKind;

_Static_assert(IMAGE_ATTACHMENT == IMAGE_SUBPASS + 1, "the kinds whose names show no dimension come last");

typedef enum Dimension { DIM_NONE, DIM_1D, DIM_2D, DIM_3D, DIM_CUBE, DIM_RECT, DIM_BUFFER } Dimension;

/* The sampled type is the Type's scalar. */
typedef struct Image {
    uint8_t kind;      /* ImageKind */
    uint8_t dimension; /* Dimension */
    bool arrayed;
    bool shadow;
    bool multisampled;
    bool external;
    bool yuv;
} Image;

/* One dimension of an array, or one numeric parameter of a type. */
typedef struct Extent {
    uint32_t size;          /* 0 while unsized; for a specialization constant, its default */
    uint32_t implicit_size; /* while unsized: one more than the greatest constant index so far */
    Node *specialized;      /* the specialization-constant expression that gives the size, or NULL */
    bool runtime;           /* unsized, and indexed by a variable */
} Extent;

typedef struct Type Type;

typedef struct Member {
    Name *name;
    const Type *type;
    const Qualifiers *qualifiers;
    Location at;
    bool hidden; /* left out when a built-in block was redeclared: keeps its index, but is not printed or emitted */
    const void *extra;       /* the source language's own */
    const Name *module_name; /* see Record.module_name */
} Member;

/* type_contains's memo for a large struct: the first `passed` members do not satisfy the test `sought`. */
typedef struct RecordSearch {
    uintptr_t sought;
    uint32_t passed;
} RecordSearch;

enum { RECORD_SEARCHES = 12 };

/* The members of a struct or block. Each Record becomes a SPIR-V struct of its own for each layout it is used in. */
typedef struct Record {
    Name *name; /* empty for a struct with no name */
    /* DXC's name for it, such as "type.ConstantBuffer.Light", or NULL. The module has this one, and messages, the tree
       and reflection have `name`. */
    const Name *module_name;
    VECTOR(Member) members;
    Location at;
    uint32_t texel_number; /* its place among the structs that HLSL textures return, which mangled names show */
    void *extra;           /* the source language's own */

    /* Memos that keep type.c linear on nested structs. Leave these zero in a copy whose members change. */
    uint32_t scalar_count;
    uint32_t counted_members;
    const struct Record *equal;
    struct Record *visited;
    const Member *searched_members;
    RecordSearch searches[RECORD_SEARCHES];
} Record;

/* What a buffer reference points at. A forward declaration leaves it to be completed. */
typedef struct Referent {
    const Type *block;
    const Qualifiers *qualifiers;
} Referent;

/* An operand of spirv_type(...): a constant or a type. */
typedef struct TypeOperand {
    Node *constant;
    const Type *type;
} TypeOperand;

/* The <...> of a cooperative, long-vector or tensor type, after its scalar; or the operands of a spirv_type. */
typedef struct TypeParameters {
    VECTOR(Extent) values;
    const char *spirv_set;
    uint32_t spirv_opcode;
    VECTOR(TypeOperand) spirv_operands;
    uint32_t spirv_size; /* of a vk::SpirvType in a buffer; 0 for an opaque one */
    uint32_t spirv_alignment;
    const SpirvAnnotation *spirv_needs; /* the capabilities and extensions of the aliases that name it */
} TypeParameters;

struct Type {
    uint8_t kind;    /* TypeKind */
    uint8_t scalar;  /* Scalar: of the components, or of an image's texels; SCALAR_NONE for arrays and records */
    uint8_t rows;    /* a vector's components, or those of a matrix column; 1 for a scalar */
    uint8_t columns; /* 1 except in a matrix. HLSL's floatRxC has R columns of C rows. */
    Image image;
    const Type *element; /* of an array; for an HLSL texture, what stands between its <> */
    union {
        Extent *extent;
        Record *record;
        Referent *referent;
        const TypeParameters *parameters; /* NULL in the bare type of a built-in's parameter */
    };
};

enum { MAX_COMPONENTS = 4 };

extern const Type vector_types[SCALAR_COUNT][MAX_COMPONENTS + 1]; /* [0] is the scalar */
extern const Type matrix_types[SCALAR_COUNT][MAX_COMPONENTS][MAX_COMPONENTS];
extern const Type bare_types[TYPE_KIND_COUNT];

/* A type that its kind describes whole, such as TYPE_RAY_QUERY. */
static inline const Type *type_bare(TypeKind kind)
{
    return &bare_types[kind];
}

static inline const Type *type_error(void)
{
    return type_bare(TYPE_ERROR);
}

static inline const Type *type_void(void)
{
    return type_bare(TYPE_VOID);
}

static inline const Type *type_scalar(Scalar scalar)
{
    return &vector_types[scalar][0];
}

/* A size of 1 gives HLSL's one-component vector. */
static inline const Type *type_vector(Scalar scalar, uint32_t size)
{
    assert(scalar < SCALAR_COUNT && size <= MAX_COMPONENTS);
    return &vector_types[scalar][size];
}

/* A size of 1 gives the scalar. */
static inline const Type *type_scalar_or_vector(Scalar scalar, uint32_t size)
{
    assert(scalar < SCALAR_COUNT && size <= MAX_COMPONENTS);
    return &vector_types[scalar][size == 1 ? 0 : size];
}

static inline const Type *type_matrix(Scalar scalar, uint32_t columns, uint32_t rows)
{
    assert(columns >= 1 && columns <= MAX_COMPONENTS && rows >= 1 && rows <= MAX_COMPONENTS);
    return &matrix_types[scalar][columns - 1][rows - 1];
}

static inline bool type_is_error(const Type *type)
{
    return type->kind == TYPE_ERROR;
}

/* A scalar, vector or matrix, of bools too. */
static inline bool type_is_numeric(const Type *type)
{
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_MATRIX;
}

static inline bool type_is_record(const Type *type)
{
    return type->kind == TYPE_STRUCT || type->kind == TYPE_BLOCK;
}

static inline bool type_is_opaque(const Type *type)
{
    return (type->kind >= TYPE_IMAGE && type->kind <= TYPE_HIT_OBJECT_EXT) || type->kind == TYPE_TENSOR;
}

/* An HLSL matrix that SPIR-V has no matrix type for. A buffer may hold it transposed, which no pointer of its plain
   type could read. */
static inline bool type_is_array_of_rows(const Type *type)
{
    return type->kind == TYPE_MATRIX && (!scalar_is_float(type->scalar) || type->rows == 1 || type->columns == 1);
}

/* A cooperative matrix or vector, or a long vector: arithmetic types whose size is a type parameter. */
static inline bool type_is_cooperative(const Type *type)
{
    return type->kind >= TYPE_COOPERATIVE_MATRIX && type->kind <= TYPE_LONG_VECTOR;
}

static inline bool type_is_unsized(const Type *type)
{
    return type->kind == TYPE_ARRAY && type->extent->size == 0;
}

/* The type without its array dimensions. */
static inline const Type *type_innermost(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

/* With a new Extent; a size of 0 is unsized. */
const Type *type_array(Arena *arena, const Type *element, uint32_t size);
const Type *type_array_of_extent(Arena *arena, const Type *element, Extent *extent);
/* kind is TYPE_STRUCT or TYPE_BLOCK. */
const Type *type_of_record(Arena *arena, TypeKind kind, Record *record);
const Type *type_image(Arena *arena, Scalar sampled, Image image);
/* The same shape, array dimensions included, of another scalar. */
const Type *type_with_scalar(Arena *arena, const Type *type, Scalar scalar);
/* The same array dimensions, sharing their extents, around another type. */
const Type *type_with_innermost(Arena *arena, const Type *type, const Type *innermost);
/* What indexing gives: an element, a column or a component. For a record, the type of member `index`. */
const Type *type_part(const Type *type, uint32_t index);
/* How many elements, columns, components or members it has; 0 if that is not known. */
uint32_t type_part_count(const Type *type);
/* How many scalars a constant of it holds, saturating at UINT32_MAX. */
uint32_t type_scalar_count(const Type *type);
/* The member's index, or -1. */
int record_find(const Record *record, const Name *name);

/* Records are equal when their names, and their members' names and types, are. */
bool type_equal(const Type *left, const Type *right);
/* Whether the type or anything within it passes the test. References are not followed. Each record is searched once,
   so the time is linear in the source even where a struct doubles at each level. The test may not search itself. */
bool type_contains(const Type *type, bool (*test)(const Type *));
bool type_contains_opaque(const Type *type);
bool type_contains_scalar(const Type *type, Scalar scalar);

/* Appends the type's part of a mangled function name, such as "vf4;". */
void type_mangle(Text *text, const Type *type);
/* As GLSL names it: "usampler2DArray". */
void type_append_image_name(Text *text, const Type *type);
/* In the source language's own words, for messages: "vec4[3]", "float4[3]". */
const char *type_glsl_spelling(Arena *arena, const Type *type);
const char *type_hlsl_spelling(Arena *arena, const Type *type);

#endif
