/* Declarations of variables and parameters, and the dispatch of every other kind of declaration. */
#include "sema/glsl/declarations/layout.h"
#include "sema/glsl/declarations/qualifiers.h"
#include "sema/glsl/declarations/relaxed.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/declarations/types.h"
#include "sema/glsl/declarations/variables.h"
#include "sema/glsl/expressions/call.h"

/* Few names have even one, and strchr is much the faster on so short a text. */
static bool has_double_underscore(const Name *name)
{
    const char *first = strchr(name->text, '_');
    return first && strstr(first, "__");
}

void glsl_check_name(Glsl *glsl, Location at, const Name *name)
{
    bool is_prefixed = name_is_reserved(name);
    if ((!is_prefixed && !has_double_underscore(name)) || glsl_enabled(glsl, at, ANY_OF(GL_EXT_spirv_intrinsics)))
        return;
    if (is_prefixed)
        report_error(glsl->context, at, name->text, "names that begin with \"gl_\" are reserved");
    else
        (glsl_is_es(glsl) && glsl->dialect->version < 300 ? report_error : report_warning)(
            glsl->context, at, name->text, "names that contain \"__\" are reserved");
}

bool glsl_name_is_taken(Glsl *glsl, const Name *name)
{
    if (scope_find_here(&glsl->sema, name))
        return true;
    return dialect_since(glsl->dialect, NEVER, 300) && glsl_at_global_scope(glsl) &&
           glsl_names_builtin_function(glsl, name);
}

void glsl_add_linkage(Glsl *glsl, Symbol *symbol)
{
    sema_add_linker_object(&glsl->sema, symbol);
    glsl_track_vertex_array(glsl, symbol);
}

void glsl_keep_global(Glsl *glsl, Symbol *symbol)
{
    const Binding *binding = symbol->name->binding;
    const Function *user = glsl->sema.function;
    if (symbol->qualifiers->storage == STORAGE_TEMPORARY && binding && binding->symbol == symbol &&
        binding->depth == GLOBAL_DEPTH && user && !name_is(user->name, "main"))
        symbol->qualifiers = qualifiers_with_storage(glsl->arena, symbol->qualifiers, STORAGE_GLOBAL);
}

Symbol *glsl_bind_variable(Glsl *glsl, const Draft *draft)
{
    if (draft_forbid(glsl, draft, glsl_name_is_taken(glsl, draft->name), "redefinition")) {
        const Symbol *earlier = scope_find_here(&glsl->sema, draft->name);
        if (earlier && earlier->at != NO_LOCATION)
            report_note(glsl->context, earlier->at, "first declared here");
        return NULL;
    }
    Symbol *symbol = symbol_new(glsl->context, SYMBOL_VARIABLE, draft->at, draft->name, draft->type,
                                qualifiers_keep(glsl->arena, &draft->qualifiers));
    scope_bind(&glsl->sema, draft->name, symbol);
    if (glsl_at_global_scope(glsl)) {
        glsl_add_linkage(glsl, symbol);
        glsl_fit_vertex_array(glsl, draft->at, symbol);
    } else if (type_is_unsized(symbol->type)) {
        vector_push(glsl->arena, &glsl->sema.unit->implied_extents, symbol->type->extent);
    }
    return symbol;
}

void glsl_requalify(Glsl *glsl, Symbol *symbol, const Qualifiers *qualifiers)
{
    symbol->qualifiers = qualifiers_keep(glsl->arena, qualifiers);
    if (symbol->kind == SYMBOL_MEMBER)
        symbol->container->type->record->members.items[symbol->member_index].qualifiers = symbol->qualifiers;
}

void glsl_redeclare_array(Glsl *glsl, Symbol *symbol, const Draft *draft)
{
    assert(draft->type->kind == TYPE_ARRAY);
    const Type *type = symbol->type;
    if (draft_forbid(glsl, draft, symbol->kind == SYMBOL_MEMBER && !symbol->is_builtin,
                     "a block's member cannot be redeclared") ||
        draft_forbid(glsl, draft, type->kind != TYPE_ARRAY, "was not declared as an array") ||
        draft_forbid(glsl, draft, !type_equal(type->element, draft->type->element),
                     "was declared with another element type"))
        return;
    const Extent *extent = draft->type->extent;
    if (type->extent->size) {
        bool is_restated = type->extent->size == extent->size && storage_is_varying(symbol->qualifiers->storage) &&
                           !stage_is(glsl->stage, IN_VERT | IN_TESE);
        draft_forbid(glsl, draft, !is_restated, "already has a size");
        return;
    }
    glsl_check_builtin_size(glsl, draft->at, draft->name, extent->size);
    draft_forbid(glsl, draft, extent->size && extent->size < type->extent->implicit_size,
                 "has been indexed beyond this size");
    type->extent->size = extent->size;
    type->extent->specialized = extent->specialized;
    glsl_fit_vertex_array(glsl, draft->at, symbol);
}

/* The type and qualifiers that all the declarators of a declaration share. */
static const Type *read_full_type(Glsl *glsl, const TypeSyntax *syntax, Written *written)
{
    Qualifiers *qualifiers = &written->qualifiers;
    glsl_read_qualifiers(glsl, syntax->qualifiers, written);
    const Type *type = glsl_type(glsl, syntax);
    if (syntax->arrays)
        glsl_require(glsl, syntax->at, 120, 300, ANY_OF(GL_3DL_array_objects), "array type");
    if (syntax->qualifiers) {
        Location at = syntax->qualifiers->at;
        glsl_settle_storage(glsl, at, qualifiers);
        glsl_check_invariant(glsl, at, qualifiers);
        if (glsl_at_global_scope(glsl))
            glsl_check_global(glsl, at, type, qualifiers);
        glsl_forbid_modes(glsl, syntax->at, written);
    }
    glsl_settle_precision(glsl, syntax->at, type, qualifiers);
    bool is_rasterized = (glsl->stage == STAGE_VERTEX && qualifiers->storage == STORAGE_OUTPUT) ||
                         (glsl->stage == STAGE_FRAGMENT && qualifiers->storage == STORAGE_INPUT);
    if (is_rasterized && !(qualifiers->flags & QUAL_ANY_INTERPOLATION))
        qualifiers->flags |= QUAL_SMOOTH;
    return type;
}

_Static_assert(SYMBOL_VARIABLE == 0 && SYMBOL_MEMBER == 1, "the symbols that name values come first");

/* Redeclares an array of this scope, or else declares a new variable. */
static Symbol *bind_or_redeclare(Glsl *glsl, const Draft *draft, Symbol *builtin)
{
    Symbol *earlier = builtin ? builtin : scope_find_here(&glsl->sema, draft->name);
    if (earlier && draft->type->kind == TYPE_ARRAY && earlier->kind <= SYMBOL_MEMBER) {
        glsl_redeclare_array(glsl, earlier, draft);
        return earlier;
    }
    if (!builtin)
        return glsl_bind_variable(glsl, draft);
    draft_forbid(glsl, draft, !type_equal(builtin->type, draft->type), "a redeclaration cannot change the type");
    return builtin;
}

/* Everything about a variable that can be checked before it has a symbol. */
static void check_variable(Glsl *glsl, Draft *draft, bool has_initializer)
{
    glsl_inherit_output_defaults(glsl, &draft->qualifiers);
    glsl_size_view_dimension(glsl, draft, false);
    if (draft->type->kind == TYPE_ARRAY) {
        if (!has_initializer)
            glsl_check_array_sizes(glsl, draft, draft->qualifiers.flags & QUAL_DESCRIPTOR_HEAP);
        glsl_check_array(glsl, draft);
    }
    if (draft->qualifiers.flags & QUAL_DESCRIPTOR_HEAP) {
        const Type *type = type_innermost(draft->type);
        bool is_sampler = type->kind == TYPE_IMAGE && type->image.kind == IMAGE_SAMPLER;
        draft->qualifiers.builtin = is_sampler ? BUILTIN_SAMPLER_HEAP : BUILTIN_RESOURCE_HEAP;
    }
}

static Symbol *declare_variable(Glsl *glsl, Draft *draft, const Written *written, bool has_initializer)
{
    glsl_apply_image_size(written, draft);
    if (!has_initializer &&
        draft_forbid(glsl, draft, draft->qualifiers.storage == STORAGE_CONST, "a const variable needs an initializer"))
        draft->qualifiers = *qualifiers_temporary(&draft->qualifiers);
    glsl_check_residence(glsl, draft);
    Symbol *builtin = glsl_redeclare_variable(glsl, draft, written);
    if (!builtin) {
        glsl_check_name(glsl, draft->at, draft->name);
        if (glsl_is_relaxed(glsl) && glsl_relax_uniform(glsl, draft, has_initializer))
            return NULL;
    }
    check_variable(glsl, draft, has_initializer);
    if (!builtin) {
        glsl_shape_vertex_array(glsl, draft);
        glsl_check_object_layout(glsl, draft);
        glsl_claim_counter(glsl, draft);
    }
    return bind_or_redeclare(glsl, draft, builtin);
}

/* Returns its initialization, if it has one that happens at run time. */
static Node *declare_declarator(Glsl *glsl, const Declarator *declarator, const Type *type, const Written *written)
{
    Draft draft = {declarator->at, declarator->name, glsl_array_type(glsl, type, declarator->arrays),
                   written->qualifiers};
    glsl_check_void(glsl, &draft);
    Node *value = declarator->initializer ? glsl_read_initializer(glsl, declarator->initializer, &draft) : NULL;
    Symbol *symbol = declare_variable(glsl, &draft, written, declarator->initializer != NULL);
    return symbol && value ? glsl_initialize(glsl, declarator->at, symbol, value) : NULL;
}

/* `layout(binding = 0, offset = 8) uniform atomic_uint;` sets where the binding's next counter goes. */
static void declare_type_defaults(Glsl *glsl, Location at, const Type *type, const Qualifiers *qualifiers)
{
    if (type_innermost(type)->kind == TYPE_ATOMIC_COUNTER && layout_has(qualifiers, LAYOUT_BINDING)) {
        uint32_t binding = qualifiers->layout[LAYOUT_BINDING];
        if (!glsl_forbid(glsl, (int64_t)binding >= glsl_resources(glsl)->MaxAtomicCounterBindings, at, "binding",
                         "must be less than gl_MaxAtomicCounterBindings") &&
            layout_has(qualifiers, LAYOUT_OFFSET))
            map_slot(glsl->arena, &glsl->declarations->counter_offsets, binding)->number =
                qualifiers->layout[LAYOUT_OFFSET];
        return;
    }
    glsl_forbid(glsl, type->kind == TYPE_ARRAY, at, "[", "an array needs a name");
    if (qualifiers_have_layout(qualifiers))
        report_warning(glsl->context, at, "layout", "has no effect on a declaration with no name");
}

static NOINLINE Node *declare_variables(Glsl *glsl, const Decl *declaration)
{
    Written written;
    const Type *type = read_full_type(glsl, declaration->type, &written);
    glsl_forbid(glsl, written.instruction, declaration->first, "spirv_instruction",
                "only applies to a function's prototype");
    if (!declaration->declarators)
        declare_type_defaults(glsl, declaration->first, type, &written.qualifiers);
    Node *sequence = NULL;
    list_each (const Declarator, declarator, declaration->declarators) {
        Node *initialization = declare_declarator(glsl, declarator, type, &written);
        if (initialization && !sequence) {
            sequence = node_list(glsl->arena, declarator->equals, OP_SEQUENCE, type_void(), &initialization,
                                 declarator->initializer != NULL);
        } else if (sequence && declarator->initializer) {
            sequence->at = declarator->equals;
            node_append(glsl->arena, sequence, initialization);
        }
    }
    return sequence;
}

static NOINLINE void declare_qualifiers(Glsl *glsl, const Decl *declaration)
{
    Written written;
    glsl_read_qualifiers(glsl, declaration->qualifiers, &written);
    const QualifierSyntax *first = declaration->qualifiers;
    if (first->word == WORD_SPIRV_EXECUTION_MODE || first->word == WORD_SPIRV_EXECUTION_MODE_ID) {
        glsl_forbid(glsl, !glsl_at_global_scope(glsl), first->at, first->spelling->text,
                    "only allowed at global scope");
    } else if (!declaration->declarators) {
        glsl_settle_storage(glsl, first->at, &written.qualifiers);
        glsl_check_invariant(glsl, first->at, &written.qualifiers);
        glsl_declare_defaults(glsl, first->at, &written);
    } else {
        glsl_forbid_modes(glsl, first->at, &written);
        list_each (const Declarator, declarator, declaration->declarators)
            glsl_add_qualifiers(glsl, declarator, &written.qualifiers);
    }
}

Node *glsl_declare(Glsl *glsl, const Decl *declaration)
{
    if (declaration->kind == DECL_VARIABLES)
        return declare_variables(glsl, declaration);
    if (declaration->kind == DECL_BLOCK)
        glsl_declare_block(glsl, declaration);
    else if (declaration->kind == DECL_PRECISION)
        glsl_declare_precision(glsl, declaration);
    else if (declaration->kind == DECL_QUALIFIERS)
        declare_qualifiers(glsl, declaration);
    return NULL;
}

Node *glsl_declare_condition(Glsl *glsl, const Decl *declaration)
{
    Node *sequence = glsl_declare(glsl, declaration);
    if (sequence && vector_last(&sequence->list)->operation != OP_DECLARE)
        return vector_last(&sequence->list);
    /* A constant has no initialization. */
    Symbol *symbol = declaration->declarators ? scope_find(declaration->declarators->name) : NULL;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return node_error(glsl->arena, declaration->first);
    return build_reference(&glsl->sema, declaration->at, symbol);
}

_Static_assert(STORAGE_READ_ONLY - STORAGE_PARAMETER_IN == 3, "the storages of parameters are consecutive");

static Storage parameter_storage(Glsl *glsl, Location at, Storage written)
{
    if (written == STORAGE_CONST)
        return STORAGE_READ_ONLY;
    if (written == STORAGE_TILE_IMAGE || (written >= STORAGE_PARAMETER_IN && written <= STORAGE_READ_ONLY))
        return written;
    glsl_forbid(glsl, written > STORAGE_GLOBAL, at, storage_name(written), "does not apply to a parameter");
    return STORAGE_PARAMETER_IN;
}

static void qualify_parameter(Glsl *glsl, Draft *draft, const Written *written)
{
    const Qualifiers *given = &written->qualifiers;
    Qualifiers *qualifiers = &draft->qualifiers;
    *qualifiers = *qualifiers_plain(parameter_storage(glsl, draft->at, given->storage), given->precision);
    bool is_output = qualifiers->storage == STORAGE_PARAMETER_OUT || qualifiers->storage == STORAGE_PARAMETER_INOUT;
    qualifiers->flags = given->flags & (QUAL_ANY_MEMORY | QUAL_NONUNIFORM | QUAL_SPIRV_BY_REFERENCE |
                                        QUAL_SPIRV_LITERAL | (is_output ? QUAL_PRECISE : 0));
    qualifiers->decorations = given->decorations;
    glsl_forbid_modes(glsl, draft->at, written);
    draft_forbid(glsl, draft,
                 (given->flags & (QUAL_ANY_AUXILIARY | QUAL_ANY_INTERPOLATION | QUAL_INVARIANT)) ||
                     qualifiers_have_layout(given),
                 "a parameter takes no auxiliary, interpolation, invariant or layout qualifier");
    const Type *type = type_innermost(draft->type);
    bool is_handle = type->kind == TYPE_ATOMIC_COUNTER ||
                     (type->kind == TYPE_IMAGE && !glsl_enabled(glsl, draft->at, ANY_OF(GL_ARB_bindless_texture)));
    draft_forbid(glsl, draft, is_output && is_handle, "an opaque type cannot be an output parameter");
    draft_forbid(glsl, draft,
                 (given->flags & QUAL_SPIRV_LITERAL) && draft->type->kind != TYPE_SCALAR && !type_is_error(type),
                 "only a scalar can be a spirv_literal");
}

Parameter glsl_parameter(Glsl *glsl, const Decl *parameter)
{
    const TypeSyntax *syntax = parameter->type;
    const Declarator *declarator = parameter->declarators;
    Written written;
    glsl_read_qualifiers(glsl, syntax->qualifiers, &written);
    Draft draft = {.at = declarator->name ? declarator->at : syntax->at, .name = declarator->name};
    draft.type = glsl_array_type(glsl, glsl_type(glsl, syntax), declarator->arrays);
    if (syntax->arrays && draft.name)
        glsl_require(glsl, syntax->at, 120, 300, ANY_OF(GL_3DL_array_objects), "array type");
    glsl_require_sizes(glsl, draft.at, draft.type);
    glsl_check_void(glsl, &draft);
    if (draft.name)
        glsl_check_name(glsl, draft.at, draft.name);
    qualify_parameter(glsl, &draft, &written);
    glsl_settle_precision(glsl, draft.at, draft.type, &draft.qualifiers);
    glsl_check_small_types(glsl, draft.at, draft.type);
    draft_forbid(glsl, &draft, declarator->initializer != NULL, "a parameter cannot have a default value");
    return (Parameter){draft.name, draft.type, qualifiers_keep(glsl->arena, &draft.qualifiers), draft.at};
}

void glsl_function_result(Glsl *glsl, const TypeSyntax *syntax, Function *function)
{
    Written written;
    function->result = read_full_type(glsl, syntax, &written);
    if (glsl_forbid(glsl, written.qualifiers.storage > STORAGE_GLOBAL, syntax->at,
                    storage_name(written.qualifiers.storage), "does not apply to a function's result"))
        written.qualifiers.storage = STORAGE_GLOBAL;
    glsl_require_sizes(glsl, syntax->at, function->result);
    if (written.instruction) {
        glsl_apply_spirv_instruction(glsl, written.instruction, function);
        written.qualifiers.storage = STORAGE_GLOBAL;
    }
    function->result_qualifiers = qualifiers_keep(glsl->arena, &written.qualifiers);
}
