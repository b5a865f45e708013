/* The SPIR-V enumerators, from whichever SPIRV-Headers are installed. A name in newer_names.txt that those lack is
   given a placeholder value, so that no code needs an #if; the extensions that use it are refused at #extension. */
#ifndef SHC_CODEGEN_SPIRV_SPIRV_H
#define SHC_CODEGEN_SPIRV_SPIRV_H

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

#include "codegen/spirv/placeholders.h"

typedef unsigned int Id;

#endif
