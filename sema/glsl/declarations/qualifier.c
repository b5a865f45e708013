/* Reads a list of qualifier words: when each is available, their order, and which may stand together. */
#include "sema/glsl/availability.h"
#include "sema/glsl/declarations/qualifiers.h"

/* Before GLSL 4.20 and ESSL 3.10, qualifiers must come in this order. */
typedef enum Rank {
    RANK_ANYWHERE,
    RANK_PRECISE,
    RANK_INVARIANT,
    RANK_INTERPOLATION,
    RANK_AUXILIARY,
    RANK_STORAGE,
    RANK_PRECISION,
} Rank;

typedef struct WordRule {
    uint8_t rank;
    uint8_t storage;
    bool global_only;
    Stages stages; /* 0 for all */
    uint64_t flags;
    Availability availability;
} WordRule;

#define STORAGE(name, ...)                                                                                             \
    {                                                                                                                  \
        RANK_STORAGE, STORAGE_##name, true, __VA_ARGS__                                                                \
    }
#define FLAG(rank, name, in_stages, ...)                                                                               \
    {                                                                                                                  \
        RANK_##rank, 0, true, in_stages, QUAL_##name, __VA_ARGS__                                                      \
    }
#define ANYWHERE(name, ...)                                                                                            \
    {                                                                                                                  \
        RANK_ANYWHERE, 0, false, 0, QUAL_##name, __VA_ARGS__                                                           \
    }

enum {
    IN_HIT_STAGES = IN_RINT | IN_RAHIT | IN_RCHIT,
    IN_PAYLOAD_READERS = IN_RAHIT | IN_RCHIT | IN_RMISS,
    IN_TRACERS = IN_RGEN | IN_RCHIT | IN_RMISS,
};

static const WordRule word_rules[QUALIFIER_WORD_COUNT] = {
    [WORD_CONST] = {RANK_STORAGE, STORAGE_CONST},
    [WORD_IN] = STORAGE(PARAMETER_IN, 0),
    [WORD_OUT] = STORAGE(PARAMETER_OUT, 0),
    [WORD_INOUT] = STORAGE(PARAMETER_INOUT, 0),
    [WORD_UNIFORM] = STORAGE(UNIFORM, 0),
    [WORD_BUFFER] = STORAGE(BUFFER, 0),
    [WORD_SHARED] = STORAGE(SHARED, IN_WORKGROUP_STAGES, 0, {430, 310, {GL_ARB_compute_shader}}),
    [WORD_ATTRIBUTE] = STORAGE(INPUT, IN_VERT),
    [WORD_VARYING] = STORAGE(INPUT, 0),
    [WORD_TASK_PAYLOAD_SHARED_EXT] = STORAGE(TASK_PAYLOAD, IN_TASK | IN_MESH),
    [WORD_RAY_PAYLOAD_NV] = STORAGE(PAYLOAD, IN_TRACERS | IN_RAHIT, 0, {460, NEVER, {GL_NV_ray_tracing}}),
    [WORD_RAY_PAYLOAD_EXT] = STORAGE(PAYLOAD, IN_TRACERS | IN_RAHIT, 0, {460, NEVER, {GL_EXT_ray_tracing}}),
    [WORD_RAY_PAYLOAD_IN_NV] = STORAGE(PAYLOAD_IN, IN_PAYLOAD_READERS, 0, {460, NEVER, {GL_NV_ray_tracing}}),
    [WORD_RAY_PAYLOAD_IN_EXT] = STORAGE(PAYLOAD_IN, IN_PAYLOAD_READERS, 0, {460, NEVER, {GL_EXT_ray_tracing}}),
    [WORD_HIT_ATTRIBUTE_NV] = STORAGE(HIT_ATTRIBUTE, IN_HIT_STAGES, 0, {460, NEVER, {GL_NV_ray_tracing}}),
    [WORD_HIT_ATTRIBUTE_EXT] = STORAGE(HIT_ATTRIBUTE, IN_HIT_STAGES, 0, {460, NEVER, {GL_EXT_ray_tracing}}),
    [WORD_CALLABLE_DATA_NV] = STORAGE(CALLABLE_DATA, IN_TRACERS | IN_RCALL, 0, {460, NEVER, {GL_NV_ray_tracing}}),
    [WORD_CALLABLE_DATA_EXT] = STORAGE(CALLABLE_DATA, IN_TRACERS | IN_RCALL, 0, {460, NEVER, {GL_EXT_ray_tracing}}),
    [WORD_CALLABLE_DATA_IN_NV] = STORAGE(CALLABLE_DATA_IN, IN_RCALL, 0, {460, NEVER, {GL_NV_ray_tracing}}),
    [WORD_CALLABLE_DATA_IN_EXT] = STORAGE(CALLABLE_DATA_IN, IN_RCALL, 0, {460, NEVER, {GL_EXT_ray_tracing}}),
    [WORD_HIT_OBJECT_ATTRIBUTE_NV] =
        STORAGE(HIT_OBJECT_ATTRIBUTE_NV, IN_TRACERS, 0, WITH(GL_NV_shader_invocation_reorder)),
    [WORD_HIT_OBJECT_ATTRIBUTE_EXT] =
        STORAGE(HIT_OBJECT_ATTRIBUTE_EXT, IN_TRACERS, 0, WITH(GL_EXT_shader_invocation_reorder)),
    [WORD_TILE_IMAGE_EXT] = STORAGE(TILE_IMAGE, IN_FRAG, 0, WITH(GL_EXT_shader_tile_image)),
    [WORD_RESOURCE_HEAP] = STORAGE(RESOURCE_HEAP, 0, 0, WITH(GL_EXT_structured_descriptor_heap)),
    [WORD_SAMPLER_HEAP] = STORAGE(SAMPLER_HEAP, 0, 0, WITH(GL_EXT_structured_descriptor_heap)),
    [WORD_SPIRV_STORAGE_CLASS] = {RANK_STORAGE, STORAGE_SPIRV},

    [WORD_CENTROID] = FLAG(AUXILIARY, CENTROID, 0, {120, 300}),
    [WORD_PATCH] = FLAG(AUXILIARY, PATCH, IN_TESC | IN_TESE, {0}),
    [WORD_SAMPLE] = FLAG(AUXILIARY, SAMPLE, 0, {0}),
    [WORD_PERVERTEX_NV] = FLAG(AUXILIARY, PER_VERTEX_NV, 0, WITH(GL_NV_fragment_shader_barycentric)),
    [WORD_PERVERTEX_EXT] = FLAG(AUXILIARY, PER_VERTEX_EXT, 0, WITH(GL_EXT_fragment_shader_barycentric)),
    [WORD_SMOOTH] = FLAG(INTERPOLATION, SMOOTH, 0, {130, 300}),
    [WORD_FLAT] = FLAG(INTERPOLATION, FLAT, 0, {130, 300}),
    [WORD_NOPERSPECTIVE] =
        FLAG(INTERPOLATION, NOPERSPECTIVE, 0, {130, NEVER, {GL_NV_shader_noperspective_interpolation}}),
    [WORD_EXPLICIT_INTERP_AMD] =
        FLAG(INTERPOLATION, EXPLICIT_INTERPOLATION, 0, {450, NEVER, {GL_AMD_shader_explicit_vertex_parameter}}),
    [WORD_PERPRIMITIVE_NV] =
        FLAG(ANYWHERE, PER_PRIMITIVE, IN_FRAG | IN_MESH, WITH(GL_NV_mesh_shader, GL_EXT_mesh_shader)),
    [WORD_PERPRIMITIVE_EXT] =
        FLAG(ANYWHERE, PER_PRIMITIVE, IN_FRAG | IN_MESH, WITH(GL_EXT_mesh_shader, GL_NV_mesh_shader)),
    [WORD_PERVIEW_NV] = FLAG(ANYWHERE, PER_VIEW, IN_MESH, {0}),
    [WORD_TASK_NV] = FLAG(ANYWHERE, PER_TASK, IN_TASK | IN_MESH, {0}),
    [WORD_INVARIANT] = FLAG(INVARIANT, INVARIANT, 0, {120, ALWAYS}),
    [WORD_PRECISE] =
        {RANK_PRECISE, .flags = QUAL_PRECISE,
         .availability = {400, 320, {GL_EXT_gpu_shader5, GL_OES_gpu_shader5, GL_ARB_gpu_shader5, GL_NV_gpu_shader5}}},

    [WORD_COHERENT] = ANYWHERE(COHERENT, {0}),
    [WORD_DEVICECOHERENT] = ANYWHERE(DEVICE_COHERENT, WITH(GL_KHR_memory_scope_semantics)),
    [WORD_QUEUEFAMILYCOHERENT] = ANYWHERE(QUEUE_FAMILY_COHERENT, WITH(GL_KHR_memory_scope_semantics)),
    [WORD_WORKGROUPCOHERENT] = ANYWHERE(WORKGROUP_COHERENT, WITH(GL_KHR_memory_scope_semantics)),
    [WORD_SUBGROUPCOHERENT] = ANYWHERE(SUBGROUP_COHERENT, WITH(GL_KHR_memory_scope_semantics)),
    [WORD_SHADERCALLCOHERENT] = ANYWHERE(SHADER_CALL_COHERENT, WITH(GL_EXT_ray_tracing)),
    [WORD_NONPRIVATE] = ANYWHERE(NONPRIVATE, WITH(GL_KHR_memory_scope_semantics)),
    [WORD_VOLATILE] = ANYWHERE(VOLATILE, {0}),
    [WORD_NONTEMPORAL] = ANYWHERE(NONTEMPORAL, WITH(GL_EXT_nontemporal_keyword)),
    [WORD_RESTRICT] = ANYWHERE(RESTRICT, {0}),
    [WORD_READONLY] = ANYWHERE(READONLY, {0}),
    [WORD_WRITEONLY] = ANYWHERE(WRITEONLY, {0}),
    [WORD_NONUNIFORM] = ANYWHERE(NONUNIFORM, {0}),
    [WORD_SPIRV_BY_REFERENCE] = ANYWHERE(SPIRV_BY_REFERENCE, {0}),
    [WORD_SPIRV_LITERAL] = ANYWHERE(SPIRV_LITERAL, {0}),

    [WORD_LOWP] = {RANK_PRECISION, .availability = {130, ALWAYS}},
    [WORD_MEDIUMP] = {RANK_PRECISION, .availability = {130, ALWAYS}},
    [WORD_HIGHP] = {RANK_PRECISION, .availability = {130, ALWAYS}},
};

static bool forbid(Glsl *glsl, const QualifierSyntax *syntax, bool condition, const char *message)
{
    return glsl_forbid(glsl, condition, syntax->at, syntax->spelling->text, message);
}

static void check_available(Glsl *glsl, const QualifierSyntax *syntax, const WordRule *rule)
{
    forbid(glsl, syntax, rule->global_only && !glsl_at_global_scope(glsl), "only allowed at global scope");
    if (rule->stages)
        glsl_require_stage(glsl, syntax->at, rule->stages, syntax->spelling->text);
    glsl_require_available(glsl, syntax->at, &rule->availability, syntax->spelling->text);
    if (syntax->word != WORD_ATTRIBUTE && syntax->word != WORD_VARYING)
        return;
    bool is_removed = glsl->dialect->profile != PROFILE_COMPATIBILITY && dialect_since(glsl->dialect, 420, 300);
    if (!forbid(glsl, syntax, is_removed, "removed from this version; use 'in' or 'out'") &&
        glsl->dialect->profile != PROFILE_COMPATIBILITY && dialect_since(glsl->dialect, 130, NEVER))
        report_warning(glsl->context, syntax->at, syntax->spelling->text, "deprecated; use 'in' or 'out'");
}

static bool order_is_fixed(const Glsl *glsl, Location at)
{
    return !dialect_since(glsl->dialect, 420, 310) && !glsl_enabled(glsl, at, ANY_OF(GL_ARB_shading_language_420pack));
}

static bool is_pair(Storage first, Storage second, Storage one, Storage other)
{
    return (first == one && second == other) || (first == other && second == one);
}

static void add_storage(Glsl *glsl, const QualifierSyntax *syntax, Storage added, Qualifiers *qualifiers)
{
    Storage held = qualifiers->storage;
    if (syntax->word == WORD_VARYING && glsl->stage == STAGE_VERTEX)
        added = STORAGE_OUTPUT;
    if (added == STORAGE_CONST && (held == STORAGE_PARAMETER_IN || held == STORAGE_PARAMETER_OUT))
        forbid(glsl, syntax, order_is_fixed(glsl, syntax->at), "must come before 'in' and 'out' in this version");
    if (held == STORAGE_TEMPORARY)
        qualifiers->storage = added;
    else if (is_pair(held, added, STORAGE_PARAMETER_IN, STORAGE_PARAMETER_OUT))
        qualifiers->storage = STORAGE_PARAMETER_INOUT;
    else if (is_pair(held, added, STORAGE_PARAMETER_IN, STORAGE_CONST))
        qualifiers->storage = STORAGE_READ_ONLY;
    else
        forbid(glsl, syntax, true, "too many storage qualifiers");
}

static void add_flags(Glsl *glsl, const QualifierSyntax *syntax, uint64_t added, Qualifiers *qualifiers)
{
    static const struct {
        uint64_t flags;
        char name[16];
    } exclusive[] = {
        {QUAL_ANY_INTERPOLATION, "interpolation"},
        {QUAL_ANY_AUXILIARY, "auxiliary"},
        {QUAL_ANY_COHERENT, "coherence"},
    };
    if (forbid(glsl, syntax, qualifiers->flags & added, "repeated qualifier"))
        return;
    for (size_t index = 0; index < COUNT_OF(exclusive); index++)
        if ((added & exclusive[index].flags) && (qualifiers->flags & exclusive[index].flags))
            report_error(glsl->context, syntax->at, syntax->spelling->text, "only one %s qualifier is allowed",
                         exclusive[index].name);
    qualifiers->flags |= added;
    glsl->sema.unit->uses_precise |= added == QUAL_PRECISE;
}

static void add_precision(Glsl *glsl, const QualifierSyntax *syntax, Qualifiers *qualifiers)
{
    glsl_note_precision(glsl, syntax->at);
    if (!forbid(glsl, syntax, qualifiers->precision, "only one precision qualifier is allowed"))
        qualifiers->precision = glsl_precision_of_word(syntax->word);
}

_Static_assert(WORD_SPIRV_INSTRUCTION - WORD_SPIRV_DECORATE == 6, "the spirv_*(...) words are consecutive");

static void add_word(Glsl *glsl, const QualifierSyntax *syntax, const WordRule *rule, Written *written)
{
    Qualifiers *qualifiers = &written->qualifiers;
    if (rule->storage)
        add_storage(glsl, syntax, rule->storage, qualifiers);
    if (rule->flags)
        add_flags(glsl, syntax, rule->flags, qualifiers);
    if (syntax->word == WORD_LAYOUT)
        glsl_read_layout(glsl, syntax->arguments, written);
    else if (syntax->word >= WORD_SPIRV_DECORATE && syntax->word <= WORD_SPIRV_INSTRUCTION)
        glsl_read_spirv_qualifier(glsl, syntax, written);
    else if (syntax->word == WORD_SUBROUTINE)
        forbid(glsl, syntax, true, "subroutines are not supported");
    else if (rule->rank == RANK_PRECISION && glsl->obeys_precision)
        add_precision(glsl, syntax, qualifiers);
}

void glsl_read_qualifiers(Glsl *glsl, const QualifierSyntax *list, Written *written)
{
    *written = (Written){0};
    const QualifierSyntax *highest = NULL;
    bool ends_in_precision = true;
    list_each (const QualifierSyntax, syntax, list) {
        const WordRule *rule = &word_rules[syntax->word];
        check_available(glsl, syntax, rule);
        if (!highest || rule->rank >= word_rules[highest->word].rank)
            highest = syntax;
        else if (rule->rank && order_is_fixed(glsl, syntax->at))
            report_error(glsl->context, syntax->at, syntax->spelling->text, "must come before '%s' in this version",
                         highest->spelling->text);
        add_word(glsl, syntax, rule, written);
        ends_in_precision = rule->rank == RANK_PRECISION;
    }
    /* glslang's tree calls `precise float x` a temporary even at global scope, but not `precise highp float x`. */
    if (written->qualifiers.storage == STORAGE_TEMPORARY && ends_in_precision && glsl_at_global_scope(glsl))
        written->qualifiers.storage = STORAGE_GLOBAL;
}

void glsl_check_invariant(Glsl *glsl, Location at, const Qualifiers *qualifiers)
{
    if (!(qualifiers->flags & QUAL_INVARIANT) || qualifiers->storage == STORAGE_OUTPUT)
        return;
    if (dialect_since(glsl->dialect, 420, 300))
        report_error(glsl->context, at, "invariant", "only applies to an output");
    else if (qualifiers->storage != STORAGE_INPUT || glsl->stage == STAGE_VERTEX)
        report_error(glsl->context, at, "invariant", "only applies to an output, or to an input of a later stage");
}

void glsl_settle_storage(Glsl *glsl, Location at, Qualifiers *qualifiers)
{
    Storage storage = qualifiers->storage;
    if (storage == STORAGE_PARAMETER_OUT) {
        glsl_require(glsl, at, 130, 300, NULL, "out");
        qualifiers->storage = STORAGE_OUTPUT;
        Location pragma = glsl->dialect->pragmas[PRAGMA_INVARIANT_ALL];
        if (pragma != NO_LOCATION && pragma <= at)
            qualifiers->flags |= QUAL_INVARIANT;
    } else if (storage == STORAGE_PARAMETER_IN) {
        glsl_require(glsl, at, 130, 300, NULL, "in");
        qualifiers->storage = STORAGE_INPUT;
    } else if (storage == STORAGE_PARAMETER_INOUT || storage == STORAGE_READ_ONLY) {
        report_error(glsl->context, at, storage == STORAGE_READ_ONLY ? "const in" : "inout",
                     "only applies to a parameter");
        qualifiers->storage = STORAGE_INPUT;
    }
    bool may_vary = storage == STORAGE_PARAMETER_IN || storage == STORAGE_GLOBAL || storage == STORAGE_TEMPORARY;
    glsl_forbid(glsl, (qualifiers->flags & QUAL_NONUNIFORM) && !may_vary, at, "nonuniformEXT",
                "only applies to parameters, inputs and variables with no storage qualifier");
    glsl_forbid(glsl, qualifiers->flags & (QUAL_SPIRV_BY_REFERENCE | QUAL_SPIRV_LITERAL), at,
                qualifiers->flags & QUAL_SPIRV_LITERAL ? "spirv_literal" : "spirv_by_reference",
                "only applies to a parameter");
}

void glsl_forbid_modes(Glsl *glsl, Location at, const Written *written)
{
    if (written->mode_name)
        report_error(glsl->context, at, written->mode_name, "only applies in a declaration with no type");
}
