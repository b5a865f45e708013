/* Descriptor heaps (SPV_EXT_descriptor_heap): the views of a heap, and the accesses through them. */
#ifndef SHC_CODEGEN_LOWER_HEAP_H
#define SHC_CODEGEN_LOWER_HEAP_H

#include "codegen/lower/type.h"

bool is_heap_variable(const Qualifiers *qualifiers);
/* Declares, once, the untyped OpVariable of the heap that the source variable is a view of. */
Id declare_heap(Lowering *lowering, const Symbol *symbol);
void heap_start_access(Lowering *lowering, const Node *node, Id variable, Access *access);
/* Called after each step of an access. If the step reached a buffer's descriptor, as `buffers[i]` does in
   `buffers[i].count`, the chain goes on from a pointer into that buffer. */
void heap_follow(Lowering *lowering, const Node *node, Access *access);
Id heap_emit_chain(Lowering *lowering, const Access *access, const Id *indices);

/* The types of what a heap holds, whose offsets and strides depend on the device's descriptor sizes. */
Id buffer_descriptor_type(Lowering *lowering, const Qualifiers *qualifiers);
bool holds_descriptors(const Lowering *lowering, Id type);
Id descriptor_array_type(Lowering *lowering, const Type *type, Id element, TypeSetting setting);
Id descriptor_struct_type(Lowering *lowering, const Type *type, Words popped, TypeSetting setting);

#endif
