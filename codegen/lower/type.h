/* The SPIR-V types of the tree's types. One tree type has a SPIR-V type for each memory layout that it is used in. */
#ifndef SHC_CODEGEN_LOWER_TYPE_H
#define SHC_CODEGEN_LOWER_TYPE_H

#include "codegen/lower/state.h"

/* The context that a type is lowered in: what it inherits from its variable and from the blocks around it. */
typedef struct TypeSetting {
    const Qualifiers *qualifiers; /* of the variable or the member itself */
    uint64_t inherited;           /* the qualifier flags of the enclosing blocks */
    Packing packing;              /* PACKING_NONE where there is no explicit layout */
    MatrixLayout matrix;
    bool relaxed;
    bool is_last_in_buffer;
    Map *struct_types; /* where its structs are kept, if not with all the others */
    bool as_columns;   /* a matrix is to be an array even if SPIR-V has a type for it */
    bool in_heap;
    bool defers_referent; /* a buffer reference gets only its forward pointer, and its block is lowered later */
} TypeSetting;

Id lower_type_within(Lowering *lowering, const Type *type, TypeSetting setting);
Id lower_struct_type(Lowering *lowering, const Type *type, TypeSetting setting);
TypeSetting member_setting(const Type *type, uint32_t index, TypeSetting outer);
/* Whether the lowering of the block that a reference points at has begun. */
bool is_referent_followed(const Lowering *lowering, const Referent *referent);
LayoutRules setting_rules(const Lowering *lowering, TypeSetting setting);
/* A size, stride or offset as a literal; an error if it does not fit. */
uint32_t checked_size(Lowering *lowering, uint64_t size);
/* Whether SPIR-V has a matrix type for it. Any other matrix is an array of its columns. */
bool is_native_matrix(const Type *type);
/* Whether a numeric type is a matrix: an OpTypeMatrix, or an array of columns that stands for one. */
static inline bool is_matrix_type(const Builder *builder, Id type)
{
    return opcode_of(builder, type) == SpvOpTypeMatrix || opcode_of(builder, type) == SpvOpTypeArray;
}

/* Whether the type is an array that stands for a matrix and holds its rows, as a row-major block needs. */
bool is_transposed_type(const Lowering *lowering, Id type);
bool member_is_emitted(const Lowering *lowering, const Member *member);
uint32_t emitted_member_index(const Lowering *lowering, const Type *type, uint32_t index);
/* Records and recalls a member's offset, for the alignment of accesses through buffer references. For an array,
   member 0 holds the stride. */
void note_offset(Lowering *lowering, Id type, uint32_t member, uint32_t offset);
uint32_t noted_offset(const Lowering *lowering, Id type, uint32_t member);
/* The addressing model and capability of buffer references. */
void require_physical_storage(Builder *builder);

#endif
