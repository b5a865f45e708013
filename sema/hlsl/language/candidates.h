/* The candidates of a call: the overloads that lookup found, those in its arguments' namespaces, and the instances of
   the templates among them. expressions/ranking.h chooses among these. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_CANDIDATES_H
#define SHC_SEMA_HLSL_LANGUAGE_CANDIDATES_H

#include "sema/hlsl/language/lookup.h"
#include "sema/hlsl/templates/templates.h"
#include "sema/overload.h"

typedef struct RejectedTemplate {
    const HlslTemplate *template;
    const Diagnostic *failure;
} RejectedTemplate;

typedef struct Candidates {
    VECTOR(Function *) signatures;
    VECTOR(RejectedTemplate) rejected;
    OverloadChoice choice;
} Candidates;

/* Argument-dependent lookup: f(s) finds an f that is declared beside the type of s, a base of that, or one of its
   template arguments. */
void hlsl_add_associated(Hlsl *hlsl, FoundFunctions *found, const Name *name, Node *const *arguments, uint32_t count);
/* A lenient call tries every overload, and so finds those that need a conversion that C++ lacks. */
Candidates hlsl_choose_function(Hlsl *hlsl, const FoundFunctions *found, const TemplateCall *call);
/* Reports that none fits, or that several do. */
Node *hlsl_report_candidates(Hlsl *hlsl, Location at, const Candidates *candidates, const TemplateCall *call);

#endif
