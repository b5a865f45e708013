/* The order of evaluation. DXC evaluates operands from left to right, and the right side of an assignment first. The
   tree for a call or a cast may use an operand later than that, so an operand goes into a temporary wherever the
   difference could show: in `a[i].set(++i)`, the subscript does. */
#ifndef SHC_SEMA_HLSL_ORDER_H
#define SHC_SEMA_HLSL_ORDER_H

#include "sema/hlsl/hlsl.h"

enum { LAST_LVALUE_BIT = 63 }; /* which stands for all later operands too */

typedef struct OrderedOperands {
    Node **items;
    uint32_t count;
    uint64_t lvalues;       /* a bit for each that is to be written: only its subscripts are evaluated */
    const Function *callee; /* which runs before the lvalues are written; or NULL */
} OrderedOperands;

/* Tells that the expression being analysed may write something. Until then, no order can show. */
void hlsl_note_write(Hlsl *hlsl);
/* Replaces the operands that must be evaluated now with temporaries that the prelude sets. */
void hlsl_order_operands(Hlsl *hlsl, OrderedOperands operands, Node **prelude);
/* The value to assign, in a temporary if it must be evaluated before the target's subscripts: `a[i++] = i`. */
Node *hlsl_value_before_target(Hlsl *hlsl, Node *target, Node *value, Node **prelude);

#endif
