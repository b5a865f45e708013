/* Which of GLSL's keywords and literals a shader may use. A gate is one condition on the version and the extensions:
   `double` is a keyword from GLSL 400 on or with GL_ARB_gpu_shader_fp64, and is otherwise reserved. */
#ifndef SHC_FRONTEND_PREPROCESS_GATE_H
#define SHC_FRONTEND_PREPROCESS_GATE_H

#include "frontend/preprocess/preprocessor.h"

typedef enum Gate {
#define GATE(id, ...) GATE_##id,
#include "frontend/preprocess/gates.def"
#undef GATE
    GATE_COUNT,
} Gate;

/* Behind a closed gate the word is an ordinary identifier; behind a reserved one it is an error. */
typedef enum GateState { GATE_IS_CLOSED, GATE_IS_RESERVED, GATE_IS_OPEN } GateState;

/* As of the text that was read last. */
GateState gate_state(const Preprocessor *preprocessor, Gate gate);
/* What would open it, such as "GLSL 400 or GL_ARB_gpu_shader5"; NULL if nothing would. */
const char *gate_requirement(const Preprocessor *preprocessor, Gate gate);

#endif
