/* --auto-sampled-textures, for targets that have only combined samplers. */
#ifndef SHC_SEMA_PASSES_SAMPLED_TEXTURES_H
#define SHC_SEMA_PASSES_SAMPLED_TEXTURES_H

#include "sema/sema.h"

/* Turns each texture of a finished unit into a combined sampler, and removes the samplers. */
void sample_textures_automatically(Sema *sema);

#endif
