/* Variables that are built-ins of SPIR-V, or that state their storage class. */
#include "sema/hlsl/spirv/attributes.h"

enum { DECORATION_BUILTIN = 11 };
enum { CLASS_UNIFORM_CONSTANT = 0, CLASS_INPUT = 1, CLASS_OUTPUT = 3, CLASS_FUNCTION = 7 };

bool hlsl_spirv_is_builtin(const Qualifiers *qualifiers)
{
    list_each (const SpirvAnnotation, decoration, qualifiers->decorations)
        if (decoration->form == SPIRV_LITERALS && decoration->number == DECORATION_BUILTIN)
            return true;
    return false;
}

/* It is in the module only if it is used, so a header may declare the built-ins of every stage. */
static void declare(Hlsl *hlsl, const Declarator *declarator, const Type *type, const Qualifiers *draft)
{
    if (declarator->initializer)
        report_error(hlsl->context, declarator->at, declarator->name->text, "such a variable takes no initializer");
    Name *name = hlsl->sema.function ? declarator->name : hlsl_scoped_name(hlsl, declarator->name);
    Symbol *symbol =
        symbol_new(hlsl->context, SYMBOL_VARIABLE, declarator->at, name, type, qualifiers_keep(hlsl->arena, draft));
    hlsl_bind(hlsl, declarator->at, declarator->name, symbol);
}

static const char *builtin_problem(Hlsl *hlsl, const HlslDeclared *declared, Storage storage, uint32_t builtin)
{
    if (storage == STORAGE_INPUT && !(declared->is_static && declared->is_const))
        return "a built-in input must be static const";
    if (storage == STORAGE_OUTPUT && (!declared->is_static || declared->is_const))
        return "a built-in output must be static, and not const";
    MapValue *earlier = map_slot(hlsl->arena, &inline_state(hlsl)->builtins, (uint64_t)builtin + 1);
    if (earlier->number && earlier->number != storage)
        return "this built-in is declared both as an input and as an output";
    earlier->number = storage;
    return NULL;
}

static void declare_builtin(Hlsl *hlsl, const Declarator *declarator, const HlslDeclared *declared,
                            const Attribute *attribute, Storage storage)
{
    Qualifiers draft = declared->qualifiers;
    draft.storage = storage;
    uint32_t builtin = 0;
    inline_number(hlsl, attribute, attribute->arguments, INT32_MAX, &builtin);
    const char *problem = builtin_problem(hlsl, declared, storage, builtin);
    if (problem)
        report_error(hlsl->context, declarator->at, declarator->name->text, "%s", problem);
    bool is_whole_number = !scalar_is_float(type_innermost(declared->type)->scalar);
    if (storage == STORAGE_INPUT && is_whole_number && hlsl->sema.unit->dialect.stage == STAGE_FRAGMENT)
        draft.flags |= QUAL_FLAT;
    Node *operand = node_uint(hlsl->arena, attribute->at, builtin);
    SpirvAnnotation decoration = {.next = (SpirvAnnotation *)draft.decorations,
                                  .form = SPIRV_LITERALS,
                                  .number = DECORATION_BUILTIN,
                                  .operand_count = 1,
                                  .operands = arena_duplicate(hlsl->arena, (const void *)&operand, sizeof(Node *))};
    draft.decorations = arena_clone(hlsl->arena, &decoration);
    declare(hlsl, declarator, declared->type, &draft);
}

/* A resource is in UniformConstant anyway, and needs its binding; a local is in Function anyway. */
static bool declare_in_class(Hlsl *hlsl, const Declarator *declarator, const HlslDeclared *declared,
                             const Attribute *attribute)
{
    Qualifiers draft = declared->qualifiers;
    if (!inline_number(hlsl, attribute, attribute->arguments, INT32_MAX, &draft.spirv_storage_class))
        return false;
    bool is_local = hlsl->sema.function && !declared->is_static;
    bool is_supplied = !hlsl->sema.function && !declared->is_static;
    bool is_handle =
        type_is_opaque(type_innermost(declared->type)) || type_innermost(declared->type)->kind == TYPE_SPIRV;
    if ((is_local && draft.spirv_storage_class == CLASS_FUNCTION) ||
        (is_supplied && is_handle && draft.spirv_storage_class == CLASS_UNIFORM_CONSTANT))
        return false;
    draft.storage = STORAGE_SPIRV;
    if (draft.spirv_storage_class == CLASS_INPUT || draft.spirv_storage_class == CLASS_OUTPUT)
        draft.storage = draft.spirv_storage_class == CLASS_INPUT ? STORAGE_INPUT : STORAGE_OUTPUT;
    declare(hlsl, declarator, declared->type, &draft);
    return true;
}

bool hlsl_spirv_variable(Hlsl *hlsl, const Declarator *declarator, const HlslDeclared *annotated,
                         const Attribute *attributes)
{
    inline_check_places(hlsl, attributes, PLACE_VARIABLE);
    const Attribute *input = inline_attribute_find(attributes, INLINE_BUILTIN_INPUT);
    const Attribute *output = inline_attribute_find(attributes, INLINE_BUILTIN_OUTPUT);
    if (input && output)
        report_error(hlsl->context, declarator->at, declarator->name->text,
                     "a built-in cannot be both an input and an output");
    if (input || output) {
        declare_builtin(hlsl, declarator, annotated, input ? input : output, input ? STORAGE_INPUT : STORAGE_OUTPUT);
        return true;
    }
    const Attribute *storage_class = inline_attribute_find(attributes, INLINE_STORAGE_CLASS);
    return storage_class && declare_in_class(hlsl, declarator, annotated, storage_class);
}
