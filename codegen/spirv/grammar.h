/* SPIR-V's instructions and operand kinds, generated at build time from the JSON grammar of SPIRV-Headers. */
#ifndef SHC_CODEGEN_SPIRV_GRAMMAR_H
#define SHC_CODEGEN_SPIRV_GRAMMAR_H

#include "codegen/spirv/kinds.h" /* OperandKind: KIND_IdRef, KIND_StorageClass ..., named as in the grammar */
#include "codegen/spirv/spirv.h"
#include "support/attributes.h"

typedef enum OperandClass {
    OPERAND_RESULT_TYPE,
    OPERAND_RESULT,
    OPERAND_ID, /* scopes and memory semantics too */
    OPERAND_LITERAL,
    OPERAND_TYPED_LITERAL, /* a constant's value: the rest of the instruction */
    OPERAND_STRING,
    OPERAND_ENUM,
    OPERAND_MASK,
} OperandClass;

_Static_assert(OPERAND_RESULT_TYPE == 0 && OPERAND_RESULT == 1 && OPERAND_ID == 2 && OPERAND_MASK == OPERAND_ENUM + 1 &&
                   OPERAND_STRING < OPERAND_ENUM,
               "users compare classes: ids come first, the result's before the others, and enumerants last");

typedef struct Operand {
    OperandKind kind;
    OperandClass class_;
    uint32_t offset; /* in words, from the instruction's first */
    uint32_t length;
    bool is_surplus; /* the grammar describes no more operands, so this one counts as a literal */
} Operand;

/* Walks the operands of one instruction. The fields are the walk's own. */
typedef struct OperandWalk {
    const uint32_t *words;
    uint32_t offset;
    uint32_t case_words;
    uint32_t depth;
    uint16_t pending[48];
} OperandWalk;

/* `case_words` is the width of an OpSwitch's literals, 1 or 2; it is ignored for other instructions. */
void grammar_walk(OperandWalk *walk, const uint32_t *instruction, uint32_t case_words);
bool grammar_next_operand(OperandWalk *walk, Operand *operand);
/* After the last operand: whether the grammar requires another. */
bool grammar_lacks_operand(const OperandWalk *walk);

/* What enables an instruction or an enumerant. All zeros for one that needs nothing, or that the grammar lacks. */
typedef struct GrammarNeeds {
    const uint16_t *capabilities; /* any one will do; the most standard is first. For a capability, those it implies. */
    uint32_t capability_count;
    const char *extension; /* or NULL */
    uint32_t version;      /* from which on the extension is needless */
} GrammarNeeds;

GrammarNeeds grammar_opcode_needs(uint32_t opcode);
GrammarNeeds grammar_enumerant_needs(OperandKind kind, uint32_t value);

/* Which word of the instruction is its result; 0 if it has none. */
uint32_t grammar_result_offset(uint32_t opcode);
bool grammar_has_result(uint32_t opcode);
bool grammar_has_result_type(uint32_t opcode);
/* Each gives NULL for what the grammar lacks. Opcode names come without their "Op". */
const char *grammar_opcode_name(uint32_t opcode);
const char *grammar_enumerant_name(OperandKind kind, uint32_t value);
const char *grammar_extended_name(const char *set, uint32_t number);
const char *grammar_kind_name(OperandKind kind);

/* Whether a word of a literal string has its terminator. The validator lets anything follow that. */
static inline bool grammar_ends_string(uint32_t word)
{
    return (word - 0x01010101) & ~word & 0x80808080;
}

#endif
