/* Declares templates and instantiates them. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_TEMPLATES_H
#define SHC_SEMA_HLSL_LANGUAGE_TEMPLATES_H

#include "sema/hlsl/language/state.h"

void hlsl_declare_template(Hlsl *hlsl, const Decl *declaration);
/* The type or variable that a SYMBOL_TEMPLATE gives with the step's arguments. NULL after an error. */
Symbol *hlsl_instantiate(Hlsl *hlsl, const Path *step, HlslTemplate *template);
/* The signature that fits a call's explicit and deduced arguments, or NULL with nothing reported. */
Function *hlsl_instantiate_signature(Hlsl *hlsl, const Path *step, HlslTemplate *template, Node *const *arguments,
                                     uint32_t count);
/* Breaks a tie between two candidates that suit a call's `count` arguments equally well. */
bool hlsl_is_preferred(Hlsl *hlsl, const HlslFunction *function, const HlslFunction *rival, uint32_t count);
void hlsl_want_body(Hlsl *hlsl, Location at, HlslFunction *function);
void hlsl_define_wanted(Hlsl *hlsl);

#endif
