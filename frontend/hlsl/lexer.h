/* The lexer of hlsl.y. */
#ifndef SHC_FRONTEND_HLSL_LEXER_H
#define SHC_FRONTEND_HLSL_LEXER_H

#include "frontend/hlsl/hlsl.tab.h"

/* The Word.token of a word that the grammar never sees as such. */
enum {
    BUILT_IN_TYPE = 1,
    PREDECLARED,          /* sema declares it; the value is its role */
    CONTEXTUAL_QUALIFIER, /* a qualifier only where another word follows */
    CONTEXTUAL_CALL,      /* the token in the value, only where a parenthesis follows */
    TECHNIQUE_WORD,
    EFFECT_TYPE,
    SUBOBJECT_TYPE, /* of a Direct3D state object, which has no place in SPIR-V */
    INTERFACE_WORD,
    UNSIGNED_WORD,
    OPERATOR_WORD,
    LAST_LEXER_WORD = OPERATOR_WORD,
};

int hlsl_lex(HLSL_STYPE *value, Span *span, Parser *parser);
/* See Grammar.foresee. */
uint32_t hlsl_foresee(Parser *parser, int *codes, uint32_t most);

#endif
