/* Functions that are instructions, and the decorations and needs of ordinary ones. */
#include "sema/hlsl/spirv/attributes.h"

enum { GREATEST_OPCODE = 0xffff, OP_COOPERATIVE_MATRIX_LENGTH = 4460 };

static const Qualifiers *with_annotations(Hlsl *hlsl, const Qualifiers *qualifiers, const Attribute *attributes,
                                          bool decorations)
{
    const SpirvAnnotation *annotations = inline_annotations(hlsl, attributes, decorations, NULL);
    if (!annotations)
        return qualifiers;
    Qualifiers draft = *qualifiers;
    draft.decorations = annotations;
    return qualifiers_keep(hlsl->arena, &draft);
}

/* ext_instruction(opcode), or ext_instruction(number, "set") for an extended one. */
static void read_instruction(Hlsl *hlsl, const Attribute *attribute, Function *function)
{
    const Expr *set = attribute->arguments ? attribute->arguments->next : NULL;
    if (set && (set->kind != EXPR_LITERAL || set->literal.scalar != SCALAR_NONE || set->next)) {
        report_error(hlsl->context, attribute->at, attribute->name->text, "expected the name of an instruction set");
        return;
    }
    bool is_extended = set && set->literal.string[0];
    uint32_t opcode = 0;
    inline_number(hlsl, attribute, attribute->arguments, is_extended ? INT32_MAX : GREATEST_OPCODE, &opcode);
    function->spirv_opcode = (int32_t)opcode;
    if (is_extended)
        function->spirv_set = arena_string(hlsl->arena, set->literal.string, strlen(set->literal.string));
}

/* ext_type_def(N, opcode): a call of the function gives vk::ext_type<N> its operands. */
static void read_type_definition(Hlsl *hlsl, const Attribute *attribute, Function *function)
{
    uint32_t number = 0;
    uint32_t opcode = 0;
    if (!inline_number(hlsl, attribute, attribute->arguments, INT32_MAX, &number) ||
        !inline_number(hlsl, attribute, attribute->arguments->next, GREATEST_OPCODE, &opcode))
        return;
    function->spirv_opcode = (int32_t)opcode;
    TypeParameters *parameters = inline_numbered_type(hlsl, number);
    map_slot(hlsl->arena, &inline_state(hlsl)->type_makers, map_key(function))->pointer = parameters;
}

static void read_operand_form(Hlsl *hlsl, const Attribute *attributes, Parameter *parameter)
{
    Storage storage = parameter->qualifiers->storage;
    bool is_output = storage == STORAGE_PARAMETER_OUT || storage == STORAGE_PARAMETER_INOUT;
    uint64_t flags = inline_attribute_find(attributes, INLINE_LITERAL) ? QUAL_SPIRV_LITERAL : 0;
    if (!flags && (is_output || inline_attribute_find(attributes, INLINE_REFERENCE)))
        flags = QUAL_SPIRV_BY_REFERENCE;
    parameter->qualifiers = qualifiers_with_flags(hlsl->arena, parameter->qualifiers, flags);
}

void hlsl_spirv_declare_function(Hlsl *hlsl, const Decl *declaration, Function *function)
{
    inline_check_places(hlsl, declaration->attributes, PLACE_FUNCTION);
    const Attribute *instruction = inline_attribute_find(declaration->attributes, INLINE_INSTRUCTION);
    const Attribute *definition = inline_attribute_find(declaration->attributes, INLINE_TYPE_DEF);
    if (instruction)
        read_instruction(hlsl, instruction, function);
    else if (definition)
        read_type_definition(hlsl, definition, function);
    if (function->spirv_opcode < 0)
        return;
    function->result_qualifiers = with_annotations(hlsl, function->result_qualifiers, declaration->attributes, true);
    uint32_t index = 0;
    list_each (const Decl, syntax, declaration->parameters) {
        inline_check_places(hlsl, syntax->attributes, PLACE_PARAMETER);
        read_operand_form(hlsl, syntax->attributes, &function->parameters.items[index++]);
    }
}

/* Such an inout parameter asks for the argument itself, even where another parameter has it too. */
static bool is_aliased(const Qualifiers *parameter)
{
    enum { DECORATION_ALIASED = 20 };
    list_each (const SpirvAnnotation, decoration, parameter->decorations)
        if (decoration->form == SPIRV_LITERALS && decoration->number == DECORATION_ALIASED)
            return true;
    return false;
}

/* The decorations of an entry point and its parameters are those of the stage's inputs and outputs. */
void hlsl_spirv_define_function(Hlsl *hlsl, const Decl *declaration, Function *function, bool is_entry_point)
{
    function->result_qualifiers =
        with_annotations(hlsl, function->result_qualifiers, declaration->attributes, !is_entry_point);
    list_each (const Attribute, attribute, declaration->attributes) {
        SpirvAnnotation mode = {.form = SPIRV_LITERALS, .is_checked = true};
        if (inline_attribute_of(attribute) == INLINE_EXECUTION_MODE &&
            inline_number(hlsl, attribute, attribute->arguments, INT32_MAX, &mode.number))
            inline_request_mode(hlsl, function, mode);
    }
    uint32_t count = 0;
    list_each (const Decl, syntax, declaration->parameters) {
        inline_check_places(hlsl, syntax->attributes, PLACE_PARAMETER);
        count++;
    }
    if (is_entry_point || !count || count > function->parameters.count)
        return;
    Parameter *parameter = function->parameters.items + (function->parameters.count - count); /* after any `this` */
    list_each (const Decl, syntax, declaration->parameters) {
        parameter->qualifiers = with_annotations(hlsl, parameter->qualifiers, syntax->attributes, true);
        if (is_aliased(parameter->qualifiers))
            parameter->qualifiers = qualifiers_with_flags(hlsl->arena, parameter->qualifiers, QUAL_IN_PLACE);
        parameter++;
    }
}

static Node *complete_type(Hlsl *hlsl, Location at, const Function *maker, TypeParameters *type, Node **arguments)
{
    bool is_new = !type->spirv_opcode;
    for (uint32_t index = 0; is_new && index < maker->parameters.count; index++) {
        uint64_t flags = maker->parameters.items[index].qualifiers->flags;
        TypeOperand operand = {.type = arguments[index]->type};
        if (!(flags & QUAL_SPIRV_BY_REFERENCE) && operand.type->kind != TYPE_SPIRV) {
            Node *constant = node_copy(hlsl->arena, inline_literal(hlsl, maker->name->text, arguments[index]));
            constant->flags = flags & QUAL_SPIRV_LITERAL ? NODE_LITERAL : 0;
            operand = (TypeOperand){.constant = constant};
        }
        if (operand.type && inline_is_undefined(operand.type))
            return sema_error(&hlsl->sema, at, maker->name->text,
                              "an operand is a vk::ext_type that is not defined yet");
        vector_push(hlsl->arena, &type->spirv_operands, operand);
    }
    type->spirv_opcode = (uint32_t)maker->spirv_opcode;
    type->spirv_needs = maker->result_qualifiers->decorations;
    if (!inline_has_required_operands(type))
        return sema_error(&hlsl->sema, at, maker->name->text, "these are not the operands that the opcode takes");
    return node_sequence(hlsl->arena, at);
}

Node *hlsl_spirv_instruction(Hlsl *hlsl, Location at, Function *function, Node **arguments, uint32_t count)
{
    assert(function->spirv_opcode >= 0 && count == function->parameters.count);
    inline_note_use(hlsl, function->result_qualifiers->decorations);
    TypeParameters *type = map_get(&inline_state(hlsl)->type_makers, map_key(function)).pointer;
    if (type)
        return complete_type(hlsl, at, function, type, arguments);
    for (uint32_t index = 0; index < count; index++)
        if (function->parameters.items[index].qualifiers->flags & QUAL_SPIRV_LITERAL)
            arguments[index] = inline_literal(hlsl, function->name->text, arguments[index]);
    return build_call(&hlsl->sema, at, function, arguments, count);
}

Node *hlsl_spirv_matrix_length(Hlsl *hlsl, Location at, const Type *matrix)
{
    Name *name = name_of(hlsl->context, "OpCooperativeMatrixLengthKHR");
    Function *function = function_new(hlsl->context, at, name, type_scalar(SCALAR_UINT), TEMPORARY);
    function->spirv_opcode = OP_COOPERATIVE_MATRIX_LENGTH;
    Node *type_operand = node_list(hlsl->arena, at, OP_NONE, matrix, NULL, 0);
    return build_call(&hlsl->sema, at, function, &type_operand, 1);
}
