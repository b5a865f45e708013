/* --invert-y for GLSL: the position leaves the shader with its y negated. */
#ifndef SHC_SEMA_PASSES_INVERT_Y_H
#define SHC_SEMA_PASSES_INVERT_Y_H

#include "ast/unit.h"

/* The unit must have no errors. */
void invert_position_y(Context *context, Unit *unit);

#endif
