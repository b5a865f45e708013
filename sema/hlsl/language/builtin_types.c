/* The types that the language names itself: scalars, vectors, matrices and objects, and those of the vk namespace. */
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/lookup.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"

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

NOINLINE void hlsl_read_keyword_type(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax)
{
    *declared = keyword_type(hlsl, syntax);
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

const Path *hlsl_vulkan_step(Hlsl *hlsl, const Path *path)
{
    if (!path->name)
        path = path->next;
    const Path *step = name_is(path->name, "vk") ? path->next : NULL;
    if (!path->next && hlsl_in_namespace(hlsl, "vk") && !hlsl_find(hlsl, NO_LOCATION, path->name, NAME_TYPE))
        step = path;
    return step && !step->next && (name_is(step->name, "BufferPointer") || hlsl_is_vulkan_type(step->name)) ? step
                                                                                                            : NULL;
}

NOINLINE void hlsl_read_vulkan_type(Hlsl *hlsl, HlslDeclared *declared, const Path *step)
{
    if (name_is(step->name, "BufferPointer"))
        read_buffer_pointer(hlsl, declared, step);
    else
        *declared = hlsl_vulkan_type(hlsl, step);
}
