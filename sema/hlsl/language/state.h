/* What the parts of the HLSL language proper share among themselves: names, structs, functions and templates. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_STATE_H
#define SHC_SEMA_HLSL_LANGUAGE_STATE_H

#include "sema/hlsl/hlsl.h"

typedef struct HlslScope HlslScope;
typedef struct HlslTemplate HlslTemplate;

/* A variable, a type and a function may share a name, so each is looked up apart. */
typedef enum NameClass {
    NAME_VALUE,
    NAME_TYPE, /* namespaces and type templates too */
    NAME_FUNCTION,
    NAME_CLASS_COUNT,
} NameClass;

/* What a template's parameter stands for. The type is NULL while it is not known. */
typedef struct TemplateValue {
    HlslDeclared declared;
    int64_t integer;
    bool is_integer;
    bool is_stated; /* written out in the call, so not deduced */
} TemplateValue;

/* A data member as the source has it. Several bitfields may share one member of the record. */
typedef struct HlslField {
    HlslScope *owner;
    const Type *type;
    const SourceType *source; /* as Qualifiers.source */
    uint32_t member;
    uint8_t offset;
    uint8_t width;         /* 0 unless it is a bitfield */
    bool is_zero_extended; /* a bitfield whose type is signed, and which yet holds no sign */
} HlslField;

/* The names of a namespace, a struct, an enum or one template instance's parameters. Local names are shared sema's. */
struct HlslScope {
    HlslScope *parent; /* NULL in the global scope */
    Name *name;        /* qualified; NULL where it adds nothing to its members' names */
    Map names[NAME_CLASS_COUNT];
    bool is_namespace;
    VECTOR(HlslScope *) used; /* by `using namespace` */
    uint32_t search;          /* the latest search that came by, since `using namespace` may go round in a circle */

    const Type *type; /* a struct's */
    HlslScope *base;  /* its value is member 0 */
    VECTOR(HlslField *) fields;
    bool has_bitfields;
    bool has_no_sign; /* an enum's: it states no type, and no enumerator is negative */
    bool is_interface;
    bool is_complete;
    bool is_counted;
    uint64_t flat_count;
    uint32_t depth; /* of structs and arrays within it */

    HlslTemplate *template; /* that the struct is an instance of */
    const TemplateValue *arguments;
};

/* Symbol.extra of a SYMBOL_TYPE or SYMBOL_NAMESPACE. */
typedef struct HlslTypeName {
    HlslDeclared declared;
    HlslScope *scope; /* what :: looks into, or NULL */
} HlslTypeName;

/* One step in the chain of instantiations that led here. */
typedef struct Instantiation {
    const struct Instantiation *outer;
    const Name *name;
    Location at;
    uint32_t depth;
} Instantiation;

/* Function.extra. */
typedef struct HlslFunction {
    Function *function;
    Function *signature;                /* as a caller writes it: the function itself, or a method without its `this` */
    HlslScope *owner;                   /* the struct of a method that is not static */
    const SourceType **parameter_types; /* of the signature, without const */
    uint32_t generality;
    bool writes_this;
    bool needs_shared_this; /* it has an atomic operation on a member */
    bool is_instance;
    bool is_wanted;
    bool is_specialized;

    /* A definition that waits for its struct to close or, in a template, for its first call. */
    const Decl *waiting;
    HlslScope *waiting_scope;
    const TemplateValue *arguments; /* of a function template */
} HlslFunction;

/* Symbol.extra of a SYMBOL_FUNCTION. */
typedef struct HlslOverloads {
    VECTOR(Function *) signatures;
    VECTOR(HlslTemplate *) templates;
} HlslOverloads;

/* Where analysis stands. A struct's body or a template's instance sets it aside and starts another. */
typedef struct HlslFrame {
    HlslScope *scope;
    uint32_t floor; /* local names at this depth or less belong to an outer frame */
    Function *function;
    Symbol *this_;
    const Instantiation *instantiation;
    uint32_t loop_depth;
    uint32_t switch_depth;
    bool returns_value;
} HlslFrame;

/* A call of a template's function, whose body is analysed once the caller's declaration has ended. */
typedef struct WantedBody {
    HlslFunction *function;
    const Instantiation *instantiation;
} WantedBody;

/* The copy of a method's object back to where it came from, which is dropped if the method never writes it. */
typedef struct WriteBack {
    const HlslFunction *method;
    Node *sequence;
} WriteBack;

/* A call of a method. The two sequences are NULL where the object is passed as it is. */
typedef struct ObjectCall {
    const HlslFunction *method;
    Node *object;
    Node *copy_in;
    Node *write_back;
} ObjectCall;

typedef struct HlslLanguage {
    HlslScope global;
    HlslFrame frame;
    uint32_t searches;
    uint32_t nesting;       /* of expressions and types, across the instantiations within them */
    uint32_t wrapped_links; /* in the outermost expression */
    Qualifiers literal;     /* marks, by its address, a constant made of unsuffixed literals */
    Map struct_names;       /* the Names that structs have taken */
    Map terms;              /* a hash to the SourceTypes that have it */
    const SourceType *scalars[SOURCE_SCALAR_COUNT];
    Map plain_sources;       /* a vector or matrix Type to its SourceType, where Qualifiers.source adds nothing */
    Map places;              /* Node to HlslPlace */
    Map read_only;           /* the Symbols that are const though their storage does not say so */
    Map leaked;              /* the Symbols that have outlived their for, and may be declared again */
    Map known;               /* those of them that have a value, to its Constants */
    uint32_t needs_constant; /* above 0 where these values stand in for their variables */
    VECTOR(WantedBody) wanted;
    uint32_t wanted_done;
    VECTOR(WriteBack) write_backs;
    Map object_calls; /* the Node that is passed as `this`, to its ObjectCall */
    bool has_global_objects;
} HlslLanguage;

/* What is read as a computed value, and yet can be assigned to. */
typedef struct HlslPlace {
    Node *base;                /* the matrix, or the member that holds the bitfield */
    const HlslField *bitfield; /* NULL for a matrix swizzle */
    uint32_t count;
    uint8_t rows[MAX_COMPONENTS]; /* in HLSL's sense: the first index */
    uint8_t columns[MAX_COMPONENTS];
} HlslPlace;

/* The diagnostics so far, for an attempt whose errors may be taken back. */
typedef struct Attempt {
    uint32_t reported;
    uint32_t errors;
} Attempt;

static inline HlslFrame *hlsl_frame(Hlsl *hlsl)
{
    return &hlsl->language->frame;
}

static inline bool hlsl_in_block(Hlsl *hlsl)
{
    return scope_depth(&hlsl->sema) > hlsl_frame(hlsl)->floor;
}

static inline HlslDeclared hlsl_plain(const Type *type)
{
    return (HlslDeclared){.type = type};
}

static inline uint32_t component_count(const Type *numeric)
{
    return (uint32_t)numeric->rows * numeric->columns;
}

static inline bool is_single_component(const Type *type)
{
    return type_is_numeric(type) && component_count(type) == 1;
}

static inline bool passes_out(const Parameter *parameter)
{
    Storage storage = parameter->qualifiers->storage;
    return storage == STORAGE_PARAMETER_OUT || storage == STORAGE_PARAMETER_INOUT;
}

#endif
