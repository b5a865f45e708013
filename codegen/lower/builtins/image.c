/* Lowers lookups in textures, queries about them, and the loads, stores and atomics of images. */
#include "codegen/lower/builtins/row.h"

/* The optional operands of an image instruction, each 0 if it is absent, in the order that they are written. */
typedef struct ImageOperands {
    uint32_t flags; /* those of the mask that have no operand */
    Id bias;
    Id lod;
    Id gradients[2];
    Id offset;
    Id offsets;
    Id sample;
    Id clamp;
    Id scope;
} ImageOperands;

typedef struct ImageLookup {
    uint32_t kind; /* PROJ, FETCH ... */
    Id image;
    Id coordinate;
    Id reference;
    Id extras[2]; /* a gather's component and mode, or a footprint's granularity and coarseness */
    Id output;    /* the pointer for a sparse texel or a footprint */
    ImageOperands optional;
} ImageLookup;

static const Type *image_type(const BuiltinCall *call)
{
    return call->arguments[0]->type;
}

/* In these calls glslang loads a variable only once for neighbouring arguments. */
static void evaluate_image_arguments(BuiltinCall *call, uint32_t pointers)
{
    for (uint32_t i = 0; i < call->count; i++) {
        if (i > 0 && !((pointers >> (i - 1)) & 3) && repeats_variable(call->node, i))
            call->operands[i] = call->operands[i - 1];
        else
            evaluate_argument(call, i, (pointers >> i) & 1);
    }
}

static void add_optional(Operands *operands, uint32_t *mask, uint32_t bit, Id id)
{
    if (id) {
        *mask |= bit;
        add_operand(operands, id);
    }
}

static void add_image_operands(BuiltinCall *call, Operands *operands, const ImageOperands *optional)
{
    Builder *builder = call->builder;
    Scalar texel = image_type(call)->scalar;
    uint32_t *mask = &operands->words[operands->count++];
    *mask = optional->flags;
    if (builder->version >= SPIRV_1_4 && (texel == SCALAR_INT || texel == SCALAR_UINT))
        *mask |= texel == SCALAR_INT ? SpvImageOperandsSignExtendMask : SpvImageOperandsZeroExtendMask;
    bool moves = optional->offset && !is_constant(builder, optional->offset);
    bool all_move = optional->offsets && !is_constant(builder, optional->offsets) &&
                    call->lowering->unit->language == LANGUAGE_GLSL;
    add_optional(operands, mask, SpvImageOperandsBiasMask, optional->bias);
    add_optional(operands, mask, SpvImageOperandsLodMask, optional->lod);
    add_optional(operands, mask, SpvImageOperandsGradMask, optional->gradients[0]);
    add_optional(operands, mask, SpvImageOperandsGradMask, optional->gradients[1]);
    add_optional(operands, mask, moves ? SpvImageOperandsOffsetMask : SpvImageOperandsConstOffsetMask,
                 optional->offset);
    add_optional(operands, mask, all_move ? SpvImageOperandsOffsetsMask : SpvImageOperandsConstOffsetsMask,
                 optional->offsets);
    add_optional(operands, mask, SpvImageOperandsSampleMask, optional->sample);
    add_optional(operands, mask, SpvImageOperandsMinLodMask, optional->clamp);
    add_optional(operands, mask, 0, optional->scope);
    if (moves || (optional->offsets && !all_move))
        require_capability(builder, SpvCapabilityImageGatherExtended);
    if (optional->clamp)
        require_capability(builder, SpvCapabilityMinLod);
    operands->count -= *mask == 0;
}

/* The first operand without its sampler. */
static Id bare_image(BuiltinCall *call)
{
    Builder *builder = call->builder;
    Id type = type_of(builder, call->operands[0]);
    if (opcode_of(builder, type) != SpvOpTypeSampledImage)
        return call->operands[0];
    Id image = emit(builder, SpvOpImage, part_type(builder, type, 0), call->operands, 1);
    return mark(builder, image, nonuniform_marks(call->lowering, call->arguments[0]->qualifiers->flags));
}

static Id type_with_size(BuiltinCall *call, uint32_t size)
{
    return lower_type(call->lowering, type_scalar_or_vector(call->node->type->scalar, size), TEMPORARY);
}

/* SPIR-V reads four components, of which HLSL may want fewer. */
static Id narrowed(BuiltinCall *call, Id texel)
{
    Builder *builder = call->builder;
    uint32_t size = call->node->type->rows;
    if (component_count(builder, texel) <= size)
        return texel;
    Id type = lower_node_type(call->lowering, call->node);
    Id components[MAX_COMPONENTS] = {0};
    for (uint32_t i = 0; i < size; i++)
        components[i] = emit_extract(builder, scalar_type_of(builder, type), texel, i);
    return size == 1 ? components[0] : emit_composite(builder, type, components, size);
}

/* A sparse instruction gives a residency code and a texel; the call returns the one and stores the other. */
static Id emit_sparse(BuiltinCall *call, SpvOp opcode, Id code_type, const Operands *operands, Id output, Marks marks)
{
    Builder *builder = call->builder;
    require_capability(builder, SpvCapabilitySparseResidency);
    Id texel_type = pointee_type(builder, output);
    Id type = result_struct_type(builder, code_type, texel_type);
    Id pair = mark(builder, emit(builder, opcode, type, operands->words, operands->count), marks);
    emit_store(builder, output, emit_extract(builder, texel_type, pair, 1));
    return mark(builder, emit_extract(builder, code_type, pair, 0), marks);
}

/* The pointer that a texture or, for `part` 1, a sampler was loaded from; or 0. */
static Id source_of(const Builder *builder, Id value, uint32_t part)
{
    enum { FIRST_OPERAND = 3 };
    if (opcode_of(builder, value) == SpvOpSampledImage)
        value = definition_of(builder, value)[FIRST_OPERAND + part];
    return opcode_of(builder, value) == SpvOpLoad ? definition_of(builder, value)[FIRST_OPERAND] : 0;
}

enum { USED_PLAINLY = 1, USED_BY_QCOM = 2 };

/* A texture that QCOM's image processing decorates may be used by nothing else. */
static void note_texture_use(BuiltinCall *call, Id texture, uint32_t use)
{
    Lowering *lowering = call->lowering;
    if (!lowering_requested(lowering, GL_QCOM_image_processing) &&
        !lowering_requested(lowering, GL_QCOM_image_processing2))
        return;
    Id source = source_of(call->builder, texture, 0);
    if (!source)
        return;
    uint64_t *uses = &map_slot(call->builder->arena, &function_state(lowering)->texture_uses, source)->number;
    if (*uses && !(*uses & use))
        report_invalid_module(lowering->context, call->node->at, "",
                              "a texture for weights or block matching can have no other use");
    *uses |= use;
}

/* Lookups. */

/* For each operand of a lookup, its argument's index. They come in this order; 0 is absent. */
typedef struct Places {
    uint8_t reference;
    uint8_t level; /* or sample */
    uint8_t gradients;
    uint8_t offset;
    uint8_t clamp;
    uint8_t footprint;
    uint8_t output;
    uint8_t component;
    uint8_t bias;
} Places;

static uint8_t take(uint8_t *next, bool is_present, uint8_t count)
{
    uint8_t place = is_present ? *next : 0;
    *next += is_present ? count : 0;
    return place;
}

static Places places_of(const BuiltinCall *call)
{
    Image image = image_type(call)->image;
    uint32_t kind = call->row->detail;
    bool compares = image.shadow && !(kind & FETCH);
    bool compares_apart = (kind & GATHER) || (image.dimension == DIM_CUBE && image.arrayed) ||
                          call->arguments[1]->type->scalar == SCALAR_FLOAT16;
    bool fetches_level = (kind & FETCH) && image.dimension != DIM_RECT && image.dimension != DIM_BUFFER;
    uint8_t next = 2;
    Places places = {0};
    places.reference = take(&next, compares && compares_apart, 1);
    places.level = take(&next, ((kind & LOD) || fetches_level) && next < call->count, 1);
    places.gradients = take(&next, kind & GRAD, 2);
    places.offset = take(&next, kind & (OFFSET | OFFSETS), 1);
    places.clamp = take(&next, kind & CLAMP, 1);
    places.footprint = take(&next, kind & FOOTPRINT, 2);
    places.output = take(&next, kind & (SPARSE | FOOTPRINT), 1);
    places.component = take(&next, (kind & GATHER) && !compares && next < call->count, 1);
    places.bias =
        take(&next, next < call->count && !(kind & (LOD | GRAD | FETCH)) && !(compares && (kind & GATHER)), 1);
    /* glslang drops the bias of a cube array's comparison, which is harmless only if it is zero. */
    const Node *bias = call->arguments[places.bias];
    if (compares && image.dimension == DIM_CUBE && image.arrayed && bias->kind == NODE_CONSTANT &&
        bias->values[0].real == 0)
        places.bias = 0;
    return places;
}

static Id operand_at(const BuiltinCall *call, uint32_t place)
{
    return place ? call->operands[place] : 0;
}

static Id coordinate_component(Builder *builder, Id coordinate, uint32_t index)
{
    return emit_extract(builder, scalar_type_of(builder, type_of(builder, coordinate)), coordinate, index);
}

static void gather_operands(BuiltinCall *call, Places places, ImageLookup *lookup)
{
    Builder *builder = call->builder;
    Image image = image_type(call)->image;
    ImageOperands *optional = &lookup->optional;
    lookup->image = lookup->kind & FETCH ? bare_image(call) : call->operands[0];
    lookup->coordinate = call->operands[1];
    lookup->reference = operand_at(call, places.reference);
    if (image.shadow && !places.reference && !(lookup->kind & FETCH)) {
        uint32_t index = lookup->kind & PROJ ? 2 : component_count(builder, lookup->coordinate) - 1;
        lookup->reference = coordinate_component(builder, lookup->coordinate, index);
    }
    *(image.multisampled ? &optional->sample : &optional->lod) = operand_at(call, places.level);
    *(lookup->kind & OFFSETS ? &optional->offsets : &optional->offset) = operand_at(call, places.offset);
    for (uint32_t i = 0; i < 2; i++) {
        optional->gradients[i] = places.gradients ? call->operands[places.gradients + i] : 0;
        lookup->extras[i] = places.footprint ? call->operands[places.footprint + i] : 0;
    }
    optional->clamp = operand_at(call, places.clamp);
    optional->bias = operand_at(call, places.bias);
    lookup->output = operand_at(call, places.output);
    if ((lookup->kind & GATHER) && !image.shadow)
        lookup->extras[0] = places.component ? call->operands[places.component] : int_constant(builder, 0);
    if (lookup->kind & PATTERNED)
        lookup->extras[1] = int_constant(builder, (int32_t)(lookup->kind >> GATHER_MODE_SHIFT));
}

/* GLSL's divisor is the coordinate's last component, and SPIR-V's follows the image's dimensions. */
static void move_divisor(BuiltinCall *call, ImageLookup *lookup)
{
    Builder *builder = call->builder;
    Dimension dimension = image_type(call)->image.dimension;
    uint32_t last = component_count(builder, lookup->coordinate) - 1;
    uint32_t wanted = dimension == DIM_1D ? 1 : 2;
    if (dimension == DIM_3D || last == wanted)
        return;
    Id divisor = coordinate_component(builder, lookup->coordinate, last);
    lookup->coordinate = emit_insert(builder, divisor, lookup->coordinate, wanted);
}

static bool has_derivatives(const EntryPoint *entry)
{
    return entry->stage == STAGE_FRAGMENT ||
           (entry->modes.flags & (MODE_DERIVATIVE_GROUP_QUADS | MODE_DERIVATIVE_GROUP_LINEAR));
}

static SpvOp lookup_opcode(const ImageLookup *lookup)
{
    bool is_sparse = lookup->kind & SPARSE;
    if (lookup->kind & FOOTPRINT)
        return SpvOpImageSampleFootprintNV;
    if (lookup->kind & PATTERNED)
        return SpvOpImageGatherQCOM;
    if (lookup->kind & FETCH)
        return is_sparse ? SpvOpImageSparseFetch : SpvOpImageFetch;
    if (lookup->kind & GATHER)
        return (is_sparse ? SpvOpImageSparseGather : SpvOpImageGather) + (lookup->reference != 0);
    /* SPIR-V numbers the eight ways to sample by these three choices. */
    bool is_explicit = lookup->optional.lod || lookup->optional.gradients[0];
    bool compares = lookup->reference != 0, projects = lookup->kind & PROJ;
    SpvOp first = is_sparse ? SpvOpImageSparseSampleImplicitLod : SpvOpImageSampleImplicitLod;
    return first + is_explicit + 2 * compares + 4 * projects;
}

static Operands lookup_operands(BuiltinCall *call, ImageLookup *lookup)
{
    ImageOperands *optional = &lookup->optional;
    if (!(lookup->kind & (FETCH | GATHER | LOD | GRAD)) && !has_derivatives(call->lowering->entry)) {
        /* Without derivatives the level of detail is that of the base level, which a bias moves. */
        optional->lod = optional->bias ? optional->bias : float_constant(call->builder, 0);
        optional->bias = 0;
    }
    optional->flags = memory_image_operands(call->lowering, memory_of(call->arguments[0])) &
                      ~(uint32_t)(SpvImageOperandsMakeTexelVisibleMask | SpvImageOperandsMakeTexelAvailableMask);
    Operands operands = {{lookup->image, lookup->coordinate}, 2};
    uint32_t unused = 0;
    add_optional(&operands, &unused, 0, lookup->reference);
    add_optional(&operands, &unused, 0, lookup->extras[0]);
    add_optional(&operands, &unused, 0, lookup->extras[1]);
    add_image_operands(call, &operands, optional);
    return operands;
}

/* The instruction gives a bool and then the members of the output. */
static Id emit_footprint(BuiltinCall *call, ImageLookup *lookup)
{
    enum { MEMBER_COUNT = 5 };
    Builder *builder = call->builder;
    Id members[MEMBER_COUNT + 1] = {lower_node_type(call->lowering, call->node)};
    for (uint32_t i = 0; i < MEMBER_COUNT; i++)
        members[i + 1] = part_type(builder, pointee_type(builder, lookup->output), i);
    Id type = new_struct_type(builder, members, MEMBER_COUNT + 1, "ResType");
    Operands operands = lookup_operands(call, lookup);
    Id result = emit(builder, lookup_opcode(lookup), type, operands.words, operands.count);
    mark(builder, result, result_precision(call->node));
    for (uint32_t i = 0; i < MEMBER_COUNT; i++) {
        Id index = int_constant(builder, (int32_t)i);
        Id value = emit_extract(builder, members[i + 1], result, i + 1);
        emit_store(builder, emit_access_chain(builder, lookup->output, &index, 1), value);
    }
    return emit_extract(builder, members[0], result, 0);
}

Id lower_sample_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    Places places = places_of(call);
    evaluate_image_arguments(call, places.output ? 1U << places.output : 0);
    note_texture_use(call, call->operands[0], USED_PLAINLY);
    ImageLookup lookup = {.kind = call->row->detail};
    gather_operands(call, places, &lookup);
    if ((lookup.kind & GATHER) && lowering_requested(call->lowering, GL_AMD_texture_gather_bias_lod))
        require_row_feature(builder, FEATURE_GATHER_LEVEL);
    if (lookup.kind & FOOTPRINT)
        return emit_footprint(call, &lookup);
    if (lookup.kind & PROJ)
        move_divisor(call, &lookup);

    bool is_scalar = (lookup.kind & SPARSE) || (lookup.reference && !(lookup.kind & GATHER));
    Id type = type_with_size(call, is_scalar ? 1 : MAX_COMPONENTS);
    Operands operands = lookup_operands(call, &lookup);
    Marks marks = result_precision(call->node);
    if (lookup.kind & SPARSE)
        return emit_sparse(call, lookup_opcode(&lookup), type, &operands, lookup.output, marks);
    Id texel = mark(builder, emit(builder, lookup_opcode(&lookup), type, operands.words, operands.count), marks);
    if (is_scalar)
        return emit_smear(builder, marks, texel, lower_node_type(call->lowering, call->node));
    return narrowed(call, texel);
}

Id lower_query_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    SpvOp opcode = call->row->opcodes[0];
    evaluate_image_arguments(call, 0);
    require_capability(builder, SpvCapabilityImageQuery);
    if (call->arguments[0]->qualifiers->flags & QUAL_TILE_ATTACHMENT)
        report_invalid_module(call->lowering->context, call->node->at, "", "a tile attachment cannot be queried");
    if (opcode == SpvOpImageQueryLod) {
        Id type = vector_type(builder, scalar_type_of(builder, type_of(builder, call->operands[1])), 2);
        return emit(builder, opcode, type, call->operands, 2);
    }
    call->operands[0] = bare_image(call);
    Id type = lower_node_type(call->lowering, call->node);
    return emit(builder, call->count > 1 ? SpvOpImageQuerySizeLod : opcode, type, call->operands, call->count);
}

/* Storage images. */

static bool has_format(const Builder *builder, Id image)
{
    enum { FORMAT_WORD = 8 };
    return definition_of(builder, type_of(builder, image))[FORMAT_WORD] != SpvImageFormatUnknown;
}

/* The arguments after the coordinate are a sample or a level, if either, and then any texel. */
static ImageOperands storage_operands(BuiltinCall *call, bool writes)
{
    Lowering *lowering = call->lowering;
    Memory memory = memory_of(call->arguments[0]);
    ImageOperands optional = {.flags = memory_image_operands(lowering, memory)};
    optional.flags &=
        ~(uint32_t)(writes ? SpvImageOperandsMakeTexelVisibleMask : SpvImageOperandsMakeTexelAvailableMask);
    if (optional.flags & (SpvImageOperandsMakeTexelVisibleMask | SpvImageOperandsMakeTexelAvailableMask))
        optional.scope = uint_constant(call->builder, memory_scope(lowering, memory));
    if (image_type(call)->image.multisampled)
        optional.sample = call->operands[2];
    if (call->row->detail & LOD) {
        require_row_feature(call->builder, FEATURE_IMAGE_LEVEL);
        optional.lod = call->operands[2];
    }
    if (!has_format(call->builder, call->operands[0]))
        require_capability(call->builder, writes ? SpvCapabilityStorageImageWriteWithoutFormat
                                                 : SpvCapabilityStorageImageReadWithoutFormat);
    return optional;
}

Id lower_image_read_call(BuiltinCall *call)
{
    bool is_sparse = call->row->detail & SPARSE;
    evaluate_image_arguments(call, is_sparse ? 1U << (call->count - 1) : 0);
    ImageOperands optional = storage_operands(call, false);
    Operands operands = {{call->operands[0], call->operands[1]}, 2};
    add_image_operands(call, &operands, &optional);
    Id type = type_with_size(call, is_sparse ? 1 : MAX_COMPONENTS);
    if (is_sparse)
        return emit_sparse(call, SpvOpImageSparseRead, type, &operands, call->operands[call->count - 1], 0);
    Id texel = emit(call->builder, SpvOpImageRead, type, operands.words, operands.count);
    return narrowed(call, mark(call->builder, texel, result_precision(call->node)));
}

Id lower_image_write_call(BuiltinCall *call)
{
    evaluate_image_arguments(call, 0);
    ImageOperands optional = storage_operands(call, true);
    Operands operands = {{call->operands[0], call->operands[1], call->operands[call->count - 1]}, 3};
    add_image_operands(call, &operands, &optional);
    emit_effect(call->builder, SpvOpImageWrite, operands.words, operands.count);
    return 0;
}

/* An image in a descriptor heap has an untyped pointer, and so has its texel. */
static Id emit_texel_pointer(BuiltinCall *call, Id type, Id sample)
{
    Builder *builder = call->builder;
    const Id *operands = call->operands;
    if (opcode_of(builder, type_of(builder, operands[0])) == SpvOpTypePointer)
        return emit(builder, SpvOpImageTexelPointer, type, WORDS(operands[0], operands[1], sample));
    Id untyped = intern_type(builder, SpvOpTypeUntypedPointerKHR, WORDS(SpvStorageClassImage));
    Id image = lower_node_type(call->lowering, call->arguments[0]);
    return emit(builder, SpvOpUntypedImageTexelPointerEXT, untyped, WORDS(image, operands[0], operands[1], sample));
}

Id lower_image_atomic_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    evaluate_image_arguments(call, ARG0);
    bool is_multisampled = image_type(call)->image.multisampled;
    uint32_t first_value = is_multisampled ? 3 : 2;
    Id sample = is_multisampled ? call->operands[2] : uint_constant(builder, 0);
    const Type *value = call->node->type->kind == TYPE_VOID ? call->arguments[first_value]->type : call->node->type;
    call->type = lower_type(call->lowering, value, TEMPORARY);
    Id type = pointer_type(builder, SpvStorageClassImage, call->type);
    Id texel = emit_texel_pointer(call, type, sample);
    mark(builder, texel, nonuniform_marks(call->lowering, call->arguments[0]->qualifiers->flags));
    return emit_atomic(call, value, texel, call->operands + first_value, call->count - first_value);
}

/* Attachments and vendors' instructions. */

static Id own_fragment(Builder *builder)
{
    Id zero = int_constant(builder, 0);
    return composite_constant(builder, vector_type(builder, type_of(builder, zero), 2), WORDS(zero, zero));
}

Id lower_subpass_call(BuiltinCall *call)
{
    evaluate_image_arguments(call, 0);
    Operands operands = {{call->operands[0], own_fragment(call->builder)}, 2};
    add_image_operands(call, &operands, &(ImageOperands){.sample = operand_at(call, call->count - 1)});
    Id texel =
        emit(call->builder, SpvOpImageRead, type_with_size(call, MAX_COMPONENTS), operands.words, operands.count);
    return narrowed(call, mark(call->builder, texel, result_precision(call->node)));
}

Id lower_fragment_fetch_call(BuiltinCall *call)
{
    evaluate_image_arguments(call, 0);
    Operands operands = {{bare_image(call)}, 1};
    if (image_type(call)->image.kind == IMAGE_SUBPASS)
        add_operand(&operands, own_fragment(call->builder));
    for (uint32_t i = 1; i < call->count; i++)
        add_operand(&operands, call->operands[i]);
    Id type = lower_node_type(call->lowering, call->node);
    return emit(call->builder, call->row->opcodes[0], type, operands.words, operands.count);
}

/* Decorates what a texture or, for `part` 1, a sampler was loaded from. */
static void decorate_source(Builder *builder, Id value, uint32_t part, SpvDecoration decoration)
{
    Id source = source_of(builder, value, part);
    if (source)
        decorate(builder, source, decoration);
}

Id lower_image_processing_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    Operation operation = call->node->operation;
    if (operation == OP_TEXTURE_WEIGHTED) {
        decorate_source(builder, call->operands[2], 0, SpvDecorationWeightTextureQCOM);
        note_texture_use(call, call->operands[2], USED_BY_QCOM);
        return lower_plain_call(call);
    }
    require_row_feature(builder, FEATURE_BLOCK_MATCH);
    for (uint32_t i = 0; i <= 2; i += 2) {
        decorate_source(builder, call->operands[i], 0, SpvDecorationBlockMatchTextureQCOM);
        note_texture_use(call, call->operands[i], USED_BY_QCOM);
        if (operation == OP_TEXTURE_BLOCK_MATCH_WINDOW_SAD || operation == OP_TEXTURE_BLOCK_MATCH_WINDOW_SSD)
            decorate_source(builder, call->operands[i], 1, SpvDecorationBlockMatchSamplerQCOM);
    }
    return lower_plain_call(call);
}
