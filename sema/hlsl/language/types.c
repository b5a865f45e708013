/* From the syntax of a type and its array dimensions to what they declare; and typedefs. */
#include "sema/hlsl/language/types.h"
#include "ast/layout.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/resources/resources.h"

HlslDeclared hlsl_type_argument(Hlsl *hlsl, Location at, const TemplateArgument *argument)
{
    HlslDeclared declared;
    hlsl_read_type_argument(hlsl, &declared, at, argument);
    hlsl_complete_type(hlsl, at, declared.type);
    declared.is_const = declared.is_reference = false;
    return declared;
}

bool hlsl_integer_argument(Hlsl *hlsl, Location at, const TemplateArgument *argument, int64_t *value)
{
    if (argument && argument->value)
        return hlsl_constant_integer(hlsl, argument->value, value);
    if (argument && argument->type->kind == TYPE_SYNTAX_NAMED) {
        /* The parser cannot tell what a name within a dependent type is. */
        Expr name = {.kind = EXPR_PATH, .first = at, .at = at, .last = at, .path = argument->type->path};
        return hlsl_constant_integer(hlsl, &name, value);
    }
    report_error(hlsl->context, at, "<", "expected an integer constant as the template argument");
    return false;
}

HlslDeclared hlsl_type_of_symbol(const Symbol *symbol)
{
    return symbol->extra ? ((const HlslTypeName *)symbol->extra)->declared : hlsl_plain(symbol->type);
}

/* The symbol is a type's, or NULL after an error. */
static NOINLINE void read_symbol(HlslDeclared *declared, const Symbol *symbol)
{
    *declared = symbol ? hlsl_type_of_symbol(symbol) : hlsl_plain(type_error());
}

static NOINLINE void read_decltype(Hlsl *hlsl, HlslDeclared *declared, const Expr *operand)
{
    *declared = hlsl_decltype(hlsl, operand);
}

/* Instances nest through the functions that fill in an HlslDeclared, so those keep none on the stack. */
static void read_named_type(Hlsl *hlsl, HlslDeclared *declared, const Path *path)
{
    if (path->operand && !path->next) {
        read_decltype(hlsl, declared, path->operand);
        return;
    }
    const Path *step = hlsl_vulkan_step(hlsl, path);
    if (step) {
        hlsl_read_vulkan_type(hlsl, declared, step);
        return;
    }
    uint32_t errors = hlsl->context->diagnostics.error_count;
    const Symbol *symbol = hlsl_find_path(hlsl, path, NAME_TYPE);
    bool is_type = symbol && symbol->kind == SYMBOL_TYPE;
    if (!is_type && errors == hlsl->context->diagnostics.error_count)
        hlsl_report_unknown(hlsl, path, "type");
    read_symbol(declared, is_type ? symbol : NULL);
}

HlslDeclared hlsl_named_type(Hlsl *hlsl, const Path *path)
{
    HlslDeclared declared;
    read_named_type(hlsl, &declared, path);
    return declared;
}

static bool read_extent(Hlsl *hlsl, const ArraySyntax *syntax, Extent *extent)
{
    if (!syntax->size)
        return true;
    Node *size = hlsl_constant(hlsl, syntax->size);
    if (node_is_error(size))
        return false;
    if (!is_single_component(size->type) || scalar_is_float(size->type->scalar) ||
        !(size->kind == NODE_CONSTANT || (size->qualifiers->flags & QUAL_SPEC_CONSTANT))) {
        report_error(hlsl->context, syntax->at, "[", "an array's size must be an integer constant");
        return false;
    }
    int64_t count = 1; /* what glslang gives an expression of specialization constants */
    if (size->kind == NODE_CONSTANT)
        count = size->values->integer;
    else if (size->kind == NODE_SYMBOL && size->symbol->value)
        count = size->symbol->value->integer;
    if (count < 1 || count > INT32_MAX) {
        report_error(hlsl->context, syntax->at, "[", "an array's size must be from 1 to %d", INT32_MAX);
        return false;
    }
    extent->size = (uint32_t)count;
    extent->specialized = size->kind == NODE_CONSTANT ? NULL : size;
    return true;
}

static uint32_t dimension_count(const Type *type)
{
    uint32_t count = 0;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        count++;
    return count;
}

static const Type *with_dimensions(Hlsl *hlsl, const Type *element, const ArraySyntax *arrays)
{
    if (!arrays || type_is_error(element))
        return element;
    if (element->kind == TYPE_VOID)
        return sema_error(&hlsl->sema, arrays->at, "[", "an array cannot hold void")->type;
    VECTOR(Extent *) extents = {0};
    list_each (const ArraySyntax, syntax, arrays) {
        Extent *extent = arena_new(hlsl->arena, Extent);
        if (!read_extent(hlsl, syntax, extent))
            return type_error();
        vector_push(&hlsl->context->scratch, &extents, extent);
    }
    if (extents.count + dimension_count(element) > LIMIT_NESTING)
        report_fatal(hlsl->context, arrays->at, "[", "an array has more than %d dimensions", LIMIT_NESTING);
    while (extents.count)
        element = type_array_of_extent(hlsl->arena, element, vector_pop(&extents));
    return element;
}

/* `struct Box<int>` and `struct A::B` only name a type. */
static bool is_elaborated_path(const TypeSyntax *syntax)
{
    const Path *path = syntax->kind == TYPE_SYNTAX_STRUCT && !syntax->record->has_body ? syntax->record->path : NULL;
    return path && (path->next || path->has_arguments);
}

static void read_unqualified_type(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax, bool stands_alone)
{
    if (syntax->kind == TYPE_SYNTAX_KEYWORD) {
        hlsl_read_keyword_type(hlsl, declared, syntax);
    } else if (syntax->kind == TYPE_SYNTAX_NAMED || is_elaborated_path(syntax)) {
        read_named_type(hlsl, declared, syntax->record ? syntax->record->path : syntax->path);
    } else if (syntax->kind == TYPE_SYNTAX_STRUCT) {
        read_symbol(declared, hlsl_declare_struct(hlsl, syntax->record, stands_alone));
    } else {
        read_symbol(declared, syntax->kind == TYPE_SYNTAX_ENUM ? hlsl_declare_enum(hlsl, syntax->record) : NULL);
    }
}

/* There are no arrays of references, which is how a template finds one out. Elsewhere it counts as what it refers to.
 */
static void add_dimensions(Hlsl *hlsl, HlslDeclared *declared, const ArraySyntax *arrays)
{
    if (!arrays)
        return;
    if (declared->is_reference && hlsl_frame(hlsl)->is_substituting)
        declared->type = sema_error(&hlsl->sema, arrays->at, "[", "an array cannot hold references")->type;
    declared->is_reference = false;
    declared->type = with_dimensions(hlsl, declared->type, arrays);
}

static void read_type(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax, bool stands_alone)
{
    hlsl_nest(hlsl, syntax->at);
    read_unqualified_type(hlsl, declared, syntax, stands_alone);
    hlsl->language->nesting--;
    add_dimensions(hlsl, declared, syntax->arrays);
    hlsl_apply_words(hlsl, declared, syntax);
}

void hlsl_read_type(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax)
{
    read_type(hlsl, declared, syntax, false);
}

/* The parser takes `T::type` for a value where no `typename` comes before it. */
void hlsl_read_type_argument(Hlsl *hlsl, HlslDeclared *declared, Location at, const TemplateArgument *argument)
{
    if (argument && argument->type) {
        read_type(hlsl, declared, argument->type, false);
    } else if (argument && argument->value->kind == EXPR_PATH) {
        read_named_type(hlsl, declared, argument->value->path);
    } else if (argument && argument->value->kind == EXPR_NAME) {
        read_named_type(hlsl, declared, &(Path){.name = argument->value->name, .at = argument->value->at});
    } else {
        report_error(hlsl->context, at, "<", "expected a type as the template argument");
        *declared = (HlslDeclared){.type = type_error()};
    }
}

HlslDeclared hlsl_declared_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    HlslDeclared declared;
    read_type(hlsl, &declared, syntax, false);
    hlsl_complete_type(hlsl, syntax->at, declared.type);
    return declared;
}

const HlslDeclared *hlsl_base_type(Hlsl *hlsl, const Decl *declaration)
{
    if (hlsl_is_auto(declaration->type))
        return NULL;
    HlslDeclared *base = arena_new(&hlsl->context->scratch, HlslDeclared);
    read_type(hlsl, base, declaration->type, !declaration->declarators);
    if (declaration->declarators)
        hlsl_complete_type(hlsl, declaration->type->at, base->type);
    return base;
}

HlslDeclared *hlsl_variable_type(Hlsl *hlsl, const Decl *declaration, const HlslDeclared *base,
                                 const Declarator *declarator)
{
    HlslDeclared *declared = arena_new(&hlsl->context->scratch, HlslDeclared);
    *declared =
        base ? hlsl_declarator_type(hlsl, base, declarator) : hlsl_auto_type(hlsl, declaration->type, declarator);
    return declared;
}

HlslDeclared hlsl_declarator_type(Hlsl *hlsl, const HlslDeclared *base, const Declarator *declarator)
{
    HlslDeclared declared = *base;
    add_dimensions(hlsl, &declared, declarator->arrays);
    return declared;
}

static bool repeats_type(Hlsl *hlsl, const Symbol *earlier, const HlslDeclared *declared)
{
    HlslDeclared first = hlsl_type_of_symbol(earlier);
    if (!hlsl->conventions.strict)
        return type_equal(first.type, declared->type);
    return hlsl_source_of(hlsl, &first) == hlsl_source_of(hlsl, declared);
}

static NOINLINE void bind_typedef(Hlsl *hlsl, const Decl *declaration, const HlslDeclared *base,
                                  const Declarator *declarator)
{
    HlslDeclared declared = hlsl_declarator_type(hlsl, base, declarator);
    if (type_innermost(declared.type)->kind == TYPE_MATRIX && !declared.qualifiers.matrix &&
        hlsl->conventions.matrix_order_at_member)
        declared.qualifiers.matrix = hlsl_pragma_majorness(hlsl, declarator->at);
    if (declaration->attributes)
        hlsl_spirv_alias(hlsl, &declared, declaration->attributes);
    const Symbol *earlier = hlsl_find_here(hlsl, declarator->name, NAME_TYPE);
    if (earlier && earlier->kind == SYMBOL_TYPE && repeats_type(hlsl, earlier, &declared))
        return;
    hlsl_bind_type(hlsl, declarator->at, declarator->name, &declared, hlsl_type_scope(&declared));
}

void hlsl_declare_typedef(Hlsl *hlsl, const Decl *declaration)
{
    HlslDeclared base;
    read_type(hlsl, &base, declaration->type, false);
    list_each (const Declarator, declarator, declaration->declarators)
        bind_typedef(hlsl, declaration, &base, declarator);
}

static bool has_no_size(const Type *type)
{
    if (type->kind == TYPE_SPIRV)
        return hlsl_is_opaque_inline_type(type);
    return type_is_unsized(type) || !(type_is_numeric(type) || type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT ||
                                      type->kind == TYPE_REFERENCE);
}

Node *hlsl_sizeof(Hlsl *hlsl, Location at, const Type *type)
{
    if (type_is_error(type) || !hlsl_check_complete(hlsl, at, "sizeof", type) ||
        !sema_check_object_size(&hlsl->sema, at, type))
        return node_error(hlsl->arena, at);
    if (type_contains(type, has_no_size))
        return sema_error(&hlsl->sema, at, "sizeof", "'%s' has no size", sema_spell(&hlsl->sema, type));
    Footprint footprint = layout_footprint(type, hlsl_packed_rules());
    uint64_t alignment = MAX(footprint.alignment, 1);
    return node_uint(hlsl->arena, at, (uint32_t)((footprint.size + alignment - 1) / alignment * alignment));
}
