/* A template as it is kept until it is instantiated, and the deduction of its arguments. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_DEDUCTION_H
#define SHC_SEMA_HLSL_LANGUAGE_DEDUCTION_H

#include "sema/hlsl/language/state.h"

struct HlslTemplate {
    Name *name;
    HlslScope *scope; /* where it was declared */
    const TemplateParameter *parameters;
    const TemplateParameter *first_parameters; /* of its first declaration, which may hold the defaults */
    uint32_t parameter_count;
    const Decl *declaration; /* the one within template<...> */
    Map instances;           /* the Name that stands for the arguments, to a Symbol or an HlslFunction */
    VECTOR(HlslFunction *) functions;
    VECTOR(HlslScope *) structs;
    VECTOR(HlslTemplate *) specializations; /* of a struct, the most specialized first */
    VECTOR(HlslTemplate *) outer_members;   /* a struct's members that are defined outside it */
};

/* A type that is written as one name and nothing else. */
bool hlsl_is_bare_name(const TypeSyntax *type);
/* Each fills in the `values` that are still unknown and that the pattern determines. They return false on a conflict;
   whether the pattern as a whole fits is for the caller to check, by substituting. */
bool hlsl_deduce_type(Hlsl *hlsl, const HlslTemplate *template, TemplateValue *values, const TypeSyntax *pattern,
                      const ArraySyntax *arrays, const Type *actual, const SourceType *source);
bool hlsl_deduce_arguments(Hlsl *hlsl, const HlslTemplate *template, TemplateValue *values,
                           const TemplateArgument *patterns, const TemplateValue *actual, uint32_t count);

#endif
