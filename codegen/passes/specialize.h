/* Specialization constants that are given their values at compile time. */
#ifndef SHC_CODEGEN_PASSES_SPECIALIZE_H
#define SHC_CODEGEN_PASSES_SPECIALIZE_H

#include "codegen/passes/passes.h"

/* A copy in which each that has a value is an ordinary constant. The words may be malformed. */
Words specialize_words(Context *context, const Words *words, const PassSettings *settings);
/* Folds the declarations that now depend only on constants. Returns why the values are wrong, or NULL. */
const char *fold_specializations(Ir *ir);

#endif
