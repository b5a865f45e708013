/* Precision statements, the scopes that they last for, and the precision of a declaration that states none. */
#include "sema/glsl/declarations/qualifiers.h"
#include "sema/glsl/declarations/state.h"

enum { NO_KEY, FLOAT_KEY, INTEGER_KEY, COUNTER_KEY, FIRST_IMAGE_KEY };

/* Types with one key share a default. */
static uint32_t precision_key(const Type *type)
{
    if (type->kind == TYPE_IMAGE) {
        Image image = type->image;
        /* As in glslang, texture2D has the default of sampler2D. */
        uint32_t kind = image.kind == IMAGE_TEXTURE ? IMAGE_COMBINED : image.kind;
        uint32_t variant =
            image.arrayed | image.shadow << 1 | image.multisampled << 2 | image.external << 3 | image.yuv << 4;
        return FIRST_IMAGE_KEY + (variant | image.dimension << 8 | kind << 12 | type->scalar << 16);
    }
    if (type->kind == TYPE_ATOMIC_COUNTER)
        return COUNTER_KEY;
    if (!type_is_numeric(type) && type->kind != TYPE_COOPERATIVE_MATRIX_NV)
        return NO_KEY;
    if (type->scalar == SCALAR_FLOAT)
        return FLOAT_KEY;
    return type->scalar == SCALAR_INT || type->scalar == SCALAR_UINT ? INTEGER_KEY : NO_KEY;
}

/* The default before any precision statement. */
static Precision initial_precision(const Glsl *glsl, const Type *type, uint32_t key)
{
    if (!glsl_is_es(glsl) || key == COUNTER_KEY)
        return PRECISION_HIGH;
    if (key < FIRST_IMAGE_KEY) {
        if (glsl->stage != STAGE_FRAGMENT)
            return PRECISION_HIGH;
        return key == FLOAT_KEY ? PRECISION_NONE : PRECISION_MEDIUM;
    }
    Image image = type->image;
    bool is_basic = (image.kind == IMAGE_COMBINED || image.kind == IMAGE_TEXTURE) && type->scalar == SCALAR_FLOAT &&
                    !image.arrayed && !image.shadow && !image.multisampled &&
                    (image.dimension == DIM_2D || image.dimension == DIM_CUBE);
    return is_basic ? PRECISION_LOW : PRECISION_NONE;
}

Precision glsl_default_precision(Glsl *glsl, const Type *type)
{
    type = type_innermost(type);
    uint32_t key = glsl->obeys_precision ? precision_key(type) : NO_KEY;
    if (key == NO_KEY)
        return PRECISION_NONE;
    Precision stated = (Precision)map_get(&glsl->declarations->precisions, key).number;
    return stated ? stated : initial_precision(glsl, type, key);
}

static void set_default(Glsl *glsl, uint32_t key, Precision precision)
{
    GlslDeclarations *state = glsl->declarations;
    MapValue *slot = map_slot(glsl->arena, &state->precisions, key);
    PrecisionChange change = {key, scope_depth(&glsl->sema), (Precision)slot->number};
    vector_push(glsl->arena, &state->precision_changes, change);
    slot->number = precision;
    state->stated_defaults |= key < COUNTER_KEY ? key : 0;
}

/* glslang's warning for Vulkan fragment shaders, whose defaults on the desktop differ from ESSL's. */
void glsl_note_precision(Glsl *glsl, Location at)
{
    uint32_t *stated = &glsl->declarations->stated_defaults;
    if (glsl->stage != STAGE_FRAGMENT || glsl_is_es(glsl) || *stated == (FLOAT_KEY | INTEGER_KEY))
        return;
    *stated = FLOAT_KEY | INTEGER_KEY;
    report_warning(glsl->context, at, "",
                   "every default precision is highp here; to say so or otherwise, write statements such as\n"
                   "         \"precision mediump int; precision highp float;\" ");
}

void glsl_open_scope(Glsl *glsl)
{
    scope_open(&glsl->sema);
}

void glsl_close_scope(Glsl *glsl)
{
    GlslDeclarations *state = glsl->declarations;
    while (state->precision_changes.count && vector_last(&state->precision_changes).depth == scope_depth(&glsl->sema)) {
        PrecisionChange change = vector_pop(&state->precision_changes);
        map_slot(glsl->arena, &state->precisions, change.key)->number = change.previous;
    }
    scope_close(&glsl->sema);
}

Precision glsl_precision_of_word(QualifierWord word)
{
    _Static_assert(WORD_HIGHP - WORD_LOWP == PRECISION_HIGH - PRECISION_LOW, "the words are in Precision's order");
    assert(word >= WORD_LOWP && word <= WORD_HIGHP);
    return PRECISION_LOW + (word - WORD_LOWP);
}

void glsl_declare_precision(Glsl *glsl, const Decl *declaration)
{
    const QualifierSyntax *word = declaration->type->qualifiers;
    glsl_require(glsl, word->at, 130, ALWAYS, NULL, "precision");
    Precision precision = glsl->obeys_precision ? glsl_precision_of_word(word->word) : PRECISION_NONE;
    const Type *type = glsl_type(glsl, declaration->type);
    uint32_t key = precision_key(type);
    if (type_is_error(type))
        return;
    if (key == NO_KEY || (key < COUNTER_KEY && (type->kind != TYPE_SCALAR || type->scalar == SCALAR_UINT)))
        report_error(glsl->context, declaration->first, sema_spell(&glsl->sema, type),
                     "a precision statement takes 'float', 'int' or an opaque type");
    else if (precision && !glsl_forbid(glsl, key == COUNTER_KEY && precision != PRECISION_HIGH, declaration->first,
                                       "atomic_uint", "can only be highp"))
        set_default(glsl, key, precision);
}

static void report_missing(Glsl *glsl, Location at, const Type *type, uint32_t key)
{
    const char *spelling = key == FLOAT_KEY ? "float" : sema_spell(&glsl->sema, type);
    (glsl->sema.settings->relaxed_errors ? report_warning : report_error)(
        glsl->context, at, spelling, "has no default precision; state one, as in 'precision mediump %s;'", spelling);
    /* Like glslang, report the first float of a scope, and every opaque variable. */
    if (key == FLOAT_KEY)
        set_default(glsl, key, PRECISION_MEDIUM);
}

void glsl_settle_precision(Glsl *glsl, Location at, const Type *type, Qualifiers *qualifiers)
{
    type = type_innermost(type);
    if (!glsl->obeys_precision || type_is_error(type))
        return;
    uint32_t key = precision_key(type);
    if (qualifiers->precision) {
        if (key == NO_KEY && !type_is_cooperative(type))
            report_error(glsl->context, at, sema_spell(&glsl->sema, type), "cannot have a precision qualifier");
        glsl_forbid(glsl, key == COUNTER_KEY && qualifiers->precision != PRECISION_HIGH, at, "atomic_uint",
                    "can only be highp");
    } else if (key != NO_KEY) {
        qualifiers->precision = glsl_default_precision(glsl, type);
        if (!qualifiers->precision) {
            report_missing(glsl, at, type, key);
            qualifiers->precision = PRECISION_MEDIUM;
        }
    }
}
