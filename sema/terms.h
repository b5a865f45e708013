/* Each language's built-in variables, functions, methods, qualifiers and attributes, for an editor. `state` is that of
   the unit's Analysis. */
#ifndef SHC_SEMA_TERMS_H
#define SHC_SEMA_TERMS_H

#include "ast/vocabulary.h"

void glsl_list_terms(void *state, Vocabulary *vocabulary);
void hlsl_list_terms(void *state, Vocabulary *vocabulary);

#endif
