/* GL_EXT_spirv_intrinsics: the qualifiers and the type that name SPIR-V's own numbers. */
#include "sema/glsl/declarations/qualifiers.h"
#include "sema/glsl/declarations/types.h"
#include "sema/glsl/expressions/expressions.h"

static bool is_literal_of(const Expr *expression, Scalar scalar)
{
    return expression && expression->kind == EXPR_LITERAL && expression->literal.scalar == scalar;
}

static uint32_t read_number(Glsl *glsl, Location at, const Expr *expression)
{
    if (glsl_forbid(glsl, !is_literal_of(expression, SCALAR_INT), at, "", "an integer literal is needed here"))
        return 0;
    return (uint32_t)expression->literal.natural;
}

static const char *read_string(Glsl *glsl, Location at, const Expr *expression)
{
    if (glsl_forbid(glsl, !is_literal_of(expression, SCALAR_NONE), at, "", "a string is needed here"))
        return "";
    return arena_string(glsl->arena, expression->literal.string, strlen(expression->literal.string));
}

/* Takes `extensions = [...]` or `capabilities = [...]`; false for any other operand. */
static bool read_requirement(Glsl *glsl, const Attribute *operand)
{
    Unit *unit = glsl->sema.unit;
    bool is_extensions = name_is(operand->name, "extensions");
    if (!is_extensions && !name_is(operand->name, "capabilities"))
        return false;
    if (glsl_forbid(glsl, !operand->arguments || operand->arguments->kind != EXPR_BRACES, operand->at,
                    operand->name->text, "takes a [list]"))
        return true;
    list_each (const Expr, item, operand->arguments->arguments) {
        if (is_extensions) {
            const char *extension = read_string(glsl, item->at, item);
            vector_push(glsl->arena, &unit->spirv_extensions, extension);
        } else {
            uint32_t capability = read_number(glsl, item->at, item);
            vector_push(glsl->arena, &unit->spirv_capabilities, capability);
        }
    }
    return true;
}

/* The operands after the requirements, which it takes. */
static const Attribute *skip_requirements(Glsl *glsl, const Attribute *operand)
{
    while (operand && read_requirement(glsl, operand))
        operand = operand->next;
    return operand;
}

static bool is_bare_value(Glsl *glsl, const Attribute *operand)
{
    return !glsl_forbid(glsl, operand->name || !operand->arguments, operand->at,
                        operand->name ? operand->name->text : "", "a value is needed here");
}

static Node *read_operand(Glsl *glsl, const Attribute *operand, SpirvOperandForm form)
{
    if (!is_bare_value(glsl, operand))
        return NULL;
    if (form == SPIRV_STRINGS) {
        Constant *value = arena_new(glsl->arena, Constant);
        value->string = read_string(glsl, operand->at, operand->arguments);
        return node_constant(glsl->arena, operand->at, type_bare(TYPE_STRING), value);
    }
    Node *node = glsl_expression(glsl, operand->arguments);
    bool fits = node->kind == NODE_CONSTANT ? node->type->kind == TYPE_SCALAR || form == SPIRV_IDS
                                            : form == SPIRV_IDS && node->kind == NODE_SYMBOL;
    if (node_is_error(node) ||
        glsl_forbid(glsl, !fits, operand->at, "",
                    form == SPIRV_IDS ? "a constant or a variable is needed here" : "a constant scalar is needed here"))
        return NULL;
    return node;
}

static bool comes_before(const SpirvAnnotation *left, const SpirvAnnotation *right)
{
    return left->form != right->form ? left->form < right->form : left->number < right->number;
}

static void add_annotation(Glsl *glsl, const QualifierSyntax *syntax, SpirvOperandForm form, SpirvAnnotation **list)
{
    bool is_mode = list == &glsl->entry->modes.spirv;
    const Attribute *first = skip_requirements(glsl, syntax->arguments);
    if (glsl_forbid(glsl, !first, syntax->at, syntax->spelling->text, "needs a number") || !is_bare_value(glsl, first))
        return;
    Nodes operands = {0};
    list_each (const Attribute, operand, first->next) {
        Node *node = read_operand(glsl, operand, form);
        if (node)
            vector_push(glsl->arena, &operands, node);
    }
    SpirvAnnotation *annotation = arena_new(glsl->arena, SpirvAnnotation);
    *annotation =
        (SpirvAnnotation){NULL, form, read_number(glsl, first->at, first->arguments), operands.count, operands.items};
    while (*list && comes_before(*list, annotation))
        list = &(*list)->next;
    if (glsl_forbid(glsl, *list && !comes_before(annotation, *list) && !is_mode, syntax->at, syntax->spelling->text,
                    "repeats a decoration"))
        return;
    annotation->next = *list;
    *list = annotation;
}

_Static_assert(WORD_SPIRV_DECORATE_ID - WORD_SPIRV_DECORATE == SPIRV_IDS - SPIRV_LITERALS &&
                   WORD_SPIRV_DECORATE_STRING - WORD_SPIRV_DECORATE == SPIRV_STRINGS - SPIRV_LITERALS,
               "the spirv_decorate words are in SpirvOperandForm's order");

void glsl_read_spirv_qualifier(Glsl *glsl, const QualifierSyntax *syntax, Written *written)
{
    QualifierWord word = syntax->word;
    if (word == WORD_SPIRV_INSTRUCTION) {
        written->instruction = syntax;
    } else if (word == WORD_SPIRV_STORAGE_CLASS) {
        const Attribute *number = skip_requirements(glsl, syntax->arguments);
        written->qualifiers.spirv_storage_class = read_number(glsl, syntax->at, number ? number->arguments : NULL);
    } else if (word == WORD_SPIRV_EXECUTION_MODE || word == WORD_SPIRV_EXECUTION_MODE_ID) {
        add_annotation(glsl, syntax, word == WORD_SPIRV_EXECUTION_MODE ? SPIRV_LITERALS : SPIRV_IDS,
                       &glsl->entry->modes.spirv);
    } else {
        add_annotation(glsl, syntax, SPIRV_LITERALS + (word - WORD_SPIRV_DECORATE), &written->decorations);
        written->qualifiers.decorations = written->decorations;
    }
}

/* Takes the requirements, `set = "..."` and `id = N`, and returns the operands after them. */
static const Attribute *read_instruction(Glsl *glsl, Location at, const Attribute *operand, const char **set,
                                         uint32_t *opcode)
{
    bool has_id = false;
    for (; operand && operand->name; operand = operand->next) {
        if (name_is(operand->name, "set")) {
            *set = read_string(glsl, operand->at, operand->arguments);
        } else if (name_is(operand->name, "id")) {
            *opcode = read_number(glsl, operand->at, operand->arguments);
            has_id = true;
        } else if (!read_requirement(glsl, operand)) {
            report_error(glsl->context, operand->at, operand->name->text, "is not extensions, capabilities, set or id");
        }
    }
    glsl_forbid(glsl, !has_id, at, "id", "the instruction's number is missing");
    glsl_forbid(glsl, *opcode > UINT16_MAX, at, "id", "an instruction's number must fit in 16 bits");
    return operand;
}

void glsl_apply_spirv_instruction(Glsl *glsl, const QualifierSyntax *syntax, Function *function)
{
    uint32_t opcode = 0;
    const Attribute *rest = read_instruction(glsl, syntax->at, syntax->arguments, &function->spirv_set, &opcode);
    glsl_forbid(glsl, rest, syntax->at, "spirv_instruction", "takes only named operands");
    function->spirv_opcode = (int32_t)opcode;
}

const Type *glsl_spirv_type(Glsl *glsl, const TypeSyntax *syntax)
{
    TypeParameters *parameters = arena_new(glsl->arena, TypeParameters);
    list_each (
        const Attribute, operand,
        read_instruction(glsl, syntax->at, syntax->operands, &parameters->spirv_set, &parameters->spirv_opcode)) {
        TypeOperand added = {0};
        if (operand->type)
            added.type = glsl_type(glsl, operand->type);
        else if (is_literal_of(operand->arguments, SCALAR_NONE))
            added.constant = read_operand(glsl, operand, SPIRV_STRINGS);
        else
            added.constant = read_operand(glsl, operand, SPIRV_IDS);
        if (added.type ? type_is_error(added.type) : !added.constant)
            return type_error();
        vector_push(glsl->arena, &parameters->spirv_operands, added);
    }
    Type *type = arena_clone(glsl->arena, type_bare(TYPE_SPIRV));
    type->parameters = parameters;
    return type;
}
