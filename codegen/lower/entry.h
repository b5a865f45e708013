/* Entry points: their execution modes, their interfaces, and the functions that they reach. */
#ifndef SHC_CODEGEN_LOWER_ENTRY_H
#define SHC_CODEGEN_LOWER_ENTRY_H

#include "codegen/lower/state.h"

void lower_entry_modes(Lowering *lowering, const EntryPoint *entry, Id function);
/* EXT_mesh_shader if the shader asked for it, else NV_mesh_shader. */
void require_mesh_shading(Lowering *lowering);
/* For --emit-point-size. */
void lower_default_point_size(Lowering *lowering);
void lower_entry_point(Lowering *lowering, const EntryPoint *entry, const Callable *callable);

typedef VECTOR(const Function *) Functions;
/* The entry point's static call tree: its function and every function that it may call, each once. */
Functions reach_from_entry(Lowering *lowering, const EntryPoint *entry);

#endif
