/* The words that a language itself supplies, gathered for an editor's completion and signature help. Each table of
   built-ins lists its own rows, as far as the version, the stage and the extensions allow them. */
#ifndef SHC_AST_VOCABULARY_H
#define SHC_AST_VOCABULARY_H

#include "ast/tree.h"

/* Where in the source the word would stand. */
typedef enum WordPlace {
    PLACE_CODE,      /* in a statement or a declaration */
    PLACE_MEMBER,    /* after `object.` */
    PLACE_LAYOUT,    /* in layout(...) */
    PLACE_SEMANTIC,  /* after the colon of an HLSL declarator */
    PLACE_ATTRIBUTE, /* in [...] or [[...]] */
} WordPlace;

typedef enum TermKind { TERM_KEYWORD, TERM_TYPE, TERM_VARIABLE, TERM_CONSTANT, TERM_FUNCTION } TermKind;

typedef struct Term {
    TermKind kind;
    const char *name;        /* may be qualified: "vk::binding" */
    const char *declaration; /* such as "vec4 gl_Position" or "genFType abs(genFType)"; or NULL */
} Term;

typedef struct Vocabulary {
    Arena *arena;
    WordPlace place;
    const Node *object; /* for PLACE_MEMBER */
    const char *only;   /* if set, only this name is wanted, with a term for each of its overloads */
    VECTOR(Term) terms;
} Vocabulary;

/* Ask before spelling a declaration. Of a run of overloads, only the first is wanted unless `only` is set. */
static inline bool vocabulary_wants(const Vocabulary *vocabulary, const char *name)
{
    if (vocabulary->only)
        return strcmp(vocabulary->only, name) == 0;
    return !vocabulary->terms.count || strcmp(vector_last(&vocabulary->terms).name, name) != 0;
}

/* Keeps the pointers. */
static inline void vocabulary_add(Vocabulary *vocabulary, TermKind kind, const char *name, const char *declaration)
{
    if (vocabulary_wants(vocabulary, name))
        vector_push(vocabulary->arena, &vocabulary->terms, (Term){kind, name, declaration});
}

#endif
