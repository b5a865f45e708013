/* The state of the HLSL language proper: where analysis stands, and what it has put off. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_STATE_H
#define SHC_SEMA_HLSL_LANGUAGE_STATE_H

#include "sema/hlsl/language/functions.h"

typedef struct Instantiation Instantiation;

/* Where analysis stands. A struct's body or a template's instance sets it aside and starts another. */
typedef struct HlslFrame {
    HlslScope *scope;
    uint32_t floor;       /* local names at this depth or less belong to an outer frame */
    uint32_t outer_floor; /* and at this depth or less, to one that is not around this one in the source */
    Function *function;
    Function *caller;          /* Sema.function, while the frame is set aside */
    const Function *signature; /* whose parameters are being read */
    Symbol *this_;
    const Instantiation *instantiation;
    uint32_t loop_depth;
    uint32_t switch_depth;
    bool returns_value;
    bool is_unevaluated;  /* within sizeof or __decltype */
    bool is_substituting; /* an error here only rules a template out */
    bool names_dependent; /* set when a name is found among a template's parameters or an instance's members */
} HlslFrame;

/* A call of a template's function, whose body is analysed once the caller's declaration has ended. */
typedef struct WantedBody {
    HlslFunction *function;
    const Instantiation *instantiation;
} WantedBody;

typedef struct HlslLanguage {
    HlslScope global;
    HlslFrame frame;
    uint32_t searches;
    VECTOR(HlslScope *) reached; /* by the latest search, through using-directives */
    Name *call_operator;         /* "operator()", once one is declared */
    bool has_free_operators;     /* some operator function is no member */
    Map using_declarations;      /* a term for each, to its id in the series of symbols */
    Map enumerators;             /* the Symbols of these and of value parameters, which are not const variables */
    uint32_t nesting;            /* of expressions and types, across the instantiations within them */
    uintptr_t stack_start;       /* where the stack stood when the top-level declaration began */
    Qualifiers literal;          /* marks, by its address, a constant made of unsuffixed literals */
    Map struct_names;            /* the Names that structs have taken */
    Map terms;                   /* a hash to the SourceTypes that have it */
    const SourceType *scalars[SOURCE_SCALAR_COUNT];
    Map plain_sources;       /* a vector or matrix Type to its SourceType, where Qualifiers.source adds nothing */
    Map read_only;           /* the Symbols that are const though their storage does not say so */
    Map leaked;              /* the Symbols that have escaped a for or a namespace, and may be declared again */
    Map known;               /* a read-only Symbol whose value is known, to its Constants */
    uint32_t needs_constant; /* above 0 where these values stand in for their variables */
    VECTOR(WantedBody) wanted;
    VECTOR(HlslFunction *) methods; /* whose bodies wait for the outermost struct to close */
    Map waiting_members;            /* an instance's static member to its definition, until its first use */
    Map specialized_members;        /* those that `template<>` has defined */
    Map hard_errors;                /* the Diagnostics that no attempt can take back */
    VECTOR(Diagnostic *) postponed; /* those of them that an attempt has set aside */
    Function *nobody;               /* makes the calls in unevaluated operands */
} HlslLanguage;

/* The diagnostics so far, for an attempt whose errors may be taken back. */
typedef struct Attempt {
    uint32_t reported;
    uint32_t errors;
} Attempt;

static inline HlslFrame *hlsl_frame(Hlsl *hlsl)
{
    return &hlsl->language->frame;
}

/* It falls as calls nest. */
static inline uintptr_t stack_position(void)
{
#ifdef __GNUC__
    return (uintptr_t)__builtin_frame_address(0);
#else
    char here = 0;
    return (uintptr_t)&here;
#endif
}

static inline bool hlsl_in_block(Hlsl *hlsl)
{
    return scope_depth(&hlsl->sema) > hlsl_frame(hlsl)->floor;
}

/* Whether the frame is within the top-level namespace of that name. */
static inline bool hlsl_in_namespace(Hlsl *hlsl, const char *name)
{
    const HlslScope *scope = hlsl_frame(hlsl)->scope;
    while (scope->parent && scope->parent->parent)
        scope = scope->parent;
    return scope->is_namespace && name_is(scope->name, name);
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

#endif
