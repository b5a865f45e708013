/* What an application needs to know of a module. It is read from the words, so it cannot disagree with them. */
#ifndef SHC_DRIVER_REFLECT_REFLECT_H
#define SHC_DRIVER_REFLECT_REFLECT_H

#include "codegen/spirv/binary.h"
#include "driver/shc.h"

const shc_reflection *reflect_module(Context *context, const Binary *binary);
void reflect_print_json(Text *out, const shc_reflection *reflection);

#endif
