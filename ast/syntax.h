/* The syntax tree of both languages. It holds what was written and no meaning, and it never changes, so a template
   is instantiated by analysing it again. Lists are linked through `next`.

   The parser bounds depth by LIMIT_NESTING, except along the left operands of EXPR_BINARY and the `otherwise` of
   STMT_IF, which sema follows with loops. */
#ifndef SHC_AST_SYNTAX_H
#define SHC_AST_SYNTAX_H

#include "ast/constant.h"
#include "ast/operation.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Decl Decl;
typedef struct TypeSyntax TypeSyntax;

/* One argument between < and >: a type or an expression. */
typedef struct TemplateArgument {
    struct TemplateArgument *next;
    const TypeSyntax *type;
    const Expr *value;
} TemplateArgument;

/* One step of a::b<T>::c, outermost first. A leading :: is a step with no name. */
typedef struct Path {
    struct Path *next;
    Name *name;
    Location at;
    bool has_arguments;
    TemplateArgument *arguments;
    const Expr *operand; /* of a step that is __decltype(operand) */
} Path;

typedef enum ExprKind {
    EXPR_ERROR, /* the parser has reported it */
    EXPR_LITERAL,
    EXPR_NAME,
    EXPR_PATH,   /* HLSL: a name with :: or <> */
    EXPR_THIS,   /* HLSL */
    EXPR_UNARY,  /* OP_NEGATE ... OP_PRE_DECREMENT, or OP_ADD for unary plus */
    EXPR_BINARY, /* OP_ADD ... OP_GREATER_EQUAL, OP_LOGICAL_*, and OP_COMMA */
    EXPR_ASSIGN, /* OP_ASSIGN, OP_ADD_ASSIGN ... */
    EXPR_TERNARY,
    EXPR_INDEX,  /* left[right] */
    EXPR_MEMBER, /* object.name; a method call is an EXPR_CALL of one */
    EXPR_CALL,   /* in GLSL a struct's constructor is an EXPR_CONSTRUCT, since the parser knows type names */
    EXPR_CONSTRUCT,
    EXPR_CAST,   /* (type)arguments, with one argument: HLSL, and GL_NV_explicit_typecast */
    EXPR_SIZEOF, /* HLSL: of `type`, or else of the one argument */
    EXPR_BRACES, /* an initializer list, in `arguments` */
    EXPR_STATE,  /* HLSL: sampler_state { ... }, whose contents mean nothing */
} ExprKind;

/* What followed a number. A literal's scalar follows from it; HLSL's conventions may choose another, so
   an HLSL integer keeps all 64 bits of its value whatever its scalar. */
typedef enum Suffix { SUFFIX_NONE, SUFFIX_UNSIGNED, SUFFIX_LONG, SUFFIX_SHORT, SUFFIX_FLOAT, SUFFIX_HALF } Suffix;

struct Expr {
    uint8_t kind; /* ExprKind */
    bool parenthesized;
    uint16_t operation; /* Operation */
    Location first;
    Location
        at; /* the operator, GLSL's `?` or HLSL's `:`, the `[`, the member's name, or the `(` of a call; else `first` */
    Location last;
    Expr *next;
    union {
        struct {
            Constant literal; /* a string has SCALAR_NONE */
            Suffix suffix;
        };
        Name *name;
        const Path *path;
        const Expr *operand;
        struct {
            const Expr *left;
            const Expr *right;
        };
        struct {
            const Expr *condition;
            const Expr *then;
            const Expr *otherwise;
        };
        struct {
            const Expr *object;
            const Path *member; /* one step, but for HLSL's object.Base::name */
        };
        struct {
            union {
                const Expr *callee;
                const TypeSyntax *type;
            };
            Expr *arguments;
            uint32_t argument_count;
        };
    };
};

/* [name(arguments)] or [[space::name(arguments)]]; also one `name` or `name = value` of layout(...) or spirv_*(...),
   where a bare value has no name and a `[a, b]` value is an EXPR_BRACES. */
typedef struct Attribute {
    struct Attribute *next;
    Location at;
    Name *space;
    Name *name;
    Expr *arguments;
    const TypeSyntax *type; /* a type among the operands of spirv_type(...) */
} Attribute;

typedef enum QualifierWord {
    WORD_CONST,
    WORD_IN,
    WORD_OUT,
    WORD_INOUT,
    WORD_UNIFORM,
    WORD_BUFFER,
    WORD_SHARED,
    WORD_ATTRIBUTE,
    WORD_VARYING,
    WORD_CENTROID,
    WORD_PATCH,
    WORD_SAMPLE,
    WORD_SMOOTH,
    WORD_FLAT,
    WORD_NOPERSPECTIVE,
    WORD_EXPLICIT_INTERP_AMD,
    WORD_PERVERTEX_NV,
    WORD_PERVERTEX_EXT,
    WORD_PERPRIMITIVE_NV,
    WORD_PERPRIMITIVE_EXT,
    WORD_PERVIEW_NV,
    WORD_TASK_NV,
    WORD_TASK_PAYLOAD_SHARED_EXT,
    WORD_RAY_PAYLOAD_NV,
    WORD_RAY_PAYLOAD_EXT,
    WORD_RAY_PAYLOAD_IN_NV,
    WORD_RAY_PAYLOAD_IN_EXT,
    WORD_HIT_ATTRIBUTE_NV,
    WORD_HIT_ATTRIBUTE_EXT,
    WORD_CALLABLE_DATA_NV,
    WORD_CALLABLE_DATA_EXT,
    WORD_CALLABLE_DATA_IN_NV,
    WORD_CALLABLE_DATA_IN_EXT,
    WORD_HIT_OBJECT_ATTRIBUTE_NV,
    WORD_HIT_OBJECT_ATTRIBUTE_EXT,
    WORD_TILE_IMAGE_EXT,
    WORD_RESOURCE_HEAP,
    WORD_SAMPLER_HEAP,
    WORD_COHERENT,
    WORD_DEVICECOHERENT,
    WORD_QUEUEFAMILYCOHERENT,
    WORD_WORKGROUPCOHERENT,
    WORD_SUBGROUPCOHERENT,
    WORD_SHADERCALLCOHERENT,
    WORD_NONPRIVATE,
    WORD_VOLATILE,
    WORD_NONTEMPORAL,
    WORD_RESTRICT,
    WORD_READONLY,
    WORD_WRITEONLY,
    WORD_LOWP,
    WORD_MEDIUMP,
    WORD_HIGHP,
    WORD_INVARIANT,
    WORD_PRECISE,
    WORD_NONUNIFORM,
    WORD_SUBROUTINE,
    WORD_LAYOUT, /* HLSL has it too */
    WORD_SPIRV_DECORATE,
    WORD_SPIRV_DECORATE_ID,
    WORD_SPIRV_DECORATE_STRING,
    WORD_SPIRV_STORAGE_CLASS,
    WORD_SPIRV_EXECUTION_MODE,
    WORD_SPIRV_EXECUTION_MODE_ID,
    WORD_SPIRV_INSTRUCTION,
    WORD_SPIRV_BY_REFERENCE,
    WORD_SPIRV_LITERAL,
    /* HLSL alone. */
    WORD_STATIC,
    WORD_EXTERN,
    WORD_EXPORT,
    WORD_INLINE,
    WORD_GROUPSHARED,
    WORD_GLOBALLYCOHERENT,
    WORD_LINEAR,
    WORD_NOINTERPOLATION,
    WORD_ROW_MAJOR,
    WORD_COLUMN_MAJOR,
    WORD_SNORM,
    WORD_UNORM,
    WORD_POINT,
    WORD_LINE,
    WORD_TRIANGLE,
    WORD_LINEADJ,
    WORD_TRIANGLEADJ,
    WORD_VERTICES,
    WORD_INDICES,
    WORD_PRIMITIVES,
    WORD_PAYLOAD,
    QUALIFIER_WORD_COUNT,
} QualifierWord;

typedef struct QualifierSyntax {
    struct QualifierSyntax *next;
    QualifierWord word;
    Location at;
    const Name *spelling;
    Attribute *arguments;
} QualifierSyntax;

/* One [size], outermost first. */
typedef struct ArraySyntax {
    struct ArraySyntax *next;
    Location at;
    const Expr *size; /* NULL for [] */
} ArraySyntax;

/* What follows a colon in HLSL. */
typedef enum AnnotationKind {
    ANNOTATION_SEMANTIC,
    ANNOTATION_REGISTER,
    ANNOTATION_PACKOFFSET,
    ANNOTATION_LAYOUT
} AnnotationKind;

typedef struct Annotation {
    struct Annotation *next;
    AnnotationKind kind;
    Location at;
    Name *name;            /* the semantic, the register (t3), or the constant (c2); NULL in register(space1) */
    Name *component;       /* packoffset(c2.y) */
    Name *space;           /* register(t3, space1) */
    Name *profile;         /* register(ps_5_0, t3) */
    const Expr *subscript; /* register(t3[2]) */
    Attribute *layout;
} Annotation;

typedef struct Declarator {
    struct Declarator *next;
    Name *name; /* NULL for a parameter that has none, and empty for such a bitfield */
    Location at;
    Location equals; /* of the initializer's = */
    ArraySyntax *arrays;
    const Expr *initializer; /* for an HLSL parameter, its default */
    Annotation *annotations;
    const Expr *bit_width;
} Declarator;

/* A struct, class or enum definition, or the body of a block. */
typedef struct RecordSyntax {
    Name *name; /* NULL if it has none */
    Location at;
    Location last;               /* the closing brace */
    const Path *path;            /* HLSL: its whole name, as in `struct A::B<int>` */
    TemplateArgument *arguments; /* of a template's specialization */
    TypeSyntax *bases;           /* linked through `next`; for an enum, its underlying type */
    Attribute *attributes;
    Decl *members;
    Declarator *enumerators;
    bool is_scoped; /* enum class */
    bool is_interface;
    bool has_body;
} RecordSyntax;

typedef enum TypeSyntaxKind {
    TYPE_SYNTAX_ERROR,
    TYPE_SYNTAX_KEYWORD, /* `keyword`, and any <arguments> in `path`; nonuniformEXT(x) has only its qualifier */
    TYPE_SYNTAX_NAMED,   /* `path` */
    TYPE_SYNTAX_STRUCT,
    TYPE_SYNTAX_ENUM,
    TYPE_SYNTAX_SPIRV, /* spirv_type(operands) */
} TypeSyntaxKind;

struct TypeSyntax {
    TypeSyntax *next;
    TypeSyntaxKind kind;
    Location at;
    QualifierSyntax *qualifiers; /* all that were written with the type, in order */
    const Path *path;            /* for a keyword, one step with its spelling */
    /* GLSL: the keyword's type, without its parameters. HLSL: NULL, and hlsl_word describes it. */
    const Type *keyword;
    const struct HlslWord *hlsl_word;
    const RecordSyntax *record;
    Attribute *operands;
    ArraySyntax *arrays; /* float[3] */
};

typedef struct TemplateParameter {
    struct TemplateParameter *next;
    Name *name;
    Location at;
    const TypeSyntax *type; /* NULL for a typename or a template */
    bool is_template;       /* template<typename> class C */
    TemplateArgument *default_argument;
} TemplateParameter;

typedef enum DeclKind {
    DECL_ERROR,
    DECL_VARIABLES, /* `type` and any number of declarators; a parameter has exactly one */
    DECL_FUNCTION,  /* `type`, `path`, `parameters`, and `body` unless it is a prototype */
    DECL_BLOCK, /* `qualifiers`, `record`, at most one declarator; a cbuffer has WORD_UNIFORM, a tbuffer WORD_BUFFER */
    DECL_PRECISION,       /* `type`, whose one qualifier is the precision */
    DECL_QUALIFIERS,      /* `qualifiers`, and declarators for the names, if any, that they apply to */
    DECL_TYPEDEF,         /* `type` and declarators; `using A = B` too */
    DECL_NAMESPACE,       /* `path` and `members` */
    DECL_USING,           /* using `path`; */
    DECL_USING_NAMESPACE, /* with a declarator, `namespace name = path;` */
    DECL_TEMPLATE,        /* `template_parameters` and the one declaration in `members` */
    DECL_INSTANTIATION,   /* `template` with no <>, and the one declaration in `members` */
    DECL_STATIC_ASSERT,   /* `condition`, whose `next` is the message */
} DeclKind;

struct Decl {
    Decl *next;
    DeclKind kind;
    Location first;
    Location at; /* a function's closing parenthesis; else its name */
    Location last;
    Attribute *attributes;
    const TypeSyntax *type;
    QualifierSyntax *qualifiers;
    Declarator *declarators;
    /* An operator function is named "operator+" and so on. For `T S::x` or `T x<int>`, the variable's whole name. */
    const Path *path;
    Decl *parameters; /* empty for (void) */
    Annotation *annotations;
    const Stmt *body;
    const RecordSyntax *record;
    Decl *members;
    TemplateParameter *template_parameters;
    const Expr *condition;
};

typedef enum StmtKind {
    STMT_EMPTY,
    STMT_EXPRESSION,
    STMT_DECLARATION,
    STMT_COMPOUND,
    STMT_IF,
    STMT_SWITCH,
    STMT_CASE, /* a label is a statement of its own */
    STMT_DEFAULT,
    STMT_WHILE,
    STMT_DO,
    STMT_FOR,
    STMT_JUMP, /* OP_RETURN, OP_BREAK, OP_CONTINUE, OP_KILL, OP_DEMOTE ... */
} StmtKind;

struct Stmt {
    Stmt *next;
    uint8_t kind;       /* StmtKind */
    uint16_t operation; /* of a jump */
    Location at;        /* its first token after any attributes */
    Location last;
    Attribute *attributes;
    const Expr *expression;  /* also a condition, a label's value, or what is returned */
    const Decl *declaration; /* also a condition that declares a variable */
    Stmt *body;              /* a compound's list; a loop's body; an if's first branch; a switch's compound */
    const Stmt *otherwise;
    const Stmt *start; /* of a for */
    const Expr *step;
};

/* Takes each top-level declaration as soon as it is parsed. Its syntax lives in the context's scratch arena, which
   is then reset: what sema keeps for later (a template) the parser has put in the lasting arena instead. */
typedef struct DeclSink {
    void (*declare)(void *state, const Decl *declaration);
    void (*finish)(void *state); /* after the last one */
    void *state;
    /* May be NULL. It sees each attribute with a namespace once, as that is parsed, wherever it stands. */
    void (*check_attribute)(void *state, const Attribute *attribute);
} DeclSink;

#endif
