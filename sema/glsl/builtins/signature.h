/* The signatures of GLSL's built-in functions, as the tables in functions/ give them, and the matching of a call's
   arguments against them. A signature is generic, like `genType min(genType, float)`: the arguments bind its scalar
   type T, its vector size N and its image type. */
#ifndef SHC_SEMA_GLSL_BUILTINS_SIGNATURE_H
#define SHC_SEMA_GLSL_BUILTINS_SIGNATURE_H

#include "ast/vocabulary.h"
#include "sema/glsl/glsl.h"

/* A parameter's component type, where it is not one fixed Scalar. */
typedef enum Element {
    ELEMENT_T = SCALAR_COUNT, /* the signature's scalar type */
    ELEMENT_S,                /* the signed integer as wide as T */
    ELEMENT_U,                /* the unsigned one */
    ELEMENT_G,                /* the scalar of the image's texels */
    ELEMENT_I,                /* the image */
    ELEMENT_ANY,
    ELEMENT_OBJECT, /* the shape is a TypeKind */
    ELEMENT_LIKE,   /* a result with the type of the argument that the shape numbers */
    ELEMENT_VOID,
} Element;

/* A parameter's size. Matching compares ranges of these: fixed vectors, sized by N, by the matrix, by the image. */
typedef enum Shape {
    SHAPE_SCALAR,
    SHAPE_1,
    SHAPE_2,
    SHAPE_3,
    SHAPE_4,
    SHAPE_N,    /* a scalar or a vector, of one size throughout the signature */
    SHAPE_V,    /* the same, but not a scalar */
    SHAPE_LONG, /* the same, but only a long vector */
    SHAPE_C,    /* a vector with a component for each column of the signature's matrix */
    SHAPE_R,    /* or for each row */
    SHAPE_CXR,
    SHAPE_RXC,
    SHAPE_CXC,
    SHAPE_4X3,
    SHAPE_8, /* long vectors */
    SHAPE_16,
    /* Vectors whose size follows from the image. */
    SHAPE_DIMENSIONS,  /* of a gradient or an offset */
    SHAPE_LAYERED,     /* those and the layer */
    SHAPE_COORDINATE,  /* those and the depth reference, where it fits */
    SHAPE_PROJECTIVE,  /* the dimensions and the divisor */
    SHAPE_PROJECTIVE4, /* with the divisor fourth */
    SHAPE_PLACE,       /* of one texel */
    SHAPE_SIZE,
    SHAPE_TEXEL,
} Shape;

_Static_assert(SHAPE_4 == 4 && SHAPE_LONG + 1 == SHAPE_C && SHAPE_R + 1 == SHAPE_CXR && SHAPE_CXC + 1 == SHAPE_4X3,
               "the groups of shapes are consecutive");

enum {
    PATTERN_OUT = 1 << 0,
    PATTERN_INOUT = 1 << 1,
    PATTERN_WRITTEN = 1 << 2,  /* an output that glslang does not mark as one */
    PATTERN_STAGED = 1 << 3,   /* an output that glslang always passes through a temporary */
    PATTERN_ASSIGNED = 1 << 4, /* the last, which the call becomes an assignment to */
    PATTERN_EXACT = 1 << 5,    /* no conversion applies */
    PATTERN_READONLY = 1 << 6,
    PATTERN_WRITEONLY = 1 << 7,
    PATTERN_ASIDE = 1 << 8, /* its precision does not count toward the operation's, as an offset's */
    PATTERN_LOWP = 1 << 9,
    PATTERN_HIGHP = 1 << 10,
    PATTERN_ES_LOWP = 1 << 11,
    PATTERN_ES_MEDIUMP = 1 << 12,
    PATTERN_ES_HIGHP = 1 << 13,
    /* The parameter exists only for some images. */
    PATTERN_IF_COMPARE = 1 << 14, /* those whose depth reference does not fit in the coordinate */
    PATTERN_IF_MIPMAPPED = 1 << 15,
    PATTERN_IF_MULTISAMPLED = 1 << 16,
};

/* What an argument must satisfy beyond its type. */
typedef enum ArgumentRule {
    RULE_NONE,
    RULE_CONSTANT,
    RULE_LITERAL, /* constant, and not a specialization constant */
    RULE_OFFSET,
    RULE_GATHER_OFFSET,
    RULE_GATHER_OFFSETS,
    RULE_COMPONENT,
    RULE_SAMPLERLESS,
    RULE_FOOTPRINT,
    RULE_WEIGHTS,
    RULE_INTERPOLANT,
    RULE_VERTEX_PARAMETER,
    RULE_STREAM,
    RULE_MESSAGE_VALUE,
    RULE_PRINTED,
    RULE_ATOMIC,
    RULE_ATOMIC_IMAGE,
    RULE_INVOCATION,
    RULE_CLUSTER,
    RULE_PAYLOAD,
    RULE_CALLABLE_DATA,
    RULE_ATTRIBUTE,
    RULE_SOURCE,         /* an array in memory that is read in place */
    RULE_TARGET,         /* or written */
    RULE_ENCODED_SOURCE, /* a source whose elements may be of any type */
    RULE_ENCODED_TARGET,
    RULE_WIDE_OFFSET, /* may also be a uint64_t */
    RULE_DECODER,
    RULE_COUNT,
} ArgumentRule;

/* What a call must satisfy as a whole. */
typedef enum CallCheck {
    CHECK_NONE,
    CHECK_ARRAY_SHADOW_OFFSET,
    CHECK_DERIVATIVE,
    CHECK_PATCH_BARRIER,
    CHECK_INTERLOCK,
    CHECK_MESH_COUNTS,
    CHECK_SEMANTICS,
    CHECK_SUBGROUP,
    CHECK_RELAXED_COUNTER,
    CHECK_SATURATED_CONVERT,
    CHECK_MATRIX_PRODUCT,
    CHECK_MATRIX_TRANSPOSE,
    CHECK_VECTOR_PRODUCT,
    CHECK_OUTER_PRODUCT,
    CHECK_REDUCTION,
    CHECK_PER_ELEMENT,
    CHECK_TENSOR_CREATION,
    CHECK_TENSOR_DIMENSIONS,
    CHECK_TENSOR_ACCESS,
    CHECK_ARRAY_BITCAST,
    CHECK_COUNT,
} CallCheck;

/* An image type apart from its kind and its texels. Each Dimension has four places: plain, arrayed, shadow, and both.
 */
typedef enum ImageForm {
    FORM_1D,
    FORM_1D_ARRAY,
    FORM_1D_SHADOW,
    FORM_1D_ARRAY_SHADOW,
    FORM_2D,
    FORM_2D_ARRAY,
    FORM_2D_SHADOW,
    FORM_2D_ARRAY_SHADOW,
    FORM_3D,
    FORM_CUBE = FORM_3D + 4,
    FORM_CUBE_ARRAY,
    FORM_CUBE_SHADOW,
    FORM_CUBE_ARRAY_SHADOW,
    FORM_2D_RECT,
    FORM_2D_RECT_SHADOW = FORM_2D_RECT + 2,
    FORM_BUFFER = FORM_2D_RECT + 4,
    FORM_2D_MS,
    FORM_2D_MS_ARRAY,
    FORM_EXTERNAL,
    FORM_YUV,
} ImageForm;

enum { ANY_LENGTH = UINT8_MAX, MAX_ALTERNATIVE_EXTENSIONS = 4 };

/* A result or a parameter. */
typedef struct Pattern {
    uint32_t flags;
    uint8_t element; /* Scalar or Element */
    uint8_t shape;   /* Shape */
    uint8_t length;  /* of an array; 0 for none */
    uint8_t rule;    /* ArgumentRule */
    bool is_optional;
    bool repeats;
} Pattern;

enum { FOR_VALIDATION = 1 << 0, FOR_OPENGL = 1 << 1, FOR_VULKAN = 1 << 2, FOR_RELAXED = 1 << 3 };

/* Versions of 0 mean never; sets of 0 mean all. */
typedef struct SignatureAvailability {
    uint16_t desktop; /* visible from */
    uint16_t es;
    uint16_t desktop_core; /* needs no extension from */
    uint16_t es_core;
    uint16_t desktop_removed;
    uint16_t es_removed;
    uint16_t stages;
    uint16_t clients;
    Extension extensions[MAX_ALTERNATIVE_EXTENSIONS + 1];
} SignatureAvailability;

enum {
    ACCEPTS_SAMPLER = 1 << IMAGE_COMBINED,
    ACCEPTS_TEXTURE = 1 << IMAGE_COMBINED | 1 << IMAGE_TEXTURE,
    ACCEPTS_IMAGE = 1 << IMAGE_STORAGE,
    ACCEPTS_SUBPASS = 1 << IMAGE_SUBPASS,
    ACCEPTS_ATTACHMENT = 1 << IMAGE_ATTACHMENT,
};

typedef struct Signature {
    uint32_t forms;         /* a bit for each ImageForm */
    uint32_t scalars;       /* a bit for each Scalar that T may be */
    uint32_t texel_scalars; /* and G; 0 for all */
    uint16_t availability;
    uint16_t result; /* the index of its pattern, which the parameters' follow */
    uint8_t parameter_count;
    uint8_t required_count;
    uint8_t images; /* ACCEPTS_SAMPLER ... */
    uint8_t check;  /* CallCheck */
    bool is_variadic;
    bool takes_long;
    bool takes_cooperative;
} Signature;

/* The overloads of one name. */
typedef struct Family Family;

/* What one argument is passed as. */
typedef struct Formal {
    const Type *type;
    const Pattern *pattern;
} Formal;

/* The overload that a call resolves to. */
typedef struct BuiltinMatch {
    Operation operation;
    const Signature *signature;
    const SignatureAvailability *availability;
    Formal result;
    Formal *formals; /* the caller's array, with room for one for each argument */
} BuiltinMatch;

/* NULL if no version or stage has a built-in function of the name. */
const Family *signature_family(const Name *name);
/* Whether this version, stage and target see any of its overloads. */
bool signature_family_is_visible(const Glsl *glsl, const Family *family);
/* Looks for the overload whose parameters have just the arguments' types. It allocates nothing for ordinary types. */
bool signature_match_exactly(Glsl *glsl, const Family *family, Node *const *arguments, uint32_t count,
                             BuiltinMatch *match);

typedef VECTOR(Function *) Candidates;

/* Appends each overload that the arguments convert to, as a Function in the scratch arena whose `extra` is its
   BuiltinMatch. */
void signature_gather(Glsl *glsl, Location at, const Family *family, Node *const *arguments, uint32_t count,
                      Candidates *candidates);
Precision pattern_precision(const Glsl *glsl, const Pattern *pattern);

/* One signature with its scalar and its image chosen, to be shown to a user. */
typedef struct SignatureInstance {
    Glsl *glsl;
    const char *name;
    const Signature *signature;
    const Pattern *patterns; /* the result, and then the parameters */
    Scalar scalar;
    const Type *image;
} SignatureInstance;

/* Visits each signature that the vocabulary wants and that the shader could call, with nothing chosen yet. */
void signature_list(Glsl *glsl, Vocabulary *vocabulary,
                    void (*visit)(SignatureInstance instance, Vocabulary *vocabulary));
/* Whether the parameter exists for the instance's image. */
bool signature_instance_has(const SignatureInstance *instance, const Pattern *pattern);
/* Where a call's arguments would give the size, this has four components or columns. NULL if it could be any type. */
const Type *signature_instance_type(const SignatureInstance *instance, const Pattern *pattern);

/* How far one overload is from fitting a call. */
typedef struct Misfit {
    SignatureInstance instance;
    uint32_t distance;
    uint32_t argument;  /* the first that does not; the call's count if more are needed */
    const Type *wanted; /* of that argument; NULL if it is one too many, or no one type can be named */
    bool is_extra;
} Misfit;

typedef VECTOR(Misfit) Misfits;

/* Appends one for each visible signature, with the T that suits the arguments best. */
void signature_measure(Glsl *glsl, Location at, const Family *family, Node *const *arguments, uint32_t count,
                       Misfits *misfits);
/* nearest.c: gives the latest error a note for each of the overloads that come closest to the arguments. */
void glsl_note_nearest_overloads(Glsl *glsl, Location at, const Family *family, Node *const *arguments, uint32_t count);
/* terms.c: such as "genFType mix(genFType, genFType, float)". An image that is not chosen is the first that it takes.
 */
const char *glsl_spell_signature(Arena *arena, SignatureInstance instance);
/* variable.c: the built-in variables and constants that the shader could use. */
void glsl_list_variable_terms(Glsl *glsl, Vocabulary *vocabulary);

static inline Storage pattern_storage(const Pattern *pattern)
{
    if (pattern->flags & PATTERN_INOUT)
        return STORAGE_PARAMETER_INOUT;
    return pattern->flags & PATTERN_OUT ? STORAGE_PARAMETER_OUT : STORAGE_PARAMETER_IN;
}

#endif
