/* Instructions, types, decorations and execution modes that a shader spells by their numbers. */
#include "codegen/lower/inline_spirv.h"
#include "codegen/lower/access.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/variable.h"

/* Needs. */

static void require_stated_capability(Builder *builder, SpvCapability capability)
{
    require_capability(builder, capability);
    if (capability == SpvCapabilityPhysicalStorageBufferAddresses) {
        builder->addressing = SpvAddressingModelPhysicalStorageBuffer64;
        require_extension_before(builder, "SPV_KHR_physical_storage_buffer", SPIRV_1_5);
    }
}

static bool is_need(const SpirvAnnotation *annotation)
{
    return annotation->form == SPIRV_CAPABILITY || annotation->form == SPIRV_EXTENSION;
}

void require_stated(Lowering *lowering, const SpirvAnnotation *annotations)
{
    list_each (const SpirvAnnotation, annotation, annotations) {
        if (annotation->form == SPIRV_CAPABILITY)
            require_stated_capability(lowering->builder, annotation->number);
        else if (annotation->form == SPIRV_EXTENSION)
            require_extension(lowering->builder, annotation->operands[0]->values->string);
    }
}

static void require_extension_of(Builder *builder, GrammarNeeds needs)
{
    if (needs.extension)
        require_extension_before(builder, needs.extension, needs.version);
}

/* GLSL's extension leaves all of this to the shader. */
static void require_needs(Lowering *lowering, GrammarNeeds needs)
{
    Builder *builder = lowering->builder;
    if (!lowering_is_hlsl(lowering))
        return;
    for (uint32_t at = 0; at < needs.capability_count; at++)
        if (has_capability(builder, needs.capabilities[at]))
            return;
    if (needs.capability_count) {
        require_stated_capability(builder, needs.capabilities[0]);
        needs = grammar_enumerant_needs(KIND_Capability, needs.capabilities[0]);
    }
    require_extension_of(builder, needs);
}

void require_for_opcode(Lowering *lowering, uint32_t opcode)
{
    require_needs(lowering, grammar_opcode_needs(opcode));
}

void require_for_enumerant(Lowering *lowering, OperandKind kind, uint32_t value)
{
    require_needs(lowering, grammar_enumerant_needs(kind, value));
}

/* Decorations and modes. */

static void push_annotation_operands(Lowering *lowering, const SpirvAnnotation *annotation)
{
    for (uint32_t at = 0; at < annotation->operand_count; at++) {
        const Node *operand = annotation->operands[at];
        if (annotation->form != SPIRV_IDS)
            push_literal(lowering, operand);
        else if (operand->kind == NODE_SYMBOL && !qualifiers_constant(operand->qualifiers))
            push_operand(lowering, lower_symbol(lowering, operand->symbol));
        else
            push_operand(lowering, lower_value(lowering, operand));
    }
}

static uint32_t builtin_of(const SpirvAnnotation *annotation)
{
    bool is_builtin = annotation->form == SPIRV_LITERALS && annotation->number == SpvDecorationBuiltIn &&
                      annotation->operand_count == 1 && annotation->operands[0]->kind == NODE_CONSTANT;
    return is_builtin ? (uint32_t)annotation->operands[0]->values->natural : NO_SPIRV_BUILTIN;
}

uint32_t annotated_builtin(const Qualifiers *qualifiers)
{
    list_each (const SpirvAnnotation, annotation, qualifiers->decorations)
        if (builtin_of(annotation) != NO_SPIRV_BUILTIN)
            return builtin_of(annotation);
    return NO_SPIRV_BUILTIN;
}

static void add_decoration(Lowering *lowering, Decorated target, const SpirvAnnotation *decoration)
{
    static const SpvOp opcodes[][2] = {
        [SPIRV_LITERALS] = {SpvOpDecorate, SpvOpMemberDecorate},
        [SPIRV_IDS] = {SpvOpDecorateId, SpvOpMemberDecorate},
        [SPIRV_STRINGS] = {SpvOpDecorateString, SpvOpMemberDecorateString},
    };
    SpvOp opcode = opcodes[decoration->form][target.member >= 0];
    require_for_opcode(lowering, opcode);
    require_for_enumerant(lowering, KIND_Decoration, decoration->number);
    require_for_enumerant(lowering, KIND_BuiltIn, builtin_of(decoration));
    uint32_t start = operands_mark(lowering);
    push_operand(lowering, target.id);
    if (target.member >= 0)
        push_operand(lowering, target.member);
    push_operand(lowering, decoration->number);
    push_annotation_operands(lowering, decoration);
    Words operands = pop_operands(lowering, start);
    append_words(lowering->builder, SECTION_DECORATIONS, opcode, operands.items, operands.count);
}

void decorate_annotated(Lowering *lowering, Decorated target, const SpirvAnnotation *annotations)
{
    require_stated(lowering, annotations);
    list_each (const SpirvAnnotation, annotation, annotations)
        if (!is_need(annotation))
            add_decoration(lowering, target, annotation);
}

void state_annotated_modes(Lowering *lowering, Id entry_function, const SpirvAnnotation *modes)
{
    require_stated(lowering, modes);
    list_each (const SpirvAnnotation, mode, modes) {
        if (is_need(mode))
            continue;
        if (mode->is_checked && !grammar_enumerant_name(KIND_ExecutionMode, mode->number))
            report_error(lowering->context, lowering->entry->function->at, "spvexecutionmode",
                         "%u is not an execution mode that SPIR-V's headers know", mode->number);
        require_for_enumerant(lowering, KIND_ExecutionMode, mode->number);
        uint32_t start = operands_mark(lowering);
        push_operand(lowering, entry_function);
        push_operand(lowering, mode->number);
        push_annotation_operands(lowering, mode);
        Words operands = pop_operands(lowering, start);
        append_words(lowering->builder, SECTION_MODES,
                     mode->form == SPIRV_IDS ? SpvOpExecutionModeId : SpvOpExecutionMode, operands.items,
                     operands.count);
    }
}

/* Types. */

static void require_for_type(Lowering *lowering, SpvOp opcode, Words operands)
{
    require_for_opcode(lowering, opcode);
    if (!lowering_is_hlsl(lowering) || !operands.count)
        return;
    if (opcode == SpvOpTypePointer)
        require_for_enumerant(lowering, KIND_StorageClass, operands.items[0]);
    if ((opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat) && operands.items[0] == 64)
        require_capability(lowering->builder, opcode == SpvOpTypeInt ? SpvCapabilityInt64 : SpvCapabilityFloat64);
}

Id lower_inline_type(Lowering *lowering, const TypeParameters *parameters)
{
    if (!parameters->spirv_opcode && lowering_is_hlsl(lowering))
        report_fatal(lowering->context, lowering->builder->at, "",
                     "the type is only an operand, or a vk::ext_type whose vk::ext_type_def function is never called");
    require_stated(lowering, parameters->spirv_needs);
    uint32_t start = operands_mark(lowering);
    vector_each (at, &parameters->spirv_operands) {
        const TypeOperand *operand = &parameters->spirv_operands.items[at];
        if (operand->type)
            push_operand(lowering, lower_type(lowering, operand->type, TEMPORARY));
        else if (operand->constant->flags & NODE_LITERAL)
            push_literal(lowering, operand->constant);
        else
            push_operand(lowering, lower_value(lowering, operand->constant));
    }
    Words operands = pop_operands(lowering, start);
    require_for_type(lowering, parameters->spirv_opcode, operands);
    return intern_type(lowering->builder, parameters->spirv_opcode, operands.items, operands.count);
}

/* Instructions. */

static void push_argument(Lowering *lowering, const Node *argument, uint64_t flags)
{
    if (flags & QUAL_SPIRV_LITERAL) {
        push_literal(lowering, argument);
    } else if (flags & QUAL_SPIRV_BY_REFERENCE) {
        Access access;
        lower_access(lowering, argument, &access);
        push_operand(lowering, access_pointer(lowering, &access));
    } else if (argument->kind == NODE_LIST && argument->operation == OP_NONE) { /* stands for its type */
        push_operand(lowering, lower_node_type(lowering, argument));
    } else if (lowering_is_hlsl(lowering) && type_innermost(argument->type)->kind != TYPE_BLOCK &&
               (argument->type->kind == TYPE_STRUCT || argument->type->kind == TYPE_ARRAY)) {
        /* An aggregate from a buffer loses that layout. */
        Id value = lower_value(lowering, argument);
        push_operand(lowering, convert_layout(lowering, value, lower_type(lowering, argument->type, TEMPORARY)));
    } else {
        push_operand(lowering, lower_value(lowering, argument));
    }
}

static bool makes_constant(uint32_t opcode)
{
    _Static_assert(SpvOpConstantTrue < SpvOpConstantNull && SpvOpConstantNull < SpvOpSpecConstantOp,
                   "they are adjacent");
    return opcode >= SpvOpConstantTrue && opcode <= SpvOpSpecConstantOp;
}

static Id emit_core(Lowering *lowering, const Node *node, Id type, Words operands)
{
    Builder *builder = lowering->builder;
    uint32_t opcode = (uint32_t)node->function->spirv_opcode;
    bool has_result = node->type->kind != TYPE_VOID;
    if (lowering_is_hlsl(lowering) && grammar_opcode_name(opcode) && grammar_has_result_type(opcode) != has_result)
        report_fatal(lowering->context, node->at, node->function->name->text, "Op%s has %s result",
                     grammar_opcode_name(opcode), has_result ? "no" : "a");
    require_for_opcode(lowering, opcode);
    if (has_result && makes_constant(opcode))
        return intern_global(builder, opcode, type, operands.items, operands.count);
    if (has_result)
        return emit(builder, opcode, type, operands.items, operands.count);
    emit_effect(builder, opcode, operands.items, operands.count);
    return 0;
}

Id lower_spirv_instruction(Lowering *lowering, const Node *node)
{
    Builder *builder = lowering->builder;
    const Function *function = node->function;
    const SpirvAnnotation *annotations = function->result_qualifiers->decorations;
    require_stated(lowering, annotations);
    builder->has_inline_spirv = true;
    uint32_t start = operands_mark(lowering);
    vector_each (at, &node->list)
        push_argument(lowering, node->list.items[at],
                      at < function->parameters.count ? function->parameters.items[at].qualifiers->flags : 0);
    lower_set_location(lowering, node->at);
    Id type = lower_node_type(lowering, node);
    Words operands = pop_operands(lowering, start);
    Id result = 0;
    if (function->spirv_set && function->spirv_set[0])
        result = emit_extended(builder, type, import_set(builder, function->spirv_set), function->spirv_opcode,
                               operands.items, operands.count);
    else
        result = emit_core(lowering, node, type, operands);
    if (result && lowering_is_hlsl(lowering))
        decorate_annotated(lowering, (Decorated){result, -1}, annotations);
    return result;
}
