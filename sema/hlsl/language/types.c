/* From the syntax of a type, its qualifier words and its array dimensions to what they declare. */
#include "sema/hlsl/language/types.h"
#include "ast/layout.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/resources/resources.h"

typedef struct WordMeaning {
    uint64_t flags;
    uint8_t storage;   /* Storage */
    uint8_t matrix;    /* MatrixLayout */
    uint8_t primitive; /* Primitive */
} WordMeaning;

/* HLSL's rows are SPIR-V's columns, so the two majornesses trade places. */
static const WordMeaning word_meanings[QUALIFIER_WORD_COUNT] = {
    [WORD_IN] = {.storage = STORAGE_PARAMETER_IN},
    [WORD_OUT] = {.storage = STORAGE_PARAMETER_OUT},
    [WORD_INOUT] = {.storage = STORAGE_PARAMETER_INOUT},
    [WORD_UNIFORM] = {.storage = STORAGE_UNIFORM},
    [WORD_GROUPSHARED] = {.storage = STORAGE_SHARED},
    [WORD_CENTROID] = {.flags = QUAL_CENTROID},
    [WORD_SAMPLE] = {.flags = QUAL_SAMPLE},
    [WORD_LINEAR] = {.flags = QUAL_SMOOTH},
    [WORD_NOINTERPOLATION] = {.flags = QUAL_FLAT},
    [WORD_NOPERSPECTIVE] = {.flags = QUAL_NOPERSPECTIVE},
    [WORD_PRECISE] = {.flags = QUAL_PRECISE},
    [WORD_VOLATILE] = {.flags = QUAL_VOLATILE},
    [WORD_GLOBALLYCOHERENT] = {.flags = QUAL_COHERENT},
    [WORD_ROW_MAJOR] = {.matrix = MATRIX_COLUMN_MAJOR},
    [WORD_COLUMN_MAJOR] = {.matrix = MATRIX_ROW_MAJOR},
    [WORD_POINT] = {.primitive = PRIMITIVE_POINTS},
    [WORD_LINE] = {.primitive = PRIMITIVE_LINES},
    [WORD_TRIANGLE] = {.primitive = PRIMITIVE_TRIANGLES},
    [WORD_LINEADJ] = {.primitive = PRIMITIVE_LINES_ADJACENCY},
    [WORD_TRIANGLEADJ] = {.primitive = PRIMITIVE_TRIANGLES_ADJACENCY},
};

static Storage merged_storage(Storage earlier, Storage stated)
{
    bool earlier_is_direction = earlier >= STORAGE_PARAMETER_IN && earlier <= STORAGE_PARAMETER_INOUT;
    if (earlier == STORAGE_BUFFER || (earlier_is_direction && stated == STORAGE_UNIFORM))
        return earlier;
    if (earlier_is_direction && stated >= STORAGE_PARAMETER_IN && stated != earlier)
        return STORAGE_PARAMETER_INOUT;
    return stated;
}

static void apply_word(Hlsl *hlsl, HlslDeclared *declared, const QualifierSyntax *syntax)
{
    const WordMeaning *meaning = &word_meanings[syntax->word];
    Qualifiers *qualifiers = &declared->qualifiers;
    qualifiers->flags |= meaning->flags;
    if (meaning->storage)
        qualifiers->storage = merged_storage(qualifiers->storage, meaning->storage);
    /* A buffer keeps its own storage, which leaves no room for a direction. */
    if ((syntax->word == WORD_OUT || syntax->word == WORD_INOUT) && type_innermost(declared->type)->kind == TYPE_BLOCK)
        qualifiers->flags |= QUAL_IN_PLACE;
    if (meaning->matrix)
        qualifiers->matrix = meaning->matrix;
    if (meaning->primitive)
        declared->primitive = meaning->primitive;
    if (syntax->word == WORD_CONST && qualifiers->storage == STORAGE_PARAMETER_IN) /* glslang takes the later word */
        qualifiers->storage = STORAGE_TEMPORARY;
    declared->is_static_last |= syntax->word == WORD_STATIC && declared->is_const;
    declared->is_static |= syntax->word == WORD_STATIC;
    declared->is_const |= syntax->word == WORD_CONST && !declared->is_reference;
    hlsl->sema.unit->uses_precise |= syntax->word == WORD_PRECISE;
    if (syntax->word == WORD_LAYOUT) {
        Annotation layout = {.kind = ANNOTATION_LAYOUT, .at = syntax->at, .layout = syntax->arguments};
        hlsl_annotate(hlsl, declared, NULL, &layout);
    }
}

Scalar hlsl_half_scalar(const Hlsl *hlsl)
{
    return hlsl->settings->hlsl.native_16bit_types ? SCALAR_FLOAT16 : SCALAR_FLOAT;
}

static HlslDeclared keyword_scalar(Hlsl *hlsl, const HlslWord *word)
{
    if (word->width == HLSL_EXACT)
        return hlsl_plain(type_scalar(word->scalar));
    return hlsl_lowered(hlsl, source_scalar(hlsl, hlsl_keyword_scalar(hlsl, word)));
}

static HlslDeclared object_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    HlslDeclared declared = hlsl_object_type(hlsl, syntax);
    if (type_is_error(declared.type))
        return declared;
    const TemplateArgument *first = syntax->path->arguments;
    int64_t samples = 0;
    if (syntax->hlsl_word->image.multisampled && first && first->next)
        hlsl_integer_argument(hlsl, syntax->at, first->next, &samples);
    hlsl_identify_object(hlsl, &declared, syntax->path->name, syntax->hlsl_word, samples);
    return declared;
}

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

/* vector<T, N> and matrix<T, R, C>, whose arguments default to float and 4. */
static HlslDeclared template_numeric_type(Hlsl *hlsl, const TypeSyntax *syntax, uint32_t dimension_count)
{
    const char *token = syntax->path->name->text;
    const TemplateArgument *argument = syntax->path->arguments;
    HlslDeclared declared = hlsl_plain(type_scalar(SCALAR_FLOAT));
    if (argument) {
        declared = hlsl_type_argument(hlsl, syntax->at, argument);
        argument = argument->next;
    }
    if (declared.type->kind != TYPE_SCALAR) {
        if (!type_is_error(declared.type))
            report_error(hlsl->context, syntax->at, token, "the component type must be a scalar");
        return hlsl_plain(type_error());
    }
    int64_t sizes[2] = {MAX_COMPONENTS, MAX_COMPONENTS};
    for (uint32_t index = 0; argument; index++, argument = argument->next) {
        if (index == dimension_count)
            return hlsl_plain(sema_error(&hlsl->sema, syntax->at, token, "too many template arguments")->type);
        if (!hlsl_integer_argument(hlsl, syntax->at, argument, &sizes[index]))
            return hlsl_plain(type_error());
        if (sizes[index] < 1 || sizes[index] > MAX_COMPONENTS)
            return hlsl_plain(sema_error(&hlsl->sema, syntax->at, token, "a dimension must be from 1 to 4")->type);
    }
    Scalar scalar = declared.type->scalar;
    declared.type = dimension_count == 1 ? type_vector(scalar, (uint32_t)sizes[0])
                                         : type_matrix(scalar, (uint32_t)sizes[0], (uint32_t)sizes[1]);
    return declared;
}

static HlslDeclared keyword_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    const HlslWord *word = syntax->hlsl_word;
    switch (word->class_) {
    case HLSL_VOID:
        return hlsl_plain(type_void());
    case HLSL_STRING:
        return hlsl_plain(type_bare(TYPE_STRING));
    case HLSL_AUTO:
        return hlsl_plain(sema_error(&hlsl->sema, syntax->at, "auto", "only a variable or a result can have it")->type);
    case HLSL_VECTOR_TEMPLATE:
        return template_numeric_type(hlsl, syntax, 1);
    case HLSL_MATRIX_TEMPLATE:
        return template_numeric_type(hlsl, syntax, 2);
    default:
        break;
    }
    if (word->class_ >= HLSL_SAMPLER)
        return object_type(hlsl, syntax);
    HlslDeclared declared = keyword_scalar(hlsl, word);
    if (word->class_ == HLSL_VECTOR)
        declared.type = type_vector(declared.type->scalar, word->rows);
    else if (word->class_ == HLSL_MATRIX)
        declared.type = type_matrix(declared.type->scalar, word->rows, word->columns);
    return declared;
}

HlslDeclared hlsl_type_of_symbol(const Symbol *symbol)
{
    return symbol->extra ? ((const HlslTypeName *)symbol->extra)->declared : hlsl_plain(symbol->type);
}

static void read_buffer_pointer(Hlsl *hlsl, HlslDeclared *declared, const Path *step)
{
    HlslDeclared pointee = hlsl_type_argument(hlsl, step->at, step->arguments);
    int64_t alignment = 0;
    *declared = hlsl_plain(type_error());
    if (type_is_error(pointee.type) ||
        (step->arguments->next && !hlsl_integer_argument(hlsl, step->at, step->arguments->next, &alignment)))
        return;
    declared->type = hlsl_buffer_pointer(hlsl, step->at, pointee.type, (uint32_t)alignment);
    if (type_is_error(declared->type))
        return;
    const SourceType *parts[] = {hlsl_source_of(hlsl, &pointee),
                                 hlsl_source_type(hlsl, declared->type, NULL)->parts[1]};
    source_object(hlsl, name_of(hlsl->context, "vk::BufferPointer"), parts, COUNT_OF(parts), declared);
}

/* The symbol is a type's, or NULL after an error. */
static NOINLINE void read_symbol(HlslDeclared *declared, const Symbol *symbol)
{
    *declared = symbol ? hlsl_type_of_symbol(symbol) : hlsl_plain(type_error());
}

/* The step that names one of the vk namespace's types, or NULL. */
static const Path *vulkan_step(Hlsl *hlsl, const Path *path)
{
    if (!path->name)
        path = path->next;
    const Path *step = name_is(path->name, "vk") ? path->next : NULL;
    if (!path->next && hlsl_in_namespace(hlsl, "vk") && !hlsl_find(hlsl, NO_LOCATION, path->name, NAME_TYPE))
        step = path;
    return step && !step->next && (name_is(step->name, "BufferPointer") || hlsl_is_vulkan_type(step->name)) ? step
                                                                                                            : NULL;
}

static NOINLINE void read_vulkan_type(Hlsl *hlsl, HlslDeclared *declared, const Path *step)
{
    if (name_is(step->name, "BufferPointer"))
        read_buffer_pointer(hlsl, declared, step);
    else
        *declared = hlsl_vulkan_type(hlsl, step);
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
    const Path *step = vulkan_step(hlsl, path);
    if (step) {
        read_vulkan_type(hlsl, declared, step);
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

static NOINLINE void read_keyword_type(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax)
{
    *declared = keyword_type(hlsl, syntax);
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
        read_keyword_type(hlsl, declared, syntax);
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

bool hlsl_has_word(const TypeSyntax *syntax, QualifierWord word)
{
    list_each (const QualifierSyntax, qualifier, syntax->qualifiers)
        if (qualifier->word == word)
            return true;
    return false;
}

void hlsl_apply_words(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax)
{
    list_each (const QualifierSyntax, word, syntax->qualifiers)
        apply_word(hlsl, declared, word);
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

const Qualifiers *hlsl_private_qualifiers(Hlsl *hlsl, const HlslDeclared *declared, Storage storage)
{
    Qualifiers draft = declared->qualifiers;
    draft.storage = storage;
    draft.flags &= ~(QUAL_ANY_INTERPOLATION | QUAL_ANY_AUXILIARY);
    if (type_innermost(declared->type)->kind != TYPE_BLOCK && storage != STORAGE_SHARED)
        draft.matrix = MATRIX_NONE;
    for (LayoutKey key = 0; draft.stated && key < LAYOUT_KEY_COUNT; key++)
        layout_clear(&draft, key);
    return qualifiers_keep(hlsl->arena, &draft);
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
