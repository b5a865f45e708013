/* Chooses among the functions that share a name, by the language's conversion rules. */
#ifndef SHC_SEMA_OVERLOAD_H
#define SHC_SEMA_OVERLOAD_H

#include "sema/sema.h"

typedef struct OverloadChoice {
    Function *function; /* NULL if none is viable */
    bool is_ambiguous;
} OverloadChoice;

/* Makes a mangled function findable by its signature, and the first of the overloads of a SYMBOL_FUNCTION. */
void overload_add(Sema *sema, Symbol *symbol, Function *function);
/* The added function of that mangled name, or NULL. */
Function *overload_find(const Sema *sema, const Name *mangled);
/* The symbol's overload whose parameters have exactly the arguments' types, or NULL. Try this first: its time does
   not grow with the number of overloads. */
Function *overload_exact(Sema *sema, const Symbol *symbol, Node *const *arguments, uint32_t count);

/* An `out` parameter converts to its argument, and an `inout` both ways. Parameters with defaults may be left out. */
OverloadChoice overload_choose(Sema *sema, Location at, Function *const *candidates, uint32_t candidate_count,
                               Node *const *arguments, uint32_t count);
/* Reports that none fits, or that several do, with a note for each of the first few candidates. */
Node *overload_report(Sema *sema, Location at, const Name *name, OverloadChoice choice, Function *const *candidates,
                      uint32_t candidate_count, Node *const *arguments, uint32_t count);

#endif
