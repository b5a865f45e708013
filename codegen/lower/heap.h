/* Descriptor heaps (SPV_EXT_descriptor_heap): the views of a heap, and the accesses through them. */
#ifndef SHC_CODEGEN_LOWER_HEAP_H
#define SHC_CODEGEN_LOWER_HEAP_H

#include "codegen/lower/type.h"

bool is_heap_variable(const Qualifiers *qualifiers);
/* The heap that the variable is a view of. */
Id declare_heap(Lowering *lowering, const Symbol *symbol);
void heap_start_access(Lowering *lowering, const Node *node, Id variable, Access *access);
/* After each step of an access: goes from a buffer's descriptor into the buffer. */
void heap_follow(Lowering *lowering, const Node *node, Access *access);
Id heap_emit_chain(Lowering *lowering, const Access *access, const Id *indices);
Id buffer_descriptor_type(Lowering *lowering, const Qualifiers *qualifiers);
bool holds_descriptors(const Lowering *lowering, Id type);
Id descriptor_array_type(Lowering *lowering, const Type *type, Id element, TypeSetting setting);
Id descriptor_struct_type(Lowering *lowering, const Type *type, Words popped, TypeSetting setting);

#endif
