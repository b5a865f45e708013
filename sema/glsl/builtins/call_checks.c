/* The rules that a built-in function sets for its arguments beyond their types, and for where it is called. */
#include "sema/glsl/expressions/call_site.h"
#include "sema/glsl/statements/statements.h"

static uint32_t number_of(const CallSite *call, Node *const *argument)
{
    return (uint32_t)(argument - call->arguments) + 1;
}

static bool is_constant(CallSite *call, Node **argument)
{
    *argument = build_folded(&call->glsl->sema, *argument);
    return qualifiers_constant((*argument)->qualifiers);
}

static bool check_constant(CallSite *call, Node **argument)
{
    return is_constant(call, argument) ||
           reject_call(call, "argument %u must be a compile-time constant", number_of(call, argument));
}

static bool check_literal(CallSite *call, Node **argument)
{
    return check_constant(call, argument) &&
           ((*argument)->kind == NODE_CONSTANT ||
            reject_call(call, "argument %u must be a compile-time constant, and not a specialization constant",
                        number_of(call, argument)));
}

/* Textures. */

static bool check_offset(CallSite *call, Node **argument)
{
    if (!qualifiers_constant((*argument)->qualifiers) &&
        glsl_enabled(call->glsl, call->at, ANY_OF(GL_EXT_texture_offset_non_const, GL_NV_gpu_shader5)))
        return true;
    if (!check_constant(call, argument))
        return false;
    const Resources *resources = &call->glsl->sema.settings->resources;
    for (uint32_t i = 0; (*argument)->kind == NODE_CONSTANT && i < (*argument)->type->rows; i++) {
        int64_t offset = (*argument)->values[i].integer;
        if (offset < resources->MinProgramTexelOffset || offset > resources->MaxProgramTexelOffset)
            return reject_call(call, "the texel offset is out of range: [%d, %d]", resources->MinProgramTexelOffset,
                               resources->MaxProgramTexelOffset);
    }
    return true;
}

static bool check_gather_offset(CallSite *call, Node **argument)
{
    return qualifiers_constant((*argument)->qualifiers) ||
           glsl_require(call->glsl, call->at, 130, 320, ANY_OF(GL_EXT_gpu_shader5, GL_OES_gpu_shader5),
                        "non-constant offset argument");
}

static bool check_gather_offsets(CallSite *call, Node **argument)
{
    return glsl_enabled(call->glsl, call->at, ANY_OF(GL_NV_gpu_shader5)) || check_constant(call, argument);
}

static bool check_component(CallSite *call, Node **argument)
{
    return check_literal(call, argument) && ((*argument)->values[0].natural < MAX_COMPONENTS ||
                                             reject_call(call, "the component must be 0, 1, 2, or 3"));
}

static bool check_samplerless(CallSite *call, Node **argument)
{
    return (*argument)->type->image.kind == IMAGE_COMBINED ||
           glsl_require_extension(call->glsl, call->at, ANY_OF(GL_EXT_samplerless_texture_functions), call->name->text);
}

static bool check_footprint(CallSite *call, Node **argument)
{
    const char *name =
        call->arguments[0]->type->image.dimension == DIM_3D ? "gl_TextureFootprint3DNV" : "gl_TextureFootprint2DNV";
    return name_is((*argument)->type->record->name, name) ||
           reject_call(call, "argument %u must be a %s", number_of(call, argument), name);
}

static bool check_weights(CallSite *call, Node **argument)
{
    Image image = (*argument)->type->image;
    return (image.kind == IMAGE_COMBINED && image.arrayed && image.dimension <= DIM_2D && !image.shadow &&
            !image.multisampled && (*argument)->type->scalar == SCALAR_FLOAT) ||
           reject_call(call, "the weights must be a sampler1DArray or a sampler2DArray");
}

static bool check_array_shadow_offset(CallSite *call)
{
    return dialect_since(call->glsl->dialect, 430, 0) ||
           glsl_require(call->glsl, call->at, 430, 0, ANY_OF(GL_EXT_texture_shadow_lod),
                        "textureOffset with a sampler2DArrayShadow");
}

/* Stages. */

/* ESSL takes only whole inputs and their elements; desktop GLSL takes members too, and components from 4.40. */
static bool check_interpolant(CallSite *call, Node **argument)
{
    const Dialect *dialect = call->glsl->dialect;
    const Node *node = *argument;
    for (; node_is_access(node); node = node->left) {
        bool is_component = node->left->type->kind == TYPE_VECTOR || node->left->type->kind == TYPE_SCALAR;
        if (is_component && !dialect_since(dialect, 440, 0))
            break;
        if (dialect_is_es(dialect) && node->left->type->kind == TYPE_STRUCT)
            break;
    }
    return (node->kind == NODE_SYMBOL && node->qualifiers->storage == STORAGE_INPUT) ||
           reject_call(call, "the first argument must be an interpolant, or an element of an array of them");
}

static bool check_vertex_parameter(CallSite *call, Node **argument)
{
    for (const Node *node = *argument;; node = node->left) {
        if (node->qualifiers->flags & QUAL_EXPLICIT_INTERPOLATION)
            return true;
        if (!node_is_access(node))
            return reject_call(call, "the first argument must be an input qualified as __explicitInterpAMD");
    }
}

static bool check_stream(CallSite *call, Node **argument)
{
    call->glsl->entry->modes.flags |= MODE_MULTIPLE_STREAMS;
    return check_constant(call, argument);
}

static bool check_message_value(CallSite *call, Node **argument)
{
    const Type *type = (*argument)->type;
    return ((type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR) && type->scalar != SCALAR_BOOL) ||
           reject_call(call, "argument %u must be a number or a vector of numbers", number_of(call, argument));
}

static bool check_printed(CallSite *call, Node **argument)
{
    const Type *type = (*argument)->type;
    return (type->kind != TYPE_VOID && !type_contains(type, type_is_unsized)) ||
           reject_call(call, "argument %u cannot be printed", number_of(call, argument));
}

/* Outside a fragment shader, the derivative_group layout may still follow. */
static bool check_derivative(CallSite *call)
{
    Glsl *glsl = call->glsl;
    if (glsl->stage != STAGE_FRAGMENT && glsl->calls->first_derivative == NO_LOCATION)
        glsl->calls->first_derivative = call->at;
    if (call->builtin.result.type->scalar == SCALAR_DOUBLE && glsl_for_spirv(glsl))
        report_warning(glsl->context, call->at, call->name->text,
                       "neither GLSL nor SPIR-V has this function for double, so the module will not be valid");
    return true;
}

/* Every invocation must reach it once. */
static bool check_uniform_place(CallSite *call)
{
    Glsl *glsl = call->glsl;
    if (!glsl->sema.function || glsl->sema.function != glsl->entry->function)
        return reject_call(call, "must be called from main()");
    if (glsl_after_entry_return(glsl))
        return reject_call(call, "cannot be placed after a return from main()");
    return !glsl_in_control_flow(glsl) || reject_call(call, "cannot be placed within flow control");
}

static bool check_interlock(CallSite *call)
{
    GlslCalls *calls = call->glsl->calls;
    bool begins = call->builtin.operation == OP_BEGIN_INVOCATION_INTERLOCK;
    bool *seen = begins ? &calls->began_interlock : &calls->ended_interlock;
    bool repeats = *seen;
    *seen = true;
    if (!check_uniform_place(call))
        return false;
    if (repeats)
        return reject_call(call, "must only be called once");
    if (begins ? calls->ended_interlock : !calls->began_interlock)
        return reject_call(call, "beginInvocationInterlockARB() must be called before endInvocationInterlockARB()");
    Modes *modes = &call->glsl->entry->modes;
    if (!mode_has(modes, MODE_INTERLOCK))
        mode_set(modes, MODE_INTERLOCK, INTERLOCK_PIXEL_ORDERED);
    return true;
}

static bool check_mesh_counts(CallSite *call)
{
    const Modes *modes = &call->glsl->entry->modes;
    for (uint32_t i = 0; i < call->count; i++) {
        ModeKey limit = i == 0 ? MODE_VERTICES : MODE_PRIMITIVES;
        const Node *count = call->arguments[i];
        if (count->kind == NODE_CONSTANT && mode_has(modes, limit) && count->values[0].natural > modes->values[limit])
            return reject_call(call, "argument %u exceeds %s", i + 1, i == 0 ? "max_vertices" : "max_primitives");
    }
    return true;
}

/* Subgroups. */

static bool check_invocation(CallSite *call, Node **argument)
{
    return call->glsl->sema.settings->target.spirv_version >= SPIRV_1_5 || check_constant(call, argument);
}

static bool check_cluster(CallSite *call, Node **argument)
{
    if (!check_constant(call, argument))
        return false;
    uint64_t size = (*argument)->kind == NODE_CONSTANT ? (*argument)->values[0].natural : 1;
    return (size && !(size & (size - 1))) || reject_call(call, "the cluster size must be a power of 2");
}

static bool check_subgroup(CallSite *call)
{
    static const Extension needed[SCALAR_COUNT] = {
        [SCALAR_INT8] = GL_EXT_shader_subgroup_extended_types_int8,
        [SCALAR_UINT8] = GL_EXT_shader_subgroup_extended_types_int8,
        [SCALAR_INT16] = GL_EXT_shader_subgroup_extended_types_int16,
        [SCALAR_UINT16] = GL_EXT_shader_subgroup_extended_types_int16,
        [SCALAR_INT64] = GL_EXT_shader_subgroup_extended_types_int64,
        [SCALAR_UINT64] = GL_EXT_shader_subgroup_extended_types_int64,
        [SCALAR_FLOAT16] = GL_EXT_shader_subgroup_extended_types_float16,
    };
    uint32_t version = call->glsl->sema.settings->target.spirv_version;
    if (version && version < SPIRV_1_3)
        return reject_call(call, "subgroup operations require SPIR-V 1.3");
    Extension extension = call->count ? needed[call->arguments[0]->type->scalar] : NO_EXTENSION;
    return !extension || glsl_require_extension(call->glsl, call->at, ANY_OF(extension), call->name->text);
}

/* Rays. */

static bool check_located(CallSite *call, Node **argument, Storage storage, const char *qualifier)
{
    if (!check_literal(call, argument))
        return false;
    Glsl *glsl = call->glsl;
    uint32_t location = (uint32_t)(*argument)->values[0].integer;
    return ray_data_find(glsl->arena, &glsl->calls->ray_data, glsl->sema.unit, storage, location) ||
           reject_call(call, "no %s is declared with layout(location = %d)", qualifier, (int32_t)location);
}

static bool check_payload(CallSite *call, Node **argument)
{
    return check_located(call, argument, STORAGE_PAYLOAD, "rayPayloadEXT or rayPayloadInEXT");
}

static bool check_callable_data(CallSite *call, Node **argument)
{
    return check_located(call, argument, STORAGE_CALLABLE_DATA, "callableDataEXT or callableDataInEXT");
}

static bool check_attribute(CallSite *call, Node **argument)
{
    if (call->arguments[0]->type->kind == TYPE_HIT_OBJECT_NV)
        return check_located(call, argument, STORAGE_HIT_OBJECT_ATTRIBUTE_NV, "hitObjectAttributeNV");
    return check_located(call, argument, STORAGE_HIT_OBJECT_ATTRIBUTE_EXT, "hitObjectAttributeEXT");
}

static bool check_saturated_convert(CallSite *call)
{
    const Type *to = call->arguments[0]->type;
    const Type *from = call->arguments[1]->type;
    if (to->scalar != SCALAR_FLOAT_E5M2 && to->scalar != SCALAR_FLOAT_E4M3)
        return reject_call(call, "the first argument must be of floate5m2_t or floate4m3_t");
    if (from->scalar == SCALAR_FLOAT_E5M2 || from->scalar == SCALAR_FLOAT_E4M3)
        return reject_call(call, "the second argument cannot be an 8-bit float");
    return (from->scalar && from->scalar != SCALAR_BOOL && from->kind == to->kind && from->rows == to->rows &&
            (!type_is_cooperative(to) || cooperative_shapes_agree(from, to))) ||
           reject_call(call, "the arguments must be numbers of the same shape");
}

bool call_check_builtin(CallSite *call)
{
    static bool (*const rules[RULE_COUNT])(CallSite *, Node **) = {
        [RULE_CONSTANT] = check_constant,
        [RULE_LITERAL] = check_literal,
        [RULE_OFFSET] = check_offset,
        [RULE_GATHER_OFFSET] = check_gather_offset,
        [RULE_GATHER_OFFSETS] = check_gather_offsets,
        [RULE_COMPONENT] = check_component,
        [RULE_SAMPLERLESS] = check_samplerless,
        [RULE_FOOTPRINT] = check_footprint,
        [RULE_WEIGHTS] = check_weights,
        [RULE_INTERPOLANT] = check_interpolant,
        [RULE_VERTEX_PARAMETER] = check_vertex_parameter,
        [RULE_STREAM] = check_stream,
        [RULE_MESSAGE_VALUE] = check_message_value,
        [RULE_PRINTED] = check_printed,
        [RULE_ATOMIC] = check_atomic,
        [RULE_ATOMIC_IMAGE] = check_atomic_image,
        [RULE_INVOCATION] = check_invocation,
        [RULE_CLUSTER] = check_cluster,
        [RULE_PAYLOAD] = check_payload,
        [RULE_CALLABLE_DATA] = check_callable_data,
        [RULE_ATTRIBUTE] = check_attribute,
        [RULE_SOURCE] = check_memory_array,
        [RULE_TARGET] = check_target_array,
        [RULE_ENCODED_SOURCE] = check_memory_array,
        [RULE_ENCODED_TARGET] = check_target_array,
        [RULE_WIDE_OFFSET] = check_wide_offset,
        [RULE_DECODER] = check_decoder,
    };
    static bool (*const checks[CHECK_COUNT])(CallSite *) = {
        [CHECK_ARRAY_SHADOW_OFFSET] = check_array_shadow_offset,
        [CHECK_PATCH_BARRIER] = check_uniform_place,
        [CHECK_INTERLOCK] = check_interlock,
        [CHECK_MESH_COUNTS] = check_mesh_counts,
        [CHECK_SEMANTICS] = check_semantics,
        [CHECK_SUBGROUP] = check_subgroup,
        [CHECK_SATURATED_CONVERT] = check_saturated_convert,
        [CHECK_MATRIX_PRODUCT] = check_matrix_product,
        [CHECK_MATRIX_TRANSPOSE] = check_matrix_transpose,
        [CHECK_VECTOR_PRODUCT] = check_vector_product,
        [CHECK_OUTER_PRODUCT] = check_outer_product,
        [CHECK_DERIVATIVE] = check_derivative,
        [CHECK_REDUCTION] = check_reduction,
        [CHECK_PER_ELEMENT] = check_per_element,
        [CHECK_TENSOR_CREATION] = check_tensor_creation,
        [CHECK_TENSOR_DIMENSIONS] = check_tensor_dimensions,
        [CHECK_TENSOR_ACCESS] = check_tensor_access,
        [CHECK_ARRAY_BITCAST] = check_array_bitcast,
    };
    for (uint32_t i = 0; i < call->count; i++) {
        ArgumentRule rule = call->builtin.formals[i].pattern->rule;
        if (rules[rule] && !rules[rule](call, &call->arguments[i]))
            return false;
    }
    CallCheck check = call->builtin.signature->check;
    return !checks[check] || checks[check](call);
}
