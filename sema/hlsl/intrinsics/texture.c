/* The methods of textures, typed buffers and subpass inputs, and Direct3D 9's tex* functions. */
#include "sema/hlsl/intrinsics/call.h"

/* A row's detail. The gathers of one channel are GATHERS_RED plus its number. */
enum { SAMPLES = 0, SAMPLES_LEVEL_ZERO, GATHERS, GATHERS_RED, GATHERS_GREEN, GATHERS_BLUE, GATHERS_ALPHA };

_Static_assert(GATHERS < GATHERS_RED && GATHERS_RED + 3 == GATHERS_ALPHA, "a channel is its distance from red");

enum { GATHERED_TEXELS = 4 };

typedef enum TextureAccess {
    ACCESS_IMPLICIT,
    ACCESS_CLAMPED,
    ACCESS_LEVEL,
    ACCESS_GRADIENT,
    ACCESS_CLAMPED_GRADIENT,
    ACCESS_GATHER,
    ACCESS_GATHER_FOUR,
    ACCESS_FETCH,
    ACCESS_READ,
    ACCESS_COUNT,
} TextureAccess;

/* By whether there is a status, and then an offset. */
static const uint16_t access_operations[ACCESS_COUNT][2][2] = {
    [ACCESS_IMPLICIT] = {{OP_TEXTURE, OP_TEXTURE_OFFSET}, {OP_SPARSE_TEXTURE, OP_SPARSE_TEXTURE_OFFSET}},
    [ACCESS_CLAMPED] = {{OP_TEXTURE_CLAMP, OP_TEXTURE_OFFSET_CLAMP},
                        {OP_SPARSE_TEXTURE_CLAMP, OP_SPARSE_TEXTURE_OFFSET_CLAMP}},
    [ACCESS_LEVEL] = {{OP_TEXTURE_LOD, OP_TEXTURE_LOD_OFFSET}, {OP_SPARSE_TEXTURE_LOD, OP_SPARSE_TEXTURE_LOD_OFFSET}},
    [ACCESS_GRADIENT] = {{OP_TEXTURE_GRAD, OP_TEXTURE_GRAD_OFFSET},
                         {OP_SPARSE_TEXTURE_GRAD, OP_SPARSE_TEXTURE_GRAD_OFFSET}},
    [ACCESS_CLAMPED_GRADIENT] = {{OP_TEXTURE_GRAD_CLAMP, OP_TEXTURE_GRAD_OFFSET_CLAMP},
                                 {OP_SPARSE_TEXTURE_GRAD_CLAMP, OP_SPARSE_TEXTURE_GRAD_OFFSET_CLAMP}},
    [ACCESS_GATHER] = {{OP_TEXTURE_GATHER, OP_TEXTURE_GATHER_OFFSET},
                       {OP_SPARSE_TEXTURE_GATHER, OP_SPARSE_TEXTURE_GATHER_OFFSET}},
    [ACCESS_GATHER_FOUR] = {{OP_NONE, OP_TEXTURE_GATHER_OFFSETS}, {OP_NONE, OP_SPARSE_TEXTURE_GATHER_OFFSETS}},
    [ACCESS_FETCH] = {{OP_TEXEL_FETCH, OP_TEXEL_FETCH_OFFSET}, {OP_SPARSE_TEXEL_FETCH, OP_SPARSE_TEXEL_FETCH_OFFSET}},
    [ACCESS_READ] = {{OP_IMAGE_LOAD, OP_NONE}, {OP_SPARSE_IMAGE_LOAD, OP_NONE}},
};

uint32_t image_axis_count(const Type *image)
{
    Dimension dimension = image->image.dimension;
    assert(image->kind == TYPE_IMAGE);
    if (dimension == DIM_1D || dimension == DIM_BUFFER)
        return 1;
    return dimension == DIM_3D || dimension == DIM_CUBE ? 3 : 2;
}

uint32_t image_coordinate_count(const Type *image)
{
    return image_axis_count(image) + image->image.arrayed;
}

static const Type *four_components(const IntrinsicCall *call)
{
    return type_vector(call->object->type->scalar, MAX_COMPONENTS);
}

static Node *component_at(IntrinsicCall *call, Node *vector, Node *index)
{
    return node_binary(call->arena, call->at, OP_INDEX_DIRECT, type_scalar(vector->type->scalar), vector, index);
}

static Node *fill_struct(IntrinsicCall *call, const Type *type, Node *texel)
{
    Node *components = call_save(call, "@sampleResultShadow", texel);
    Node *result = call_temporary(call, "@sampleStructTemp", type);
    uint32_t taken = 0;
    vector_each (index, &type->record->members) {
        Node *position = node_uint(call->arena, call->at, index);
        Node *member = node_binary(call->arena, call->at, OP_INDEX_MEMBER, type_part(type, index), result, position);
        for (uint32_t part = 0; part < member->type->rows && taken < MAX_COMPONENTS; part++) {
            Node *target = member->type->kind == TYPE_SCALAR
                               ? member
                               : component_at(call, member, node_int(call->arena, call->at, (int32_t)part));
            Node *component = component_at(call, components, node_uint(call->arena, call->at, taken++));
            call_run(call, call_store(call, target, call_as(call, component, target->type->scalar)));
        }
    }
    return result;
}

Node *texture_result(IntrinsicCall *call, Node *texel)
{
    const Type *element = call->object->type->element;
    if (element == texel->type)
        return texel;
    /* glslang locates only the outermost node of a method's expansion. */
    if (texel->operation != OP_SUBPASS_LOAD && texel->operation != OP_SUBPASS_LOAD_MS)
        texel->at = NO_LOCATION;
    if (element->kind == TYPE_STRUCT)
        return fill_struct(call, element, texel);
    const Type *shape = type_with_scalar(call->arena, element, texel->type->scalar);
    if (shape->kind == TYPE_MATRIX)
        texel = hlsl_cast(call->hlsl, call->at, call_slice(call, texel, 0, shape->rows * shape->columns), shape);
    else if (shape != texel->type)
        texel = node_list(call->arena, call->at, OP_CONSTRUCT, shape, &texel, 1);
    return call_as(call, texel, element->scalar);
}

/* A vk::SampledTexture. Only the tree's type says that it is compared; the module's image stays as declared. */
static Node *own_sampler(IntrinsicCall *call, bool shadow)
{
    if (!shadow)
        return call->object;
    Node *object = call->object;
    if (object->kind != NODE_SYMBOL && !node_is_access(object))
        object = call_hold(call, object);
    Type *type = arena_clone(call->arena, object->type);
    type->image.shadow = true;
    object = node_copy(call->arena, object);
    object->type = type;
    return object;
}

static Node *combine(IntrinsicCall *call, Node *sampler, bool shadow)
{
    if (!sampler)
        return own_sampler(call, shadow);
    Node *texture = hlsl_texture_for_sampler(call->hlsl, call->object, shadow);
    Image image = texture->type->image;
    image.kind = IMAGE_COMBINED;
    image.shadow = shadow;
    const Type *type = type_image(call->arena, texture->type->scalar, image);
    Node *combined = node_list(call->arena, call->at, OP_CONSTRUCT, type, NODES(texture, sampler));
    if ((texture->qualifiers->flags | sampler->qualifiers->flags) & QUAL_NONUNIFORM)
        combined->qualifiers = qualifiers_with_flags(call->arena, TEMPORARY, QUAL_NONUNIFORM);
    return combined;
}

/* Takes its operands from the roles, whose order is that of GLSL's texture functions. `last` is a bias or a channel. */
static Node *access(IntrinsicCall *call, TextureAccess kind, const Type *type, Node *last)
{
    Node *const *roles = call->roles;
    Node *status = roles[ROLE_STATUS];
    Operation operation = access_operations[kind][status != NULL][roles[ROLE_OFFSET] != NULL];
    assert(operation != OP_NONE);
    Node *node = node_list(call->arena, call->at, operation, status ? type_scalar(SCALAR_INT) : type, NULL, 0);
    node_append(call->arena, node, roles[ROLE_SAMPLER] ? roles[ROLE_SAMPLER] : call->object);
    for (OperandRole role = ROLE_COORDINATE; role <= ROLE_CLAMP; role++)
        node_append(call->arena, node, roles[role]);
    Node *texel = status ? call_temporary(call, "@texel", type) : NULL;
    node_append(call->arena, node, texel);
    node_append(call->arena, node, last);
    if (!status)
        return node;
    call_run(call, call_assign(call, status, node));
    return node_copy(call->arena, texel);
}

/* The reference follows the coordinate in one vector, unless that has four components already. */
static void join_reference(IntrinsicCall *call)
{
    Node **roles = call->roles;
    uint32_t size = roles[ROLE_COORDINATE]->type->rows;
    Node *joined = node_list(call->arena, call->at, OP_CONSTRUCT,
                             type_vector(SCALAR_FLOAT, MIN(size + 1, MAX_COMPONENTS)), &roles[ROLE_COORDINATE], 1);
    if (size < MAX_COMPONENTS) {
        node_append(call->arena, joined, roles[ROLE_REFERENCE]);
        roles[ROLE_REFERENCE] = NULL;
    }
    roles[ROLE_COORDINATE] = joined;
}

/* SPIR-V wants the image's own scalar here. glslang has a float, for an image of integers too. */
static const Type *comparison_type(const IntrinsicCall *call)
{
    return type_scalar(call->object->type->scalar);
}

static TextureAccess sampling_kind(Node *const *roles)
{
    if (roles[ROLE_LEVEL])
        return ACCESS_LEVEL;
    return roles[ROLE_DDX] ? ACCESS_GRADIENT : ACCESS_IMPLICIT;
}

static Node *expand_sample(IntrinsicCall *call)
{
    Node **roles = call->roles;
    bool compares = roles[ROLE_REFERENCE] != NULL;
    if (compares && call->object->type->image.dimension == DIM_3D)
        return call_error(call, "a Texture3D cannot be compared");
    roles[ROLE_SAMPLER] = combine(call, roles[ROLE_SAMPLER], compares);
    if (compares)
        join_reference(call);
    if (call->row->detail == SAMPLES_LEVEL_ZERO)
        roles[ROLE_LEVEL] = call_filled(call, type_scalar(SCALAR_FLOAT), 0);
    TextureAccess kind = sampling_kind(roles);
    /* glslang samples level 0 in a stage with no derivatives. */
    if (kind == ACCESS_IMPLICIT && (call->hlsl->conventions.strict || roles[ROLE_BIAS] || roles[ROLE_CLAMP]))
        call_needs_derivatives(call);
    if (roles[ROLE_CLAMP])
        kind = kind == ACCESS_GRADIENT ? ACCESS_CLAMPED_GRADIENT : ACCESS_CLAMPED;
    if (compares)
        return call_as(call, access(call, kind, comparison_type(call), roles[ROLE_BIAS]), SCALAR_FLOAT);
    return texture_result(call, access(call, kind, four_components(call), roles[ROLE_BIAS]));
}

static Node *gather(IntrinsicCall *call, TextureAccess kind)
{
    Node *reference = call->roles[ROLE_REFERENCE];
    Node *last = NULL;
    if (!reference && call->row->detail >= GATHERS_RED)
        last = node_int(call->arena, call->at, call->row->detail - GATHERS_RED);
    Node *texels = access(call, kind, four_components(call), last);
    const Type *element = call->object->type->element;
    return type_is_numeric(element) ? call_as(call, texels, element->scalar) : texels;
}

static Node *expand_gather(IntrinsicCall *call)
{
    call->roles[ROLE_SAMPLER] = combine(call, call->roles[ROLE_SAMPLER], call->roles[ROLE_REFERENCE] != NULL);
    return gather(call, ACCESS_GATHER);
}

/* Only one offset of a gather may vary, so each texel takes a gather of its own. */
static Node *gather_separately(IntrinsicCall *call, Node *const *offsets)
{
    Node **roles = call->roles;
    call->object = call_share_place(call, call->object);
    Node *sampler = roles[ROLE_SAMPLER] ? call_share_place(call, roles[ROLE_SAMPLER]) : NULL;
    roles[ROLE_SAMPLER] = combine(call, sampler, roles[ROLE_REFERENCE] != NULL);
    for (OperandRole role = ROLE_COORDINATE; role <= ROLE_REFERENCE; role++)
        roles[role] = roles[role] ? call_hold(call, roles[role]) : NULL;
    if (roles[ROLE_STATUS])
        roles[ROLE_STATUS] = call_share_place(call, roles[ROLE_STATUS]);
    Node *texels[GATHERED_TEXELS];
    for (uint32_t index = 0; index < GATHERED_TEXELS; index++) {
        roles[ROLE_OFFSET] = offsets[index];
        texels[index] = call_part(call, gather(call, ACCESS_GATHER), index);
    }
    return call_assemble(call, type_vector(texels[0]->type->scalar, GATHERED_TEXELS), texels, GATHERED_TEXELS);
}

static Node *expand_gather_four(IntrinsicCall *call)
{
    Node *const *offsets = call->arguments + call->count - GATHERED_TEXELS - (call->roles[ROLE_STATUS] != NULL);
    const Type *array = type_array(call->arena, offsets[0]->type, GATHERED_TEXELS);
    Node *all = build_constructor(call->sema, call->at, array, offsets, GATHERED_TEXELS);
    if (all->kind != NODE_CONSTANT)
        return gather_separately(call, offsets);
    call->roles[ROLE_OFFSET] = all;
    call->roles[ROLE_SAMPLER] = combine(call, call->roles[ROLE_SAMPLER], call->roles[ROLE_REFERENCE] != NULL);
    return gather(call, ACCESS_GATHER_FOUR);
}

static void split_location(IntrinsicCall *call)
{
    static const uint8_t in_order[] = {0, 1, 2};
    Node *location = call_share(call, call->roles[ROLE_COORDINATE]);
    uint32_t size = location->type->rows - 1;
    call->roles[ROLE_COORDINATE] = call_unfolded_swizzle(call, location, in_order, size);
    call->roles[ROLE_LEVEL] = component_at(call, location, node_int(call->arena, call->at, (int32_t)size));
}

static Node *expand_load(IntrinsicCall *call)
{
    Object object = object_class(call->object);
    if (object & OBJECT_MIPMAPPED)
        split_location(call);
    TextureAccess kind = object & OBJECT_ANY_STORAGE_IMAGE ? ACCESS_READ : ACCESS_FETCH;
    return texture_result(call, access(call, kind, four_components(call), NULL));
}

static Node *expand_subpass_load(IntrinsicCall *call)
{
    Node *load = node_list(call->arena, call->at, call->row->operation, four_components(call), &call->object, 1);
    node_append(call->arena, load, call->roles[ROLE_LEVEL]);
    return texture_result(call, load);
}

/* The row's detail is the component of the query. glslang types the query as a scalar, and indexes it all the same. */
static Node *expand_level_of_detail(IntrinsicCall *call)
{
    Node *sampler = call->roles[ROLE_SAMPLER];
    call_needs_derivatives(call);
    Node *combined = combine(call, sampler, sampler && sampler->type->image.shadow);
    Node *query = node_list(call->arena, NO_LOCATION, OP_TEXTURE_QUERY_LOD, call->result,
                            NODES(combined, call->roles[ROLE_COORDINATE]));
    return component_at(call, query, node_int(call->arena, call->at, call->row->detail));
}

static Node *query(IntrinsicCall *call, Operation operation)
{
    return node_list(call->arena, call->at, operation, type_scalar(SCALAR_UINT), &call->object, 1);
}

static Node *query_size(IntrinsicCall *call, uint32_t size, Node *level)
{
    Object object = object_class(call->object);
    Node *sizes = query(call, object & OBJECT_ANY_STORAGE_IMAGE ? OP_IMAGE_SIZE : OP_TEXTURE_SIZE);
    sizes->type = type_scalar_or_vector(SCALAR_UINT, size);
    if (object & OBJECT_SAMPLED)
        node_append(call->arena, sizes, level ? level : node_int(call->arena, call->at, 0));
    return call_save(call, "sizeQueryTemp", sizes);
}

/* The sizes, and then the number of samples; or a mip level, its sizes and the number of levels. */
static Node *expand_get_dimensions(IntrinsicCall *call)
{
    const Type *image = call->object->type;
    uint32_t size = image_coordinate_count(image) - (image->image.dimension == DIM_CUBE);
    uint32_t usual = size + image->image.multisampled;
    bool has_level = call->count == size + 2 && (object_class(call->object) & OBJECT_SAMPLED);
    if (call->count != usual && !has_level)
        return call_error(call, "'%s' has %u dimension%s to give", sema_spell(call->sema, image), usual,
                          usual == 1 ? "" : "s");
    Node *level = has_level ? call_convert(call, call->arguments[0], type_scalar(SCALAR_UINT)) : NULL;
    if (level && node_is_error(level))
        return level;
    for (uint32_t index = has_level; index < call->count; index++)
        if (!hlsl_check_writable(call->hlsl, call->at, call->name, call->arguments[index]))
            return node_error(call->arena, call->at);
    call->object = call_share_place(call, call->object);
    Node *sizes = query_size(call, size, level);
    for (uint32_t index = 0; index < call->count - has_level; index++) {
        Node *value = index < size ? call_part(call, sizes, index)
                                   : query(call, has_level ? OP_TEXTURE_QUERY_LEVELS : OP_IMAGE_SAMPLES);
        call_run(call, call_assign(call, call->arguments[has_level + index], value));
    }
    return NULL;
}

/* Direct3D's standard patterns for 2, 4, 8 and 16 samples, in sixteenths of a pixel from its centre. */
static Node *sample_pattern(IntrinsicCall *call, uint32_t count)
{
    /* clang-format off */
    static const int8_t positions[] = {
        4, 4,  -4, -4,
        -2, -6,  6, -2,  -6, 2,  2, 6,
        1, -3,  -1, 3,  5, 1,  -3, -5,  -5, 5,  -7, -1,  3, 7,  7, -7,
        1, 1,  -1, -3,  -3, 2,  4, -1,  -5, -2,  2, 5,  5, 3,  3, -5,
        -2, 6,  0, -7,  -4, -6,  -6, 4,  -8, 0,  7, -4,  6, 7,  -7, -8,
    };
    /* clang-format on */
    const int8_t *first = positions + 2 * (size_t)(count - 2);
    Constant *values = arena_array(call->arena, Constant, 2 * (size_t)count);
    for (uint32_t index = 0; index < 2 * count; index++)
        values[index] = constant_real(SCALAR_FLOAT, first[index] / 16.0);
    return node_constant(call->arena, NO_LOCATION, type_array(call->arena, call->result, count), values);
}

static Node *expand_sample_position(IntrinsicCall *call)
{
    Node *sample = call_share(call, call->arguments[0]);
    Node *count = call_save(call, "@sampleCount", query(call, OP_IMAGE_SAMPLES));
    Node *position = call_filled(call, call->result, 0);
    position->at = NO_LOCATION;
    for (int32_t samples = 16; samples > 1; samples /= 2) {
        Node *known = node_int(call->arena, call->at, samples);
        Node *matches = node_binary(call->arena, call->at, OP_EQUAL, type_scalar(SCALAR_BOOL), count, known);
        Node *pattern = sample_pattern(call, samples);
        Node *chosen = node_binary(call->arena, call->at, OP_INDEX_INDIRECT, call->result, pattern, sample);
        position = node_selection(call->arena, call->at, call->result, matches, chosen, position);
        position->flags |= NODE_EAGER;
    }
    return position;
}

static Node *expand_gather_other_channel(IntrinsicCall *call)
{
    return call_refuse(call, "Vulkan compares only the red channel");
}

/* The application views the texture as one integer channel, whose bits are then the raw ones. */
static Node *expand_gather_raw(IntrinsicCall *call)
{
    const Type *element = call->object->type->element;
    if (element->kind != TYPE_SCALAR || !scalar_is_unsigned(element->scalar) || scalar_bits(element->scalar) > 32)
        return call_error(call, "needs a texture of uint or uint16_t");
    return expand_gather(call);
}

/* The row's detail is the sampler's dimension. A float4 holds the coordinate, and a level, bias or divisor in its w. */
static Node *expand_legacy(IntrinsicCall *call)
{
    Node *sampler = call->arguments[0];
    const Type *type = sampler->type;
    if (type->kind != TYPE_IMAGE || type->image.kind != IMAGE_COMBINED || type->image.dimension != call->row->detail)
        return call_error(call, "takes a Direct3D 9 sampler of its own dimension, not '%s'",
                          sema_spell(call->sema, type));
    Operation operation = call->row->operation;
    bool is_projected_cube = operation == OP_TEXTURE_PROJ && type->image.dimension == DIM_CUBE;
    if (call->arguments[1]->type->rows < MAX_COMPONENTS || (operation == OP_TEXTURE_PROJ && !is_projected_cube))
        return expand_operation(call);
    Node *packed = call_share(call, call->arguments[1]);
    const Type *direction = type_scalar_or_vector(SCALAR_FLOAT, image_axis_count(type));
    Node *coordinate = node_list(call->arena, call->at, OP_CONSTRUCT, direction, &packed, 1);
    Node *last = component_at(call, packed, node_int(call->arena, call->at, MAX_COMPONENTS - 1));
    if (is_projected_cube)
        return call_builtin(call, OP_TEXTURE, call->result,
                            NODES(sampler, call_binary(call, OP_DIVIDE, coordinate, last)));
    return call_builtin(call, operation, call->result, NODES(sampler, coordinate, last));
}

enum {
    OBJECT_GATHERED = OBJECT_TEXTURE_2D | OBJECT_CUBE,
};

/* clang-format off */
/* The parameters of each end with an optional status. */
#define SAMPLE(name, parameters, detail_) \
    METHOD(OBJECT_SAMPLED, name, "any(" parameters ", target status])", .expand = expand_sample, .detail = (detail_))
#define GATHER(name, parameters, detail_) \
    METHOD(OBJECT_GATHERED, name, "any(" parameters ", [offset, target status])", .expand = expand_gather, \
           .detail = (detail_)), \
    METHOD(OBJECT_TEXTURE_2D, name, "any(" parameters ", int2, int2, int2, int2, [target status])", \
           .expand = expand_gather_four, .detail = (detail_))

const Intrinsic texture_methods[] = {
    SAMPLE("Sample",             "sampler, coordinate, [offset, clamp",                       SAMPLES),
    SAMPLE("SampleLevel",        "sampler, coordinate, level, [offset",                       SAMPLES),
    SAMPLE("SampleBias",         "sampler, coordinate, bias, [offset, clamp",                 SAMPLES),
    SAMPLE("SampleGrad",         "sampler, coordinate, ddx, ddy, [offset, clamp",             SAMPLES),
    SAMPLE("SampleCmp",          "comparer, coordinate, reference, [offset, clamp",           SAMPLES),
    SAMPLE("SampleCmpLevelZero", "comparer, coordinate, reference, [offset",                  SAMPLES_LEVEL_ZERO),
    SAMPLE("SampleCmpLevel",     "comparer, coordinate, reference, level, [offset",           SAMPLES),
    SAMPLE("SampleCmpBias",      "comparer, coordinate, reference, bias, [offset, clamp",     SAMPLES),
    SAMPLE("SampleCmpGrad",      "comparer, coordinate, reference, ddx, ddy, [offset, clamp", SAMPLES),

    METHOD(OBJECT_MIPMAPPED,     "Load", "any(location, [offset, target status])",         .expand = expand_load),
    METHOD(OBJECT_MULTISAMPLED,  "Load", "any(location, sample, [offset, target status])", .expand = expand_load),
    METHOD(OBJECT_TYPED_BUFFER,  "Load", "any(location, [target status])",                 .expand = expand_load),
    METHOD(OBJECT_STORAGE_IMAGE, "Load", "any(location, [target status])",                 .expand = expand_load),
    METHOD(OBJECT_STORAGE_MS,    "Load", "any(location, sample, [target status])",         .expand = expand_load),

    METHOD(OBJECT_WITH_TEXELS | OBJECT_CUBE, "GetDimensions", "void(any, ...)", .expand = expand_get_dimensions),
    METHOD(OBJECT_WITH_SAMPLES, "GetSamplePosition", "float2(int)", .expand = expand_sample_position),
    METHOD(OBJECT_SAMPLED, "CalculateLevelOfDetail", "float(either, direction)", .expand = expand_level_of_detail),
    METHOD(OBJECT_SAMPLED, "CalculateLevelOfDetailUnclamped", "float(either, direction)",
           .expand = expand_level_of_detail, .detail = 1),

    GATHER("Gather",       "sampler, coordinate",             GATHERS),
    GATHER("GatherRed",    "sampler, coordinate",             GATHERS_RED),
    GATHER("GatherGreen",  "sampler, coordinate",             GATHERS_GREEN),
    GATHER("GatherBlue",   "sampler, coordinate",             GATHERS_BLUE),
    GATHER("GatherAlpha",  "sampler, coordinate",             GATHERS_ALPHA),
    GATHER("GatherCmp",    "comparer, coordinate, reference", GATHERS),
    GATHER("GatherCmpRed", "comparer, coordinate, reference", GATHERS),
    METHOD(OBJECT_GATHERED, "GatherCmpGreen", "float4(...)", .expand = expand_gather_other_channel),
    METHOD(OBJECT_GATHERED, "GatherCmpBlue",  "float4(...)", .expand = expand_gather_other_channel),
    METHOD(OBJECT_GATHERED, "GatherCmpAlpha", "float4(...)", .expand = expand_gather_other_channel),
    METHOD(OBJECT_TEXTURE_2D, "GatherRaw", "any(sampler, coordinate, [offset, target status])",
           .expand = expand_gather_raw, .detail = GATHERS_RED),

    METHOD(OBJECT_SUBPASS,    "SubpassLoad", "any()",       0, OP_SUBPASS_LOAD, expand_subpass_load, IN_FRAG),
    METHOD(OBJECT_SUBPASS_MS, "SubpassLoad", "any(sample)", 0, OP_SUBPASS_LOAD_MS, expand_subpass_load, IN_FRAG),
    {0},
};

#define LEGACY(name, parameters, operation, dimension) \
    INTRINSIC(name, "float4(any, " parameters ")", 0, operation, expand_legacy, .detail = (dimension))
#define LEGACY_FAMILY(name, vector, dimension) \
    LEGACY(name,        vector,                         OP_TEXTURE,      dimension), \
    LEGACY(name,        vector ", " vector ", " vector, OP_TEXTURE_GRAD, dimension), \
    LEGACY(name "grad", vector ", " vector ", " vector, OP_TEXTURE_GRAD, dimension), \
    LEGACY(name "bias", "float4",                       OP_TEXTURE,      dimension), \
    LEGACY(name "lod",  "float4",                       OP_TEXTURE_LOD,  dimension), \
    LEGACY(name "proj", "float4",                       OP_TEXTURE_PROJ, dimension)

const Intrinsic legacy_texture_intrinsics[] = {
    LEGACY_FAMILY("tex1D",   "float",  DIM_1D),
    LEGACY_FAMILY("tex2D",   "float2", DIM_2D),
    LEGACY_FAMILY("tex3D",   "float3", DIM_3D),
    LEGACY_FAMILY("texCUBE", "float3", DIM_CUBE),
    {0},
};
/* clang-format on */
