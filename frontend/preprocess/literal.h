/* The values of numbers, characters and strings. */
#ifndef SHC_FRONTEND_PREPROCESS_LITERAL_H
#define SHC_FRONTEND_PREPROCESS_LITERAL_H

#include "frontend/preprocess/preprocessor.h"

typedef struct Literal {
    Constant constant;
    Suffix suffix;
} Literal;

/* Reports a malformed one, and gives some value for it. */
Literal literal_read(Preprocessor *preprocessor, const Token *token);
/* Reports a GLSL literal of a type that the version and the extensions lack. */
void literal_check_dialect(Preprocessor *preprocessor, const Token *token, Literal literal);

#endif
