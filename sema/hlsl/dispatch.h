/* Sends a declaration to the code for its kind, and lets a trial analysis take its errors back. */
#ifndef SHC_SEMA_HLSL_DISPATCH_H
#define SHC_SEMA_HLSL_DISPATCH_H

#include "sema/hlsl/language/state.h"

/* Returns the OP_SEQUENCE of what a local declaration must run, or NULL. */
Node *hlsl_declare(Hlsl *hlsl, const Decl *declaration);
Attempt hlsl_attempt(Hlsl *hlsl);
/* Takes back what was reported since, and returns whether that held an error. */
bool hlsl_attempt_failed(Hlsl *hlsl, Attempt attempt);
/* Makes the errors since the attempt began outlast it, and any attempt around it. They are reported when the unit ends.
 */
void hlsl_keep_errors(Hlsl *hlsl, Attempt attempt);

#endif
