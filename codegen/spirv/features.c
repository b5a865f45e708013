/* What a module needs because of how it uses 8-bit and 16-bit types. Moving them between buffers takes only a storage
   capability; computing with them takes Int8, Int16 or Float16. */
#include "codegen/spirv/blocks.h"
#include "codegen/spirv/grammar.h"

typedef struct Deduction {
    Builder *builder;
    Contents computed;
    Contents converted; /* or only declared, which a storage capability permits too */
} Deduction;

/* The contents of a scalar, or of what holds only such scalars. Nothing for a struct, nor for the 8-bit and bfloat16
   components of a cooperative type, which have capabilities of their own. */
static Contents scalar_contents(const Builder *builder, Id type)
{
    Id scalar = scalar_type_of(builder, type);
    if (opcode_of(builder, scalar) == SpvOpTypeStruct)
        return 0;
    Id value =
        innermost_type_of(builder, opcode_of(builder, type) == SpvOpTypePointer ? part_type(builder, type, 0) : type);
    bool is_cooperative = is_cooperative_matrix_type(builder, value) || is_long_vector_type(builder, value);
    return contents_of(builder, scalar) & ~(is_cooperative ? HOLDS_OTHER_8_BITS | HOLDS_OTHER_16_BITS : 0);
}

static void note_transfer(Deduction *deduction, Id pointer)
{
    const Builder *builder = deduction->builder;
    if (opcode_of(builder, type_of(builder, pointer)) != SpvOpTypePointer)
        return;
    Id type = part_type(builder, type_of(builder, pointer), 0);
    SpvStorageClass storage = storage_class_of(builder, pointer);
    bool in_buffer = storage == SpvStorageClassPhysicalStorageBuffer || storage == SpvStorageClassUniform ||
                     storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPushConstant;
    bool in_interface = storage == SpvStorageClassInput || storage == SpvStorageClassOutput;
    if (opcode_of(builder, scalar_type_of(builder, type)) == SpvOpTypeStruct)
        deduction->computed |= contents_of(builder, type);
    else if (!in_buffer && (scalar_contents(builder, type) & HOLDS_8_BITS))
        deduction->computed |= HOLDS_INT8; /* glslang asks for it for 8-bit floats too */
    else if (!in_buffer && !in_interface)
        deduction->computed |= scalar_contents(builder, type);
}

/* Before SPIR-V 1.3, these functions took narrow types only with AMD's extensions. */
static void note_extended(Builder *builder, uint32_t number, Contents contents)
{
    if (builder->version >= SPIRV_1_3)
        return;
    if ((number == GLSLstd450Frexp || number == GLSLstd450FrexpStruct) && (contents & HOLDS_INT16))
        require_extension(builder, "SPV_AMD_gpu_shader_int16");
    if (number >= GLSLstd450InterpolateAtCentroid && number <= GLSLstd450InterpolateAtOffset &&
        (contents & HOLDS_FLOAT16))
        require_extension(builder, "SPV_AMD_gpu_shader_half_float");
}

static void note_type(Deduction *deduction, const uint32_t *instruction, Id type)
{
    Builder *builder = deduction->builder;
    bool is_pointer = opcode_of(builder, type) == SpvOpTypePointer;
    switch (instruction[0] & SpvOpCodeMask) {
    case SpvOpCopyObject:
        break;
    case SpvOpFConvert:
    case SpvOpSConvert:
    case SpvOpUConvert:
        deduction->converted |= contents_of(builder, type);
        break;
    case SpvOpExtInst:
        if (instruction[3] == builder->position.set)
            break;
        note_extended(builder, instruction[4], contents_of(builder, is_pointer ? part_type(builder, type, 0) : type));
        deduction->computed |= scalar_contents(builder, type);
        break;
    case SpvOpAccessChain:
        deduction->computed |= is_pointer ? 0 : contents_of(builder, type);
        break;
    default:
        deduction->computed |= scalar_contents(builder, type);
    }
}

static void note_instruction(Deduction *deduction, const uint32_t *instruction)
{
    const Builder *builder = deduction->builder;
    SpvOp opcode = instruction[0] & SpvOpCodeMask;
    if (opcode == SpvOpLoad || opcode == SpvOpStore) {
        note_transfer(deduction, instruction[opcode == SpvOpLoad ? 3 : 1]);
        return;
    }
    if (opcode == SpvOpSwitch) {
        note_type(deduction, instruction, type_of(builder, instruction[1]));
        return;
    }
    OperandWalk walk;
    Operand operand;
    grammar_walk(&walk, instruction, 1);
    while (grammar_next_operand(&walk, &operand)) {
        Id id = instruction[operand.offset];
        if (operand.class_ == OPERAND_RESULT_TYPE)
            note_type(deduction, instruction, id);
        else if (operand.class_ == OPERAND_ID && id < builder->ids.count && type_of(builder, id))
            note_type(deduction, instruction, type_of(builder, id));
    }
}

static void note_instructions(Deduction *deduction, const Words *words)
{
    for (uint32_t at = 0; at < words->count; at += words->items[at] >> SpvWordCountShift)
        note_instruction(deduction, words->items + at);
}

static bool has_any_capability(const Builder *builder, const uint32_t *capabilities, uint32_t count)
{
    for (uint32_t at = 0; at < count; at++)
        if (has_capability(builder, capabilities[at]))
            return true;
    return false;
}

static Contents storable_contents(const Builder *builder)
{
    Contents contents = 0;
    if (has_any_capability(builder, WORDS(SpvCapabilityStorageInputOutput16, SpvCapabilityStoragePushConstant16,
                                          SpvCapabilityStorageUniformBufferBlock16, SpvCapabilityStorageUniform16)))
        contents |= HOLDS_16_BITS;
    if (has_any_capability(builder,
                           WORDS(SpvCapabilityStoragePushConstant8, SpvCapabilityUniformAndStorageBuffer8BitAccess,
                                 SpvCapabilityStorageBuffer8BitAccess)))
        contents |= HOLDS_8_BITS;
    return contents;
}

/* No variable is declared in physical storage, so its pointer types say what is stored there. */
static void note_globals(Deduction *deduction)
{
    Builder *builder = deduction->builder;
    Contents stored = 0;
    const Words *globals = &builder->sections[SECTION_GLOBALS];
    for (uint32_t at = 0; at < globals->count; at += globals->items[at] >> SpvWordCountShift) {
        const uint32_t *words = globals->items + at;
        if ((words[0] & SpvOpCodeMask) == SpvOpTypePointer && words[2] == SpvStorageClassPhysicalStorageBuffer)
            stored |= contents_of(builder, words[3]);
        if ((words[0] & SpvOpCodeMask) == SpvOpTypeInt || (words[0] & SpvOpCodeMask) == SpvOpTypeFloat)
            deduction->converted |= contents_of(builder, words[1]);
        if ((words[0] & SpvOpCodeMask) == SpvOpConstant || (words[0] & SpvOpCodeMask) == SpvOpConstantNull)
            deduction->computed |= contents_of(builder, words[1]);
    }
    if (stored & HOLDS_INT8) {
        require_extension_before(builder, "SPV_KHR_8bit_storage", SPIRV_1_5);
        require_capability(builder, SpvCapabilityStorageBuffer8BitAccess);
    }
    if (stored & HOLDS_16_BITS) {
        require_extension_before(builder, "SPV_KHR_16bit_storage", SPIRV_1_3);
        require_capability(builder, SpvCapabilityStorageBuffer16BitAccess);
    }
}

void builder_deduce_features(Builder *builder)
{
    if (!builder->has_narrow_types)
        return;
    Deduction deduction = {.builder = builder};
    note_instructions(&deduction, &builder->code);
    vector_each (at, &builder->routines)
        note_instructions(&deduction, &builder->routines.items[at]->variables);
    /* glslang asks for Float16 wherever a function works on bfloat16. */
    deduction.computed |= deduction.computed & HOLDS_OTHER_16_BITS ? HOLDS_FLOAT16 : 0;
    deduction.converted |= deduction.converted & HOLDS_OTHER_16_BITS ? HOLDS_FLOAT16 : 0;
    note_globals(&deduction);
    require_arithmetic(builder, deduction.computed | (deduction.converted & ~storable_contents(builder)));
}
