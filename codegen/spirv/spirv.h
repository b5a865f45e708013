/* The SPIR-V enumerators: those of the installed SPIRV-Headers, and as macros those of supplement.txt that they lack.
 */
#ifndef SHC_CODEGEN_SPIRV_SPIRV_H
#define SHC_CODEGEN_SPIRV_SPIRV_H

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

#include "codegen/spirv/newer_names.h"

typedef unsigned int Id;

#endif
