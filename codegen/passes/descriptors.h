/* Changes the type of an image's variable where that depends on more than its declaration. */
#ifndef SHC_CODEGEN_PASSES_DESCRIPTORS_H
#define SHC_CODEGEN_PASSES_DESCRIPTORS_H

#include "codegen/ir/ir.h"

/* Makes one variable of a texture and a sampler with vk::combinedImageSampler. Returns whether there were any; another
   round must then follow. */
bool pass_combine_samplers(Ir *ir);
/* To reflection a combined sampler is still a variable, which is used if its texture is. */
void pass_use_both_halves(const Ir *ir, bool *is_used);
/* Gives an image with no format the one that an atomic operation on it needs. */
void pass_format_atomic_images(Ir *ir);

#endif
