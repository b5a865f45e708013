/* Functions, methods, and the sets of overloads that share a name. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_FUNCTIONS_H
#define SHC_SEMA_HLSL_LANGUAGE_FUNCTIONS_H

#include "sema/hlsl/language/pattern_index.h"
#include "sema/hlsl/language/scope.h"

/* A default argument that is analysed at each call that uses it: a template's, or one that is no constant. */
typedef struct DefaultArgument {
    const Expr *expression; /* NULL where Parameter.default_value is the value itself */
    HlslScope *scope;
} DefaultArgument;

/* Function.extra. */
typedef struct HlslFunction {
    Function *function;
    Function *signature;                /* as a caller writes it: the function itself, or a method without its `this` */
    HlslScope *scope;                   /* the struct that it is a member of; else NULL */
    HlslScope *owner;                   /* the same, unless it is static */
    const SourceType **parameter_types; /* of the signature, without const */
    DefaultArgument *defaults;          /* for each of its parameters, or NULL */
    bool writes_this;
    bool deduces_result; /* it returns `auto` */
    bool lacks_result;   /* and no `return` has been analysed yet */

    /* A definition that waits for its struct to close or, in a template, for its first call. */
    const Decl *waiting;
    HlslScope *waiting_scope;
    bool is_instance; /* of a function template, or a member of a struct template's instance */
    bool is_wanted;
    bool is_specialized;
    HlslTemplate *template;
    const SourceType *const *arguments;
} HlslFunction;

/* Symbol.extra of a SYMBOL_FUNCTION. */
typedef struct HlslOverloads {
    VECTOR(Function *) signatures;
    VECTOR(HlslTemplate *) templates;
    PatternIndex signature_index;
    PatternIndex template_index;
    bool has_error; /* in one of its declarations */
} HlslOverloads;

static inline bool passes_out(const Parameter *parameter)
{
    Storage storage = parameter->qualifiers->storage;
    return storage == STORAGE_PARAMETER_OUT || storage == STORAGE_PARAMETER_INOUT;
}

/* overloads.c */

/* It declares the name if the scope lacks it. */
HlslOverloads *hlsl_overloads_in(Hlsl *hlsl, HlslScope *scope, Location at, Name *name);
void hlsl_add_overload(Hlsl *hlsl, HlslOverloads *overloads, HlslFunction *function);
void hlsl_add_template_overload(Hlsl *hlsl, HlslOverloads *overloads, HlslTemplate *template);
/* The overload that is no template and takes exactly the arguments' types, none of them out; or NULL. */
HlslFunction *hlsl_exact_overload(Hlsl *hlsl, const HlslOverloads *overloads, Node *const *arguments, uint32_t count);
/* Declares it, and leaves any body waiting. NULL after an error. */
HlslFunction *hlsl_declare_function(Hlsl *hlsl, const Decl *declaration);
/* Makes the declaration that of an instance, in place of its template's. */
void hlsl_specialize_function(Hlsl *hlsl, HlslFunction *function, const Decl *declaration);

/* functions.c */

/* A function with the declaration's signature, in no scope. `owner` is its struct or NULL. NULL after an error. */
HlslFunction *hlsl_new_function(Hlsl *hlsl, const Decl *declaration, Name *name, HlslScope *owner);
/* Readies it for a call: completes the structs in its signature, and deduces its result. Returns false after an error.
 */
bool hlsl_prepare_callee(Hlsl *hlsl, Location at, HlslFunction *function);
/* The argument for a parameter that has a DefaultArgument. */
Node *hlsl_default_argument(Hlsl *hlsl, Location at, const HlslFunction *function, uint32_t index);
/* Gives the function that returns `auto` the type of the value. */
void hlsl_deduce_result(Hlsl *hlsl, HlslFunction *function, const Node *value);
void hlsl_define_waiting(Hlsl *hlsl, HlslFunction *function);

#endif
