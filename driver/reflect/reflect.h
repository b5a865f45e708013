/* What an application needs to know of a module. It is read from the words, so it cannot disagree with them. */
#ifndef SHC_DRIVER_REFLECT_REFLECT_H
#define SHC_DRIVER_REFLECT_REFLECT_H

#include "codegen/spirv/reader.h"
#include "driver/shc.h"

const shc_reflection *reflect_module(Context *context, const Binary *binary);
/* For each id, whether the module's code, a type or a constant names it. Names, decorations, interface lists and debug
   information do not count. */
const bool *reflect_used_ids(const Reader *reader);
void reflect_print_json(Text *out, const shc_reflection *reflection);
/* The stage of a module's first entry point. */
shc_stage reflect_first_stage(const Binary *binary);

#endif
