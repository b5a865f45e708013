/* HLSL's types as the source has them. A tree type (ast/type.h) is what one lowers to, and says less: `half`,
   `min16float` and `float` may all be a 32-bit float there, an enum is an integer, and `const` is gone.

   Source types are interned, so two are the same type exactly if they are the same pointer. Each is a term: a kind, a
   head and parts, as `vector<half, 3>` is SOURCE_VECTOR of `half` and `3`. Template arguments and the patterns that
   they are deduced from are terms too. */
#ifndef SHC_SEMA_HLSL_SOURCE_TYPE_H
#define SHC_SEMA_HLSL_SOURCE_TYPE_H

#include "ast/hlsl_word.h"
#include "ast/tree.h"

typedef struct Hlsl Hlsl;
typedef struct HlslDeclared HlslDeclared;

typedef enum SourceScalar {
    SOURCE_BOOL,
    SOURCE_INT16,
    SOURCE_UINT16,
    SOURCE_INT,
    SOURCE_UINT,
    SOURCE_INT64,
    SOURCE_UINT64,
    SOURCE_FLOAT16, /* float16_t, and `half` with -enable-16bit-types */
    SOURCE_FLOAT,
    SOURCE_DOUBLE,
    /* Where two of the rest meet in one tree scalar, the earlier is the wider. */
    SOURCE_HALF, /* `half` without -enable-16bit-types */
    SOURCE_MIN16FLOAT,
    SOURCE_MIN10FLOAT,
    SOURCE_MIN16INT,
    SOURCE_MIN12INT,
    SOURCE_MIN16UINT,
    SOURCE_INT8_PACKED,
    SOURCE_UINT8_PACKED,
    SOURCE_SCALAR_COUNT,
} SourceScalar;

typedef enum SourceKind {
    SOURCE_ERROR,
    SOURCE_VOID,
    SOURCE_STRING,
    SOURCE_SCALAR,    /* number: its SourceScalar */
    SOURCE_ENUM,      /* head: its HlslScope; number: the underlying SourceScalar */
    SOURCE_VECTOR,    /* parts: component, size */
    SOURCE_MATRIX,    /* parts: component, rows, columns, as they are written */
    SOURCE_ARRAY,     /* parts: element, and the size unless it has none */
    SOURCE_CONST,     /* parts: the type. An array of const elements is a const array. */
    SOURCE_REFERENCE, /* parts: the type. Only __decltype of an lvalue makes one, and only templates can tell. */
    SOURCE_STRUCT,    /* head: its HlslRecord */
    SOURCE_INSTANCE,  /* of a struct template. head: the HlslTemplate; parts: the arguments */
    SOURCE_OBJECT,    /* of a built-in class. number: its keyword, or head: its Name in vk::; parts: the arguments */
    /* The template arguments that are not types. */
    SOURCE_INTEGER,  /* number: the value */
    SOURCE_TEMPLATE, /* head: the HlslTemplate */
    /* Only in patterns. */
    SOURCE_PARAMETER, /* number: its position among the template's parameters */
    SOURCE_APPLIED,   /* C<T>, where C is a parameter. parts: C, and then the arguments */
    SOURCE_DEPENDENT, /* a non-deduced context, as `T::type` or `N + 1` is. Its other fields mirror the syntax. */
    /* A key, such as a function's parameter types. */
    SOURCE_LIST,
} SourceKind;

/* All of a term's identity but its parts. */
typedef struct SourceHead {
    SourceKind kind;
    const void *head;
    int64_t number;
} SourceHead;

typedef struct SourceType {
    uint8_t kind;       /* SourceKind */
    bool is_dependent;  /* it holds a SOURCE_PARAMETER or a SOURCE_DEPENDENT */
    uint16_t open_size; /* how many of its terms are dependent, counting each use; it saturates */
    uint32_t count;
    const void *head;
    int64_t number;
    const struct SourceType *same_hash;
    struct SourceFacts *facts;
    const struct SourceType *parts[];
} SourceType;

/* What has been learned of a term. It is no part of its identity. */
typedef struct SourceFacts {
    const Name *name;            /* of an enum, an object's class or a template */
    const HlslDeclared *lowered; /* of an enum, a struct, an instance or an object */
    const HlslWord *keyword;     /* of an object's class */
    Node *specialized;           /* of an array's size that is a specialization constant */
    void *meaning;               /* what a key stands for */
    uint32_t search;             /* the latest search that came by */
} SourceFacts;

/* Each makes the term, or finds the one that was made before. */
const SourceType *source_term(Hlsl *hlsl, SourceHead head, const SourceType *const *parts, uint32_t count);
const SourceType *source_leaf(Hlsl *hlsl, SourceKind kind, const void *head, int64_t number);
const SourceType *source_integer(Hlsl *hlsl, int64_t value);
const SourceType *source_scalar(Hlsl *hlsl, SourceScalar scalar);
const SourceType *source_const(Hlsl *hlsl, const SourceType *type);
/* A built-in class of the vk namespace, such as vk::BufferPointer<T, 4>. `declared` is what it lowers to, and is given
   the source type. */
const SourceType *source_object(Hlsl *hlsl, const Name *name, const SourceType *const *parts, uint32_t count,
                                HlslDeclared *declared);
/* The term if it has been made; else NULL. */
const SourceType *source_find(Hlsl *hlsl, SourceHead head, const SourceType *const *parts, uint32_t count);
SourceFacts *source_facts(Hlsl *hlsl, const SourceType *term);

static inline const SourceType *source_unqualified(const SourceType *type)
{
    return type->kind == SOURCE_CONST ? type->parts[0] : type;
}

static inline bool source_is_struct(const SourceType *type)
{
    return type->kind == SOURCE_STRUCT || type->kind == SOURCE_INSTANCE;
}

/* What an object holds or returns, as the T of Texture2D<T>; NULL if it has no such argument. Any other type is given
   back. */
static inline const SourceType *source_content(const SourceType *type)
{
    if (!type || type->kind != SOURCE_OBJECT)
        return type;
    return type->count ? type->parts[0] : NULL;
}

/* The scalar or enum of a scalar, enum, vector or matrix; NULL for any other type. */
const SourceType *source_component(const SourceType *type);
/* That component's scalar, or an enum's underlying one. */
SourceScalar source_scalar_of(const SourceType *numeric);
/* As it would be written, for messages and debug names. A very long one ends in "...". */
const char *source_spelling(Hlsl *hlsl, const SourceType *type);
void source_append_arguments(Hlsl *hlsl, Text *text, const SourceType *const *arguments, uint32_t count);

/* Between source types and the tree. A node, symbol or member has a tree type, and in Qualifiers.source what that
   leaves out: its component if that is an enum or a scalar such as `half`, or its class if it is an object; and the
   same for an array of these. Otherwise that field is NULL. */

const SourceType *hlsl_source_type(Hlsl *hlsl, const Type *type, const SourceType *detail);
/* An expression's type, which is never const. */
const SourceType *hlsl_type_of(Hlsl *hlsl, const Node *node);
const SourceType *hlsl_source_of(Hlsl *hlsl, const HlslDeclared *declared);
HlslDeclared hlsl_lowered(Hlsl *hlsl, const SourceType *type);
/* Gives the node, in place, the component or class of the type, and keeps its shape. NULL, or a component that lowers
 * to another scalar than the node's, gives the tree type's own. */
Node *hlsl_typed(Hlsl *hlsl, Node *node, const SourceType *type);
/* The widest component among the operands of the highest tree scalar, literals apart, so that `h * 2` and `sin(h)` are
   halves. NULL if that is the tree type's own, or an enum. Ask before the operands are converted. */
const SourceType *hlsl_shared_component(Hlsl *hlsl, Node *const *operands, uint32_t count);
SourceScalar hlsl_keyword_scalar(const Hlsl *hlsl, const HlslWord *word);
/* The `number` of the objects that a keyword makes. */
int64_t hlsl_keyword_class(const HlslWord *word);
/* Gives a texture, buffer or other object its source type. On entry, Qualifiers.source is that of its content. */
void hlsl_identify_object(Hlsl *hlsl, HlslDeclared *declared, const Name *name, const HlslWord *word, int64_t samples);

#endif
