/* Types from their syntax: keywords and when they are available, names, arrays and structs. */
#include "sema/glsl/declarations/qualifiers.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/declarations/types.h"
#include "sema/glsl/declarations/variables.h"
#include "sema/glsl/expressions/expressions.h"

#define EXPLICIT(suffix) GL_EXT_shader_explicit_arithmetic_types_##suffix, GL_EXT_shader_explicit_arithmetic_types

static void check_scalar_available(Glsl *glsl, Location at, const Type *type, const char *spelling)
{
    switch ((Scalar)type->scalar) {
    case SCALAR_UINT:
        glsl_require(glsl, at, 130, 300, NULL, spelling);
        break;
    case SCALAR_DOUBLE:
        if (glsl_is_es(glsl))
            glsl_require(glsl, at, 400, NEVER, NULL, spelling);
        else if (glsl->stage == STAGE_VERTEX)
            glsl_require(glsl, at, 400, NEVER,
                         ANY_OF(GL_ARB_gpu_shader_fp64, GL_ARB_vertex_attrib_64bit, GL_NV_gpu_shader5), spelling);
        else
            glsl_require(glsl, at, 400, NEVER, ANY_OF(GL_ARB_gpu_shader_fp64, GL_NV_gpu_shader5), spelling);
        break;
    case SCALAR_INT64:
    case SCALAR_UINT64:
        if (glsl_require_extension(glsl, at, ANY_OF(EXPLICIT(int64), GL_ARB_gpu_shader_int64, GL_NV_gpu_shader5),
                                   spelling))
            glsl_require(glsl, at, 400, 310, ANY_OF(GL_NV_gpu_shader5), spelling);
        break;
    case SCALAR_FLOAT16:
    case SCALAR_INT16:
    case SCALAR_UINT16:
        if (type->kind == TYPE_MATRIX || !glsl_enabled(glsl, at, ANY_OF(GL_EXT_shader_16bit_storage)))
            glsl_require_arithmetic(glsl, at, type->scalar, spelling);
        break;
    case SCALAR_INT8:
    case SCALAR_UINT8:
        if (!glsl_enabled(glsl, at, ANY_OF(GL_EXT_shader_8bit_storage)))
            glsl_require_arithmetic(glsl, at, type->scalar, spelling);
        break;
    default: /* The others are keywords only where they are available. */
        break;
    }
}

static void check_image_available(Glsl *glsl, Location at, const Type *type, const char *spelling)
{
    Image image = type->image;
    if (type->scalar == SCALAR_FLOAT16)
        glsl_require_extension(glsl, at, ANY_OF(GL_AMD_gpu_shader_half_float_fetch), spelling);
    if (image.kind == IMAGE_SUBPASS || image.kind == IMAGE_ATTACHMENT)
        glsl_require_stage(glsl, at, IN_FRAG, spelling);
    if (image.kind == IMAGE_ATTACHMENT)
        glsl_require_extension(glsl, at, ANY_OF(GL_EXT_shader_tile_image), spelling);
    if (image.yuv)
        glsl_require_extension(glsl, at, ANY_OF(GL_EXT_YUV_target), spelling);
    else if (image.external)
        glsl_require_extension(
            glsl, at,
            ANY_OF(glsl->dialect->version < 300 ? GL_OES_EGL_image_external : GL_OES_EGL_image_external_essl3),
            spelling);
}

_Static_assert(TYPE_TENSOR - TYPE_COOPERATIVE_MATRIX == 6, "the types with <parameters> are consecutive");

static const Type *keyword_type(Glsl *glsl, const TypeSyntax *syntax)
{
    const Type *type = syntax->keyword;
    const char *spelling = syntax->path->name->text;
    if (type_is_numeric(type))
        check_scalar_available(glsl, syntax->at, type, spelling);
    else if (type->kind == TYPE_IMAGE)
        check_image_available(glsl, syntax->at, type, spelling);
    else if (type->kind == TYPE_ATOMIC_COUNTER)
        glsl_forbid(glsl, glsl_for_vulkan(glsl) && !glsl_is_relaxed(glsl), syntax->at, spelling,
                    "Vulkan has no atomic counters; -R turns them into buffer members");
    else if (type->kind >= TYPE_COOPERATIVE_MATRIX && type->kind <= TYPE_TENSOR)
        return glsl_parameterized_type(glsl, syntax);
    glsl_forbid(glsl, syntax->path->has_arguments, syntax->at, spelling, "takes no type parameters");
    return type;
}

static const Type *named_type(Glsl *glsl, const TypeSyntax *syntax)
{
    Name *name = syntax->path->name;
    const Symbol *symbol = glsl_lookup(glsl, syntax->at, name);
    index_symbol(glsl->context, syntax->at, name, symbol);
    if (glsl_forbid(glsl, !symbol || symbol->kind != SYMBOL_TYPE, syntax->at, name->text, "is not a type"))
        return type_error();
    glsl_forbid(glsl, syntax->path->has_arguments, syntax->at, name->text, "takes no type parameters");
    return symbol->type;
}

Extent glsl_extent(Glsl *glsl, const Expr *size, uint32_t minimum, const char *what)
{
    Node *node = build_folded(&glsl->sema, glsl_expression(glsl, size));
    Extent extent = {.size = 1};
    if (node_is_error(node))
        return extent;
    Scalar scalar = node->type->scalar;
    bool is_whole =
        node->type->kind == TYPE_SCALAR && (scalar_is_integer(scalar) || (scalar == SCALAR_BOOL && minimum == 0));
    /* A cooperative matrix's length is known once the module is specialized. */
    bool is_specialized = (node->qualifiers->flags & QUAL_SPEC_CONSTANT) ||
                          (node->operation == OP_ARRAY_LENGTH && type_is_cooperative(node->operand->type));
    if (!is_whole || scalar_bits(scalar) != 32 || (node->kind != NODE_CONSTANT && !is_specialized)) {
        report_error(glsl->context, size->first, "", "%s must be a constant integer expression", what);
        return extent;
    }
    const Constant *value = node->kind == NODE_CONSTANT ? node->values : NULL;
    if (node->kind == NODE_SYMBOL)
        value = node->symbol->value;
    if (value && (value->integer < minimum || value->integer > INT32_MAX)) {
        report_error(glsl->context, size->first, "", "%s must be from %u to %d", what, minimum, INT32_MAX);
        return extent;
    }
    return (Extent){.size = value ? (uint32_t)value->natural : 1,
                    .specialized = node->kind == NODE_CONSTANT ? NULL : node};
}

static const Type *with_own_extents(Glsl *glsl, const Type *type)
{
    if (type->kind != TYPE_ARRAY)
        return type;
    const Type *element = with_own_extents(glsl, type->element);
    if (type_is_unsized(type))
        return type_array(glsl->arena, element, 0);
    return element == type->element ? type : type_array_of_extent(glsl->arena, element, type->extent);
}

static const Type *add_dimensions(Glsl *glsl, const Type *element, const ArraySyntax *dimension)
{
    if (!dimension)
        return element;
    Extent *extent = arena_new(glsl->arena, Extent);
    if (dimension->size)
        *extent = glsl_extent(glsl, dimension->size, 1, "an array's size");
    element = add_dimensions(glsl, element, dimension->next);
    return type_is_error(element) ? element : type_array_of_extent(glsl->arena, element, extent);
}

const Type *glsl_array_type(Glsl *glsl, const Type *element, const ArraySyntax *dimensions)
{
    uint32_t count = 0;
    list_each (const ArraySyntax, dimension, dimensions)
        count++;
    for (const Type *type = element; type->kind == TYPE_ARRAY; type = type->element)
        count++;
    if (count > LIMIT_NESTING)
        report_fatal(glsl->context, dimensions->at, "[", "an array has more than %d dimensions", LIMIT_NESTING);
    if (count > 1 && dimensions)
        glsl_require(glsl, dimensions->at, 430, 310, NULL, "array of arrays");
    return add_dimensions(glsl, with_own_extents(glsl, element), dimensions);
}

uint32_t glsl_element_count(const Type *type)
{
    uint64_t count = 1;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        count = MIN(count * MAX(type->extent->size, 1), UINT32_MAX);
    return (uint32_t)count;
}

void glsl_require_sizes(Glsl *glsl, Location at, const Type *type)
{
    for (; type->kind == TYPE_ARRAY; type = type->element)
        if (glsl_forbid(glsl, type_is_unsized(type), at, "[]", "this array needs a size"))
            return;
}

void glsl_check_void(Glsl *glsl, Draft *draft)
{
    if (draft_forbid(glsl, draft, type_innermost(draft->type)->kind == TYPE_VOID, "cannot have type 'void'"))
        draft->type = type_error();
}

void glsl_check_small_types(Glsl *glsl, Location at, const Type *type)
{
    static const Scalar small[] = {SCALAR_FLOAT16, SCALAR_INT16, SCALAR_UINT16, SCALAR_INT8, SCALAR_UINT8};
    if (!glsl->dialect->requested[GL_EXT_shader_16bit_storage] && !glsl->dialect->requested[GL_EXT_shader_8bit_storage])
        return;
    if (type_innermost(type)->kind == TYPE_IMAGE || type_is_cooperative(type_innermost(type)))
        return;
    for (size_t index = 0; index < COUNT_OF(small); index++)
        if (!glsl_has_arithmetic(glsl, at, small[index]) && type_contains_scalar(type, small[index]))
            glsl_require_arithmetic(
                glsl, at, small[index],
                arena_format(glsl->arena, "%s outside a uniform or buffer", scalar_name(small[index])));
}

static void check_struct_member(Glsl *glsl, Draft *member)
{
    Qualifiers *qualifiers = &member->qualifiers;
    const uint64_t forbidden =
        QUAL_ANY_AUXILIARY | QUAL_ANY_INTERPOLATION | QUAL_ANY_MEMORY | QUAL_INVARIANT | QUAL_NONUNIFORM;
    /* A struct in a descriptor heap describes its images and buffers in full. */
    const Type *type = type_innermost(member->type);
    bool is_descriptor =
        glsl_enabled(glsl, member->at, ANY_OF(GL_EXT_structured_descriptor_heap)) && !type_is_numeric(type);
    if (!is_descriptor && draft_forbid(glsl, member,
                                       qualifiers->storage > STORAGE_GLOBAL || (qualifiers->flags & forbidden) ||
                                           qualifiers_have_layout(qualifiers),
                                       "a struct's member takes no qualifier but a precision"))
        *qualifiers = *qualifiers_plain(STORAGE_TEMPORARY, qualifiers->precision);
    glsl_require_sizes(glsl, member->at, member->type);
}

static const Type *read_member_type(Glsl *glsl, const Decl *declaration, Written *written)
{
    if (declaration->kind == DECL_BLOCK) {
        *written = (Written){0};
        return glsl_inline_block(glsl, declaration);
    }
    const TypeSyntax *syntax = declaration->type;
    glsl_read_qualifiers(glsl, syntax->qualifiers, written);
    glsl_forbid_modes(glsl, syntax->at, written);
    const Type *type = glsl_type(glsl, syntax);
    if (syntax->arrays)
        glsl_require(glsl, syntax->at, 120, 300, ANY_OF(GL_3DL_array_objects), "array type");
    glsl_settle_precision(glsl, syntax->at, type, &written->qualifiers);
    const Qualifiers *descriptor = buffer_type_qualifiers(type_innermost(type));
    if (descriptor) {
        written->qualifiers.storage = descriptor->storage;
        written->qualifiers.flags |= descriptor->flags;
        written->qualifiers.packing = descriptor->packing;
        written->qualifiers.matrix = descriptor->matrix;
    }
    return type;
}

static void add_members(Glsl *glsl, const Decl *declaration, bool is_block, Map *names, Record *record)
{
    Written written;
    const Type *type = read_member_type(glsl, declaration, &written);
    list_each (const Declarator, declarator, declaration->declarators) {
        Draft member = {declarator->at, declarator->name, glsl_array_type(glsl, type, declarator->arrays),
                        written.qualifiers};
        glsl_check_void(glsl, &member);
        glsl_apply_image_size(&written, &member);
        if (!is_block)
            check_struct_member(glsl, &member);
        draft_forbid(glsl, &member, map_slot(&glsl->context->scratch, names, map_key(member.name))->number++ != 0,
                     "another member has this name");
        Member added = {member.name, member.type, qualifiers_keep(glsl->arena, &member.qualifiers), member.at};
        vector_push(glsl->arena, &record->members, added);
    }
}

Record *glsl_record(Glsl *glsl, const RecordSyntax *syntax, bool is_block)
{
    Record *record = arena_new(glsl->arena, Record);
    record->name = syntax->name ? syntax->name : name_of(glsl->context, "");
    record->at = syntax->at;
    glsl_forbid(glsl, glsl->declarations->record_depth > 0, syntax->at, record->name->text,
                "a struct cannot be defined within a struct or block");
    glsl->declarations->record_depth++;
    Map names = {0};
    list_each (const Decl, member, syntax->members)
        if (member->kind != DECL_ERROR)
            add_members(glsl, member, is_block, &names, record);
    glsl->declarations->record_depth--;
    return record;
}

/* Keeps the structs within structs few enough for the walkers that recurse into them. */
static void check_struct_depth(Glsl *glsl, Record *record)
{
    Map *depths = &glsl->declarations->struct_depths;
    uint64_t depth = 1;
    vector_each (index, &record->members) {
        const Type *type = record->members.items[index].type;
        uint64_t levels = 1;
        for (; type->kind == TYPE_ARRAY; type = type->element)
            levels++;
        if (type->kind == TYPE_STRUCT)
            levels += MAX(map_get(depths, map_key(type->record)).number, 1);
        depth = MAX(depth, levels);
    }
    if (depth > LIMIT_NESTING)
        report_fatal(glsl->context, record->at, record->name->text, "types are nested more than %d deep",
                     LIMIT_NESTING);
    if (depth > 1)
        map_slot(glsl->arena, depths, map_key(record))->number = depth;
}

static const Type *struct_type(Glsl *glsl, const RecordSyntax *syntax)
{
    Record *record = glsl_record(glsl, syntax, false);
    check_struct_depth(glsl, record);
    const Type *type = type_of_record(glsl->arena, TYPE_STRUCT, record);
    if (syntax->name &&
        !glsl_forbid(glsl, glsl_name_is_taken(glsl, syntax->name), syntax->at, syntax->name->text, "redefinition"))
        scope_bind(&glsl->sema, syntax->name,
                   symbol_new(glsl->context, SYMBOL_TYPE, syntax->at, syntax->name, type, TEMPORARY));
    return type;
}

const Type *glsl_type(Glsl *glsl, const TypeSyntax *syntax)
{
    const Type *type = type_error();
    if (syntax->kind == TYPE_SYNTAX_KEYWORD)
        type = keyword_type(glsl, syntax);
    else if (syntax->kind == TYPE_SYNTAX_NAMED)
        type = named_type(glsl, syntax);
    else if (syntax->kind == TYPE_SYNTAX_STRUCT)
        type = struct_type(glsl, syntax->record);
    else if (syntax->kind == TYPE_SYNTAX_SPIRV)
        type = glsl_spirv_type(glsl, syntax);
    return syntax->arrays ? glsl_array_type(glsl, type, syntax->arrays) : type;
}
