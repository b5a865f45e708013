/* Matches a call's arguments against the signatures of a built-in function. */
#include "sema/glsl/builtins/signature.h"

#include "sema/analysis.h"

typedef struct Overload {
    uint16_t operation;
    uint16_t signature;
} Overload;

struct Family {
    uint16_t name;           /* into family_names */
    uint16_t first_overload; /* the next family's first ends them */
};

#include "generated/functions.inc"

/* The variables of a signature, each bound by the first argument that decides it. */
typedef struct SignatureVariables {
    Glsl *glsl;
    const Signature *signature;
    Scalar scalar;
    const Type *sized; /* a type with the size of SHAPE_N */
    const Type *image;
    uint32_t columns;
    uint32_t rows;
} SignatureVariables;

const Family *signature_family(const Name *name)
{
    size_t low = 0;
    size_t high = sizeof families / sizeof *families - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const char *other = family_names + families[middle].name;
        int order = name->text[0] == other[0] ? strcmp(name->text, other) : name->text[0] - other[0];
        if (order == 0)
            return &families[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

void glsl_list_builtin_functions(Text *out)
{
    for (size_t i = 0; i + 1 < sizeof families / sizeof *families; i++)
        text_format(out, "%s\n", family_names + families[i].name);
}

static uint32_t client_bit(const Settings *settings)
{
    if (settings->target.client == CLIENT_VULKAN)
        return settings->relaxed_vulkan ? FOR_RELAXED : FOR_VULKAN;
    return settings->target.client == CLIENT_OPENGL ? FOR_OPENGL : FOR_VALIDATION;
}

static bool is_visible(const Glsl *glsl, const Signature *signature)
{
    const SignatureAvailability *availability = &availabilities[signature->availability];
    const Dialect *dialect = glsl->dialect;
    if (!dialect_since(dialect, availability->desktop, availability->es))
        return false;
    if (dialect_since(dialect, availability->desktop_removed, availability->es_removed) &&
        dialect->profile != PROFILE_COMPATIBILITY)
        return false;
    return (!availability->stages || stage_is(glsl->stage, availability->stages)) &&
           (!availability->clients || (availability->clients & client_bit(glsl->sema.settings)));
}

bool signature_family_is_visible(const Glsl *glsl, const Family *family)
{
    for (uint32_t i = family->first_overload; i < family[1].first_overload; i++)
        if (is_visible(glsl, &signatures[overloads[i].signature]))
            return true;
    return false;
}

Precision pattern_precision(const Glsl *glsl, const Pattern *pattern)
{
    uint32_t flags = glsl->obeys_precision ? pattern->flags : 0;
    if (!dialect_is_es(glsl->dialect))
        flags &= PATTERN_LOWP | PATTERN_HIGHP;
    if (flags & (PATTERN_HIGHP | PATTERN_ES_HIGHP))
        return PRECISION_HIGH;
    if (flags & PATTERN_ES_MEDIUMP)
        return PRECISION_MEDIUM;
    return flags & (PATTERN_LOWP | PATTERN_ES_LOWP) ? PRECISION_LOW : PRECISION_NONE;
}

/* Images. */

_Static_assert(FORM_BUFFER == (DIM_BUFFER - DIM_1D) * FORM_2D, "ImageForm has four places for each Dimension");

static ImageForm image_form(Image image)
{
    if (image.external || image.yuv)
        return image.yuv ? FORM_YUV : FORM_EXTERNAL;
    if (image.multisampled)
        return image.arrayed ? FORM_2D_MS_ARRAY : FORM_2D_MS;
    if (image.dimension == DIM_NONE)
        return FORM_2D;
    return (ImageForm)((image.dimension - DIM_1D) * FORM_2D + image.arrayed + (image.shadow ? FORM_1D_SHADOW : 0));
}

static const Type *bind_image(SignatureVariables *variables, const Type *type)
{
    const Signature *signature = variables->signature;
    if (type->kind != TYPE_IMAGE || !((signature->images >> type->image.kind) & 1) ||
        !((signature->forms >> image_form(type->image)) & 1) ||
        (signature->texel_scalars && !((signature->texel_scalars >> type->scalar) & 1)))
        return NULL;
    variables->image = type;
    return type;
}

static uint32_t dimension_count(Image image)
{
    static const uint8_t counts[] = {
        [DIM_NONE] = 2, [DIM_1D] = 1, [DIM_2D] = 2, [DIM_3D] = 3, [DIM_CUBE] = 3, [DIM_RECT] = 2, [DIM_BUFFER] = 1};
    return counts[image.dimension];
}

/* A depth reference is always a float, so it cannot be part of a float16 coordinate. */
static bool compares_apart(const SignatureVariables *variables)
{
    Image image = variables->image->image;
    return image.shadow && (variables->scalar == SCALAR_FLOAT16 || image_form(image) == FORM_CUBE_ARRAY_SHADOW);
}

static uint32_t image_vector_size(const SignatureVariables *variables, Shape shape)
{
    Image image = variables->image->image;
    uint32_t layered = dimension_count(image) + image.arrayed;
    switch (shape) {
    case SHAPE_DIMENSIONS:
        return dimension_count(image);
    case SHAPE_COORDINATE:
        if (!image.shadow)
            return layered;
        return (layered < 2 ? 2 : layered) + !compares_apart(variables);
    case SHAPE_PROJECTIVE:
        return layered + 1;
    case SHAPE_PROJECTIVE4:
        return compares_apart(variables) ? 3 : 4;
    case SHAPE_PLACE:
        return image.dimension == DIM_CUBE ? 3 : layered;
    case SHAPE_SIZE:
        return layered - (image.dimension == DIM_CUBE);
    case SHAPE_TEXEL:
        return image.shadow ? 1 : 4;
    default:
        return layered;
    }
}

static bool is_present(const SignatureVariables *variables, const Pattern *pattern)
{
    if (pattern->flags < PATTERN_IF_COMPARE || !variables->image)
        return true;
    Image image = variables->image->image;
    if (pattern->flags & PATTERN_IF_COMPARE)
        return compares_apart(variables);
    if (pattern->flags & PATTERN_IF_MULTISAMPLED)
        return image.multisampled;
    return !image.multisampled && image.dimension != DIM_RECT && image.dimension != DIM_BUFFER;
}

/* Scalars and shapes. Where a function takes `given`, that is the argument's type, or NULL for the result. */

static bool admits_scalar(const SignatureVariables *variables, Scalar scalar)
{
    if (!((variables->signature->scalars >> scalar) & 1))
        return false;
    return !variables->image || scalar != SCALAR_FLOAT16 || variables->image->scalar == SCALAR_FLOAT16;
}

static Scalar bind_scalar(SignatureVariables *variables, const Pattern *pattern, const Type *given)
{
    if (pattern->element < SCALAR_COUNT)
        return pattern->element;
    if (pattern->element == ELEMENT_G)
        return variables->image ? variables->image->scalar : SCALAR_NONE;
    if (!variables->scalar && given)
        variables->scalar = given->scalar;
    if (!admits_scalar(variables, variables->scalar))
        return SCALAR_NONE;
    if (pattern->element == ELEMENT_T)
        return variables->scalar;
    return scalar_integer(scalar_bits(variables->scalar), pattern->element == ELEMENT_S);
}

static bool admits_size(const Signature *signature, Shape shape, const Type *type)
{
    if (type->kind == TYPE_LONG_VECTOR)
        return signature->takes_long;
    if (type->kind == TYPE_COOPERATIVE_VECTOR)
        return signature->takes_cooperative;
    return shape != SHAPE_LONG && (type->kind == TYPE_VECTOR || (type->kind == TYPE_SCALAR && shape == SHAPE_N));
}

static const Type *bind_size(SignatureVariables *variables, Shape shape, Scalar scalar, const Type *given)
{
    if (!variables->sized) {
        if (!given || !admits_size(variables->signature, shape, given))
            return NULL;
        variables->sized = given;
    }
    const Type *sized = variables->sized;
    return sized->scalar == scalar ? sized : type_with_scalar(variables->glsl->arena, sized, scalar);
}

static const Type *bind_matrix(SignatureVariables *variables, Shape shape, Scalar scalar, const Type *given)
{
    if (!variables->columns) {
        if (!given || given->kind != TYPE_MATRIX || (shape == SHAPE_CXC && given->columns != given->rows))
            return NULL;
        variables->columns = given->columns;
        variables->rows = given->rows;
    }
    if (shape == SHAPE_RXC)
        return type_matrix(scalar, variables->rows, variables->columns);
    return type_matrix(scalar, variables->columns, variables->rows);
}

static const Type *bind_side(uint32_t *side, Scalar scalar, const Type *given)
{
    if (!given || given->kind != TYPE_VECTOR)
        return NULL;
    *side = given->rows;
    return type_vector(scalar, *side);
}

static const Type *long_vector_type(Arena *arena, Scalar scalar, uint32_t size)
{
    TypeParameters *parameters = arena_new(arena, TypeParameters);
    vector_push(arena, &parameters->values, (Extent){.size = size});
    Type *type = arena_clone(arena, type_bare(TYPE_LONG_VECTOR));
    type->scalar = scalar;
    type->parameters = parameters;
    return type;
}

static const Type *bind_numeric(SignatureVariables *variables, const Pattern *pattern, const Type *given)
{
    Scalar scalar = bind_scalar(variables, pattern, given);
    Shape shape = pattern->shape;
    if (!scalar)
        return NULL;
    if (shape <= SHAPE_4)
        return type_vector(scalar, shape);
    if (shape <= SHAPE_LONG)
        return bind_size(variables, shape, scalar, given);
    if (shape <= SHAPE_R)
        return bind_side(shape == SHAPE_C ? &variables->columns : &variables->rows, scalar, given);
    if (shape <= SHAPE_CXC)
        return bind_matrix(variables, shape, scalar, given);
    if (shape == SHAPE_4X3)
        return type_matrix(scalar, 4, 3);
    if (shape <= SHAPE_16)
        return long_vector_type(variables->glsl->arena, scalar, shape == SHAPE_8 ? 8 : 16);
    return variables->image ? type_scalar_or_vector(scalar, image_vector_size(variables, shape)) : NULL;
}

/* Arrays never convert. */
static const Type *bind_array(SignatureVariables *variables, const Pattern *pattern, const Type *given)
{
    if (given->kind != TYPE_ARRAY || (pattern->length != ANY_LENGTH && given->extent->size != pattern->length))
        return NULL;
    if (pattern->rule == RULE_ENCODED_SOURCE || pattern->rule == RULE_ENCODED_TARGET)
        return given;
    if (pattern->element == ELEMENT_ANY)
        return given->element->kind == TYPE_SCALAR || given->element->kind == TYPE_VECTOR ? given : NULL;
    return bind_numeric(variables, pattern, given->element) == given->element ? given : NULL;
}

/* The type that the argument is passed as, or NULL where no conversion could make it fit. */
static const Type *bind_parameter(SignatureVariables *variables, const Pattern *pattern, const Type *given)
{
    if (pattern->length)
        return bind_array(variables, pattern, given);
    switch (pattern->element) {
    case ELEMENT_I:
        return bind_image(variables, given);
    case ELEMENT_OBJECT:
        return given->kind == pattern->shape ? given : NULL;
    case ELEMENT_ANY:
        return given->kind == TYPE_VOID || given->kind == TYPE_FUNCTION ? NULL : given;
    default:
        if (pattern->rule == RULE_WIDE_OFFSET && given->kind == TYPE_SCALAR && scalar_bits(given->scalar) == 64)
            return type_scalar(SCALAR_UINT64);
        return bind_numeric(variables, pattern, given);
    }
}

static const Type *result_type(SignatureVariables *variables, const Pattern *pattern, Node *const *arguments)
{
    switch (pattern->element) {
    case ELEMENT_VOID:
        return type_void();
    case ELEMENT_OBJECT:
        return type_bare(pattern->shape);
    case ELEMENT_LIKE:
        return arguments[pattern->shape - SHAPE_1]->type;
    default:
        return bind_numeric(variables, pattern, NULL);
    }
}

/* Matching. */

/* One way to try a signature on a call. */
typedef struct SignatureTrial {
    Glsl *glsl;
    Location at;
    Node *const *arguments;
    uint32_t count;
    bool converts;
    bool has_long_vector;
    Scalar scalar; /* T, or SCALAR_NONE to take it from the arguments */
} SignatureTrial;

static bool fits(const SignatureTrial *attempt, const Pattern *pattern, const Type *given, const Type *formal)
{
    if (given == formal || (formal && type_is_cooperative(formal) && type_equal(given, formal)))
        return true;
    if (!formal || !attempt->converts || (pattern->flags & (PATTERN_EXACT | PATTERN_INOUT)))
        return false;
    /* A long vector alone decides T. */
    if (attempt->has_long_vector && (pattern->element == ELEMENT_T || type_is_cooperative(given)))
        return false;
    Sema *sema = &attempt->glsl->sema;
    if (pattern->flags & PATTERN_OUT)
        return sema->rules->converts(sema, attempt->at, formal, given);
    return sema->rules->converts(sema, attempt->at, given, formal);
}

static bool try_overload(const SignatureTrial *attempt, const Overload *overload, BuiltinMatch *match)
{
    const Signature *signature = &signatures[overload->signature];
    SignatureVariables variables = {.glsl = attempt->glsl, .signature = signature, .scalar = attempt->scalar};
    const Pattern *result = &patterns[signature->result];
    const Pattern *pattern = result + 1;
    uint32_t index = 0;
    for (; pattern <= result + signature->parameter_count; pattern += !pattern->repeats) {
        if (!is_present(&variables, pattern))
            continue;
        if (index == attempt->count) {
            if (!pattern->is_optional)
                return false;
            break;
        }
        const Type *given = attempt->arguments[index]->type;
        const Type *formal = bind_parameter(&variables, pattern, given);
        if (!fits(attempt, pattern, given, formal))
            return false;
        match->formals[index++] = (Formal){formal, pattern};
    }
    if (index < attempt->count)
        return false;
    match->operation = overload->operation;
    match->signature = signature;
    match->availability = &availabilities[signature->availability];
    match->result = (Formal){result_type(&variables, result, attempt->arguments), result};
    return true;
}

static bool is_worth_trying(const Glsl *glsl, const Overload *overload, uint32_t count)
{
    const Signature *signature = &signatures[overload->signature];
    return count >= signature->required_count && (count <= signature->parameter_count || signature->is_variadic) &&
           is_visible(glsl, signature);
}

bool signature_match_exactly(Glsl *glsl, const Family *family, Node *const *arguments, uint32_t count,
                             BuiltinMatch *match)
{
    SignatureTrial attempt = {.glsl = glsl, .arguments = arguments, .count = count};
    for (uint32_t i = family->first_overload; i < family[1].first_overload; i++)
        if (is_worth_trying(glsl, &overloads[i], count) && try_overload(&attempt, &overloads[i], match))
            return true;
    return false;
}

static Function *candidate_of(Glsl *glsl, const BuiltinMatch *match, uint32_t count)
{
    Arena *scratch = &glsl->context->scratch;
    BuiltinMatch *kept = arena_clone(scratch, match);
    kept->formals = arena_duplicate(scratch, match->formals, count * sizeof *match->formals);
    Function *function = arena_new(scratch, Function);
    function->result = match->result.type;
    function->extra = kept;
    function->parameters.items = arena_array(scratch, Parameter, count);
    function->parameters.count = function->parameters.capacity = count;
    for (uint32_t i = 0; i < count; i++) {
        Storage storage = pattern_storage(match->formals[i].pattern);
        function->parameters.items[i].type = match->formals[i].type;
        function->parameters.items[i].qualifiers = qualifiers_plain(storage, PRECISION_NONE);
    }
    return function;
}

/* The scalars that T may be through conversion: the functions of the sized types came with 4.50 and ESSL 3.10. */
static uint32_t conversion_targets(const Glsl *glsl, const Signature *signature)
{
    if (!signature->scalars)
        return 1U << SCALAR_NONE;
    if (dialect_since(glsl->dialect, 450, 310) || glsl->dialect->requested[GL_NV_gpu_shader5])
        return signature->scalars;
    return signature->scalars &
           (1U << SCALAR_BOOL | 1U << SCALAR_INT | 1U << SCALAR_UINT | 1U << SCALAR_FLOAT | 1U << SCALAR_DOUBLE);
}

void signature_gather(Glsl *glsl, Location at, const Family *family, Node *const *arguments, uint32_t count,
                      Candidates *candidates)
{
    Arena *scratch = &glsl->context->scratch;
    SignatureTrial attempt = {.glsl = glsl, .at = at, .arguments = arguments, .count = count, .converts = true};
    for (uint32_t i = 0; i < count; i++)
        attempt.has_long_vector |= arguments[i]->type->kind == TYPE_LONG_VECTOR;
    BuiltinMatch match = {.formals = arena_array(scratch, Formal, count)};
    for (uint32_t i = family->first_overload; i < family[1].first_overload; i++) {
        if (!is_worth_trying(glsl, &overloads[i], count))
            continue;
        uint32_t targets = conversion_targets(glsl, &signatures[overloads[i].signature]);
        for (attempt.scalar = SCALAR_NONE; attempt.scalar < SCALAR_COUNT; attempt.scalar++) {
            if (((targets >> attempt.scalar) & 1) && try_overload(&attempt, &overloads[i], &match)) {
                Function *candidate = candidate_of(glsl, &match, count);
                vector_push(scratch, candidates, candidate);
            }
        }
    }
}

/* Measuring. A wrong count or a wrong image is further off than a wrong number, and that than a conversion. */

enum { CONVERSION_DISTANCE = 1, TYPE_DISTANCE = 16, KIND_DISTANCE = 40 };

static void note_misfit(Misfit *misfit, uint32_t argument, const Type *wanted, uint32_t distance)
{
    if (misfit->distance < TYPE_DISTANCE) {
        misfit->argument = argument;
        misfit->wanted = wanted;
    }
    misfit->distance += distance;
}

static Misfit measure(const SignatureTrial *trial, const char *name, const Signature *signature)
{
    SignatureVariables variables = {.glsl = trial->glsl, .signature = signature, .scalar = trial->scalar};
    const Pattern *result = &patterns[signature->result];
    Misfit misfit = {{trial->glsl, name, signature, result, trial->scalar}};
    uint32_t index = 0;
    for (const Pattern *pattern = result + 1; pattern <= result + signature->parameter_count;
         pattern += !pattern->repeats) {
        if (!is_present(&variables, pattern))
            continue;
        if (index == trial->count) {
            if (!pattern->is_optional)
                note_misfit(&misfit, index, NULL, KIND_DISTANCE);
            break;
        }
        const Type *given = trial->arguments[index]->type;
        const Type *formal = bind_parameter(&variables, pattern, given);
        if (!fits(trial, pattern, given, formal))
            note_misfit(&misfit, index, formal, formal ? TYPE_DISTANCE : KIND_DISTANCE);
        else if (given != formal && misfit.distance % TYPE_DISTANCE < TYPE_DISTANCE - 1)
            misfit.distance += CONVERSION_DISTANCE;
        index++;
    }
    if (index < trial->count) {
        misfit.is_extra = misfit.distance < TYPE_DISTANCE;
        note_misfit(&misfit, index, NULL, KIND_DISTANCE);
    }
    misfit.instance.image = variables.image;
    return misfit;
}

void signature_measure(Glsl *glsl, Location at, const Family *family, Node *const *arguments, uint32_t count,
                       Misfits *misfits)
{
    SignatureTrial trial = {.glsl = glsl, .at = at, .arguments = arguments, .count = count, .converts = true};
    for (uint32_t i = family->first_overload; i < family[1].first_overload; i++) {
        const Signature *signature = &signatures[overloads[i].signature];
        uint32_t targets = is_visible(glsl, signature) ? conversion_targets(glsl, signature) : 0;
        Misfit best = {.distance = UINT32_MAX};
        for (trial.scalar = SCALAR_NONE; trial.scalar < SCALAR_COUNT; trial.scalar++) {
            if (!((targets >> trial.scalar) & 1) || !glsl_has_arithmetic(glsl, at, trial.scalar))
                continue;
            Misfit misfit = measure(&trial, family_names + family->name, signature);
            if (misfit.distance < best.distance || (misfit.distance == best.distance && trial.scalar == SCALAR_FLOAT))
                best = misfit;
        }
        if (best.distance >= TYPE_DISTANCE && best.distance != UINT32_MAX)
            vector_push(&glsl->context->scratch, misfits, best);
    }
}

/* Listing. */

static bool is_enabled(const Glsl *glsl, const Signature *signature)
{
    const SignatureAvailability *availability = &availabilities[signature->availability];
    return dialect_since(glsl->dialect, availability->desktop_core, availability->es_core) ||
           glsl_enabled(glsl, NO_LOCATION, availability->extensions);
}

void signature_list(Glsl *glsl, Vocabulary *vocabulary,
                    void (*visit)(SignatureInstance instance, Vocabulary *vocabulary))
{
    for (const Family *family = families; family + 1 < families + COUNT_OF(families); family++) {
        const char *name = family_names + family->name;
        for (uint32_t i = family->first_overload; i < family[1].first_overload && vocabulary_wants(vocabulary, name);
             i++) {
            const Signature *signature = &signatures[overloads[i].signature];
            if (is_visible(glsl, signature) && is_enabled(glsl, signature))
                visit((SignatureInstance){glsl, name, signature, &patterns[signature->result]}, vocabulary);
        }
    }
}

static SignatureVariables variables_of(const SignatureInstance *instance)
{
    return (SignatureVariables){.glsl = instance->glsl,
                                .signature = instance->signature,
                                .scalar = instance->scalar,
                                .sized = type_vector(SCALAR_FLOAT, MAX_COMPONENTS),
                                .image = instance->image,
                                .columns = MAX_COMPONENTS,
                                .rows = MAX_COMPONENTS};
}

bool signature_instance_has(const SignatureInstance *instance, const Pattern *pattern)
{
    SignatureVariables variables = variables_of(instance);
    return is_present(&variables, pattern);
}

const Type *signature_instance_type(const SignatureInstance *instance, const Pattern *pattern)
{
    SignatureVariables variables = variables_of(instance);
    if (pattern->element == ELEMENT_I)
        return instance->image;
    if (pattern->element == ELEMENT_OBJECT)
        return pattern->shape >= TYPE_ATOMIC_COUNTER && pattern->shape <= TYPE_HIT_OBJECT_EXT
                   ? type_bare(pattern->shape)
                   : NULL;
    return pattern->element <= ELEMENT_G ? bind_numeric(&variables, pattern, variables.sized) : NULL;
}
