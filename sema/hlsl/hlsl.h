/* The state of an HLSL unit's analysis, and the parts of the language that its interface and intrinsics build on.
   No function here returns NULL unless it says so. */
#ifndef SHC_SEMA_HLSL_HLSL_H
#define SHC_SEMA_HLSL_HLSL_H

#include "ast/hlsl_word.h"
#include "ast/syntax.h"
#include "sema/build.h"
#include "sema/hlsl/conventions.h"
#include "sema/hlsl/source_type.h"

struct Hlsl {
    Sema sema;
    Context *context;
    Arena *arena;
    const Settings *settings;
    HlslConventions conventions;
    struct HlslResources *resources;      /* see resources/state.h */
    struct HlslStages *stages;            /* see stages/state.h */
    struct HlslIntrinsics *intrinsics;    /* intrinsic.h's own */
    struct HlslExpressions *expressions;  /* see expressions/state.h */
    struct HlslInlineSpirv *inline_spirv; /* see spirv/attributes.h; NULL until some is used */
    struct HlslLanguage *language;        /* language.h's own */
};

/* What a declaration says of one variable, member, parameter or result, beyond its name. */
struct HlslDeclared {
    const Type *type;
    Qualifiers qualifiers;
    uint8_t primitive; /* Primitive: point, line, triangle ... on a geometry shader's input */
    bool is_static;
    bool is_const;
    bool is_reference;   /* __decltype(a[0]), which is const if what it refers to is */
    bool is_static_last; /* `const static`, as against `static const` */
};

/* Record.extra, which every HLSL record has. */
typedef struct HlslRecord {
    const HlslWord *object;                /* for a buffer object, which class it is; NULL for a struct */
    struct HlslRecordInterface *interface; /* interface.h's own */
    struct HlslScope *scope;               /* the struct's names; its variants and blocks of its members share it */
    const SourceType *source;              /* the struct's, once something has asked for it */
} HlslRecord;

static inline Hlsl *hlsl_of(Sema *sema)
{
    return (Hlsl *)sema;
}

/* SPIR-V's matrices hold floats, in two to four rows and columns. Any other is an array of its rows, which can only be
   copied, indexed, and constructed from those rows. */
static inline bool hlsl_is_native_matrix(const Type *type)
{
    return type->kind == TYPE_MATRIX && scalar_is_float(type->scalar) && type->rows > 1 && type->columns > 1;
}

/* A vk::SpirvOpaqueType or vk::ext_type, which has no size. As a global, it is a resource. */
static inline bool hlsl_is_opaque_inline_type(const Type *type)
{
    return type->kind == TYPE_SPIRV && !type->parameters->spirv_alignment;
}

/* A type with its array dimensions and the qualifier words that were written with it. */
HlslDeclared hlsl_declared_type(Hlsl *hlsl, const TypeSyntax *syntax);
/* The same with a declarator's own array dimensions. */
HlslDeclared hlsl_declarator_type(Hlsl *hlsl, const HlslDeclared *base, const Declarator *declarator);
/* One of a template's arguments. Each reports an error where it is of the other kind. */
HlslDeclared hlsl_type_argument(Hlsl *hlsl, Location at, const TemplateArgument *argument);
bool hlsl_integer_argument(Hlsl *hlsl, Location at, const TemplateArgument *argument, int64_t *value);
/* A new record, with its HlslRecord. */
Record *hlsl_new_record(Hlsl *hlsl, Location at, Name *name);
/* Whether the first is the second struct, or has it as a base, or is a block of its members. */
bool hlsl_derives_from(const Type *derived, const Type *base);
/* Reports an error, and returns false, if a value of the type needs a struct that is not defined yet,
   or the size of an inner dimension. */
bool hlsl_check_complete(Hlsl *hlsl, Location at, const char *token, const Type *type);
/* The name with the enclosing namespaces' before it. */
Name *hlsl_scoped_name(Hlsl *hlsl, Name *name);
/* Binds the symbol under the declared name in the current scope or namespace; reports a redefinition. */
bool hlsl_bind(Hlsl *hlsl, Location at, Name *name, Symbol *symbol);
/* The function of that global name that the unit defines, or NULL. */
Function *hlsl_defined_function(Hlsl *hlsl, const Name *name);

/* An expression's value. */
Node *hlsl_expression(Hlsl *hlsl, const Expr *expression);
/* Reports an error, and returns false, unless it is an integer constant. */
bool hlsl_constant_integer(Hlsl *hlsl, const Expr *expression, int64_t *value);
/* An initializer, braced or not, converted to the type; the result's type has any unsized dimension sized. */
Node *hlsl_initializer(Hlsl *hlsl, const Expr *initializer, const Type *type);
/* Whether the node is made of unsuffixed literals alone, and so takes the type of its context. */
bool hlsl_is_literal(Hlsl *hlsl, const Node *node);
/* Such a literal as a value of its default type, and so rounded to a float; any other node as it is. */
Node *hlsl_settled(Hlsl *hlsl, Node *node);
/* The scalar type that numeric operands meet in. */
Scalar hlsl_common_scalar(Hlsl *hlsl, Node *const *operands, uint32_t count);
/* A constructor's value: `float4(a, b)`. Reports an error if the arguments do not fill the type. */
Node *hlsl_construct(Hlsl *hlsl, Location at, const Type *type, Node **arguments, uint32_t count);
/* The implicit conversion of scalar type and shape, or NULL, with nothing reported, if there is none. */
Node *hlsl_convert(Hlsl *hlsl, Location at, Node *node, const Type *to);
/* The explicit one; reports an error if there is none. */
Node *hlsl_cast(Hlsl *hlsl, Location at, Node *node, const Type *to);
/* The operators with HLSL's conversions, by component on matrices too. */
Node *hlsl_unary(Hlsl *hlsl, Location at, Operation operation, Node *operand);
Node *hlsl_binary(Hlsl *hlsl, Location at, Operation operation, Node *left, Node *right);
Node *hlsl_select(Hlsl *hlsl, Location at, Node *condition, Node *then, Node *otherwise);
/* A checked and converted assignment to any kind of target: a texel, a matrix swizzle, a flattened struct. */
Node *hlsl_assign(Hlsl *hlsl, Location at, Operation operation, Node *target, Node *value);
bool hlsl_check_writable(Hlsl *hlsl, Location at, const char *token, Node *node);

/* For an operand that is used more than once. Returns a node that can be evaluated again, after node_copy, with no
   further effect; appends what must run first to `*prelude`, an OP_SEQUENCE that it makes on first need. */
Node *hlsl_evaluate_once(Hlsl *hlsl, Node *node, Node **prelude);
/* The same for something that is written: only its indices are evaluated first. */
Node *hlsl_stable_target(Hlsl *hlsl, Node *target, Node **prelude);
/* The prelude, which may be NULL, and then the value, as one expression. */
Node *hlsl_after(Hlsl *hlsl, Node *prelude, Node *value);

#endif
