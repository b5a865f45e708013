/* What an initializer does for each kind of variable: gives a value, a specialization or an assignment. */
#include "sema/glsl/declarations/variables.h"
#include "sema/glsl/expressions/expressions.h"

static bool is_array(const Type *type)
{
    return type->kind == TYPE_ARRAY;
}

static bool has_specialized_size(const Type *type)
{
    return is_array(type) && type->extent->specialized;
}

static void read_null_initializer(Glsl *glsl, Draft *draft)
{
    Storage storage = draft->qualifiers.storage;
    glsl_require_extension(glsl, draft->at, ANY_OF(GL_EXT_null_initializer), "{}");
    if (draft_forbid(glsl, draft, storage > STORAGE_GLOBAL && storage != STORAGE_SHARED,
                     "only plain and shared variables take '{}'")) {
        draft->qualifiers = *qualifiers_temporary(&draft->qualifiers);
        return;
    }
    draft_forbid(glsl, draft, type_contains(draft->type, type_is_unsized), "'{}' cannot give an array its size");
    draft_forbid(glsl, draft, type_contains_opaque(draft->type), "an opaque type cannot be initialized");
    draft->qualifiers.flags |= QUAL_NULL_INITIALIZED;
}

Node *glsl_read_initializer(Glsl *glsl, const Expr *initializer, Draft *draft)
{
    if (initializer->kind == EXPR_BRACES && !initializer->arguments) {
        read_null_initializer(glsl, draft);
        return NULL;
    }
    Node *value = glsl_initializer_at(glsl, draft->at, initializer, draft->type);
    if (node_is_error(value))
        return value;

    if (is_array(draft->type) &&
        draft_forbid(glsl, draft, type_is_unsized(value->type), "its initializer is an unsized array"))
        return node_error(glsl->arena, value->at);
    const Type *given = value->type;
    for (const Type *type = draft->type; is_array(type) && is_array(given);
         type = type->element, given = given->element)
        if (type_is_unsized(type))
            *type->extent = (Extent){.size = given->extent->size, .specialized = given->extent->specialized};
    return value;
}

static bool takes_initializer(Glsl *glsl, Location at, const Symbol *symbol)
{
    Storage storage = symbol->qualifiers->storage;
    if (symbol->kind == SYMBOL_VARIABLE &&
        (storage <= STORAGE_CONST || (storage == STORAGE_UNIFORM && dialect_since(glsl->dialect, 120, NEVER))))
        return true;
    if (storage == STORAGE_SHARED)
        report_error(glsl->context, at, symbol->name->text, "a shared variable takes no initializer but '{}'");
    else
        report_error(glsl->context, at, symbol->name->text, "'%s' variables cannot be initialized",
                     storage_name(storage));
    return false;
}

/* After an error, a constant with no value would only cause more. */
static Node *demote(Symbol *symbol)
{
    if (symbol->qualifiers->storage == STORAGE_CONST)
        symbol->qualifiers = qualifiers_temporary(symbol->qualifiers);
    return NULL;
}

static Node *give_value(Glsl *glsl, Location at, Symbol *symbol, Node *value)
{
    bool is_uniform = symbol->qualifiers->storage == STORAGE_UNIFORM;
    value = build_folded(&glsl->sema, value);
    bool is_folded = value->kind == NODE_CONSTANT;
    if (glsl_forbid(glsl, !is_folded && (is_uniform || !qualifiers_constant(value->qualifiers)), at, symbol->name->text,
                    "its initializer must be a constant expression") ||
        glsl_forbid(glsl, !is_folded && layout_has(symbol->qualifiers, LAYOUT_CONSTANT_ID), at, symbol->name->text,
                    "the default of a specialization constant cannot depend on another"))
        return demote(symbol);
    if (is_folded) {
        symbol->value = value->values;
    } else {
        symbol->qualifiers = qualifiers_with_flags(glsl->arena, symbol->qualifiers, QUAL_SPEC_CONSTANT);
        symbol->specialized = value;
    }
    /* A debugger should see a local constant, though no code needs it. */
    if (is_folded && glsl->sema.settings->debug_info && !glsl_at_global_scope(glsl))
        return node_unary(glsl->arena, at, OP_DECLARE, type_void(), node_symbol(glsl->arena, at, symbol));
    return NULL;
}

static bool folds(Glsl *glsl, Node *value)
{
    return build_folded(&glsl->sema, value)->kind == NODE_CONSTANT;
}

/* For an initializer that is not a constant in the tree. A local const with one is only read-only, unless its version
   has no such variables and the value can be folded after all. */
static void allow_computed_value(Glsl *glsl, Location at, Symbol *symbol, Node *value)
{
    Storage storage = symbol->qualifiers->storage;
    if (layout_has(symbol->qualifiers, LAYOUT_CONSTANT_ID))
        return;
    if (glsl_at_global_scope(glsl)) {
        if (storage <= STORAGE_GLOBAL && glsl_is_es(glsl) && !folds(glsl, value))
            glsl_require_extension(glsl, at, ANY_OF(GL_EXT_shader_non_constant_global_initializers),
                                   "global initializer that is not constant");
    } else if (storage == STORAGE_CONST &&
               (dialect_since(glsl->dialect, 420, NEVER) ||
                glsl_enabled(glsl, at, ANY_OF(GL_ARB_shading_language_420pack)) || !folds(glsl, value))) {
        glsl_require(glsl, at, 420, NEVER, ANY_OF(GL_ARB_shading_language_420pack),
                     "const with a value that is not constant");
        symbol->qualifiers = qualifiers_with_storage(glsl->arena, symbol->qualifiers, STORAGE_READ_ONLY);
    }
}

Node *glsl_initialize(Glsl *glsl, Location at, Symbol *symbol, Node *value)
{
    if (!takes_initializer(glsl, at, symbol) || node_is_error(value) || type_is_error(symbol->type))
        return demote(symbol);
    if (glsl_forbid(glsl, type_innermost(symbol->type)->kind == TYPE_RAY_QUERY, at, symbol->name->text,
                    "only rayQueryInitializeEXT can initialize a ray query"))
        return demote(symbol);
    if (!dialect_since(glsl->dialect, 120, 300) && type_contains(symbol->type, is_array))
        glsl_require(glsl, at, 120, 300, ANY_OF(GL_3DL_array_objects), "array initializer");

    if (!qualifiers_constant(value->qualifiers))
        allow_computed_value(glsl, at, symbol, value);
    Storage storage = symbol->qualifiers->storage;
    Node *converted = glsl_convert(glsl, at, value, symbol->type);
    if (!converted) {
        report_error(glsl->context, at, "=", "cannot convert from '%s' to '%s'", sema_spell(&glsl->sema, value->type),
                     sema_spell(&glsl->sema, symbol->type));
        return demote(symbol);
    }
    if (storage == STORAGE_CONST || storage == STORAGE_UNIFORM)
        return give_value(glsl, at, symbol, converted);
    if (storage == STORAGE_READ_ONLY) {
        const Node *folded = build_folded(&glsl->sema, converted);
        symbol->value = folded->kind == NODE_CONSTANT ? folded->values : NULL;
    }
    glsl_forbid(glsl, !type_is_numeric(value->type) && type_contains(value->type, has_specialized_size), at, "=",
                "cannot copy an array whose size is a specialization constant");
    return build_assignment(&glsl->sema, at, OP_ASSIGN, node_symbol(glsl->arena, at, symbol), converted);
}
