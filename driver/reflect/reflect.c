#include "driver/reflect/reflect.h"

#include "ast/type.h"

/* The name and decorations of one id or member. */
typedef struct Facts {
    shc_variable stated;
    uint32_t builtin;
    bool is_buffer_block;
    bool has_builtin_member;
    shc_access denied;           /* by NonReadable and NonWritable */
    shc_variable *referent;      /* of a struct that a buffer reference points at */
    const shc_variable *members; /* of a struct, once they have been described */
} Facts;

typedef const shc_variable **Tail;

typedef struct Reflector {
    Reader reader;
    Arena *arena;
    Map facts;
    const bool *is_used; /* by id */
    Words referents;     /* the types that buffer references point at, in the order in which they are met */
} Reflector;

enum { WHOLE = -1 };

static Facts *facts_of(Reflector *reflector, Id id, uint32_t member)
{
    MapValue *slot = map_slot(reflector->arena, &reflector->facts, (uint64_t)id << 32 | member);
    if (!slot->pointer) {
        Facts *facts = slot->pointer = arena_new(reflector->arena, Facts);
        shc_variable *stated = &facts->stated;
        stated->name = "";
        facts->builtin = stated->set = stated->binding = stated->input_attachment_index = stated->location = SHC_UNSET;
        stated->component = stated->offset = stated->size = stated->array_stride = stated->matrix_stride = SHC_UNSET;
        stated->constant_id = SHC_UNSET;
    }
    return slot->pointer;
}

static void note_decoration(Facts *facts, const uint32_t *decoration)
{
    static const struct {
        SpvDecoration decoration;
        size_t field;
    } numbered[] = {
        {SpvDecorationDescriptorSet, offsetof(Facts, stated.set)},
        {SpvDecorationBinding, offsetof(Facts, stated.binding)},
        {SpvDecorationInputAttachmentIndex, offsetof(Facts, stated.input_attachment_index)},
        {SpvDecorationLocation, offsetof(Facts, stated.location)},
        {SpvDecorationComponent, offsetof(Facts, stated.component)},
        {SpvDecorationOffset, offsetof(Facts, stated.offset)},
        {SpvDecorationArrayStride, offsetof(Facts, stated.array_stride)},
        {SpvDecorationMatrixStride, offsetof(Facts, stated.matrix_stride)},
        {SpvDecorationSpecId, offsetof(Facts, stated.constant_id)},
        {SpvDecorationBuiltIn, offsetof(Facts, builtin)},
    };
    for (size_t i = 0; i < COUNT_OF(numbered); i++)
        if (*decoration == numbered[i].decoration)
            memcpy((char *)facts + numbered[i].field, decoration + 1, sizeof *decoration);
    facts->stated.row_major |= *decoration == SpvDecorationRowMajor;
    facts->is_buffer_block |= *decoration == SpvDecorationBufferBlock;
    if (*decoration == SpvDecorationNonReadable)
        facts->denied |= SHC_ACCESS_READ;
    if (*decoration == SpvDecorationNonWritable)
        facts->denied |= SHC_ACCESS_WRITE;
}

static void gather_facts(Reflector *reflector, const uint32_t *first, const uint32_t *end)
{
    const Reader *reader = &reflector->reader;
    for (const uint32_t *at = first; at < end; at = reader_next(at)) {
        uint32_t opcode = reader_opcode(at);
        if (opcode == SpvOpName)
            facts_of(reflector, at[1], WHOLE)->stated.name = reader_string(reader, at, 2);
        if (opcode == SpvOpMemberName)
            facts_of(reflector, at[1], at[2])->stated.name = reader_string(reader, at, 3);
        if (opcode == SpvOpDecorate)
            note_decoration(facts_of(reflector, at[1], WHOLE), at + 2);
        if (opcode == SpvOpMemberDecorate) {
            note_decoration(facts_of(reflector, at[1], at[2]), at + 3);
            facts_of(reflector, at[1], WHOLE)->has_builtin_member |= at[3] == SpvDecorationBuiltIn;
        }
    }
}

static const uint32_t *definition(const Reflector *reflector, Id id)
{
    return reader_definition(&reflector->reader, id);
}

static bool is_array(const uint32_t *type)
{
    return reader_opcode(type) == SpvOpTypeArray || reader_opcode(type) == SpvOpTypeRuntimeArray;
}

static const uint32_t *innermost(const Reflector *reflector, const uint32_t *type)
{
    while (is_array(type))
        type = definition(reflector, type[2]);
    return type;
}

/* A specialization constant counts as its default, and an expression of them as 0. */
static uint64_t constant_value(const uint32_t *constant)
{
    uint32_t opcode = reader_opcode(constant);
    if (opcode != SpvOpConstant && opcode != SpvOpSpecConstant)
        return opcode == SpvOpSpecConstantTrue;
    return constant[3] | (reader_length(constant) > 4 ? (uint64_t)constant[4] << 32 : 0);
}

static Scalar scalar_of(const uint32_t *type)
{
    if (reader_opcode(type) == SpvOpTypeInt)
        return scalar_integer(type[2], type[3]);
    if (reader_opcode(type) != SpvOpTypeFloat)
        return SCALAR_BOOL;
    switch (reader_length(type) > 3 ? type[3] : UINT32_MAX) {
#define FLOAT_ENCODING(scalar, bits, encoding, ...)                                                                    \
    case SpvFPEncoding##encoding:                                                                                      \
        return SCALAR_##scalar;
#include "codegen/spirv/float_encodings.def"
#undef FLOAT_ENCODING
    default:
        break;
    }
    if (type[2] == 16)
        return SCALAR_FLOAT16;
    return type[2] == 32 ? SCALAR_FLOAT : SCALAR_DOUBLE;
}

static const Type *image_of(Reflector *reflector, const uint32_t *type, bool is_combined)
{
    static const uint8_t dimensions[] = {DIM_1D, DIM_2D, DIM_3D, DIM_CUBE, DIM_RECT, DIM_BUFFER};
    Image image = {.shadow = is_combined && type[4] == 1, .arrayed = type[5], .multisampled = type[6]};
    image.dimension = type[3] < COUNT_OF(dimensions) ? dimensions[type[3]] : DIM_NONE;
    if (type[3] == SpvDimSubpassData)
        image.kind = IMAGE_SUBPASS;
    else if (is_combined)
        image.kind = IMAGE_COMBINED;
    else
        image.kind = type[7] == 2 ? IMAGE_STORAGE : IMAGE_TEXTURE;
    return type_image(reflector->arena, scalar_of(definition(reflector, type[2])), image);
}

/* The compiler's own form of a type that is not an aggregate, for its spelling. */
static const Type *simple_type(Reflector *reflector, const uint32_t *type)
{
    const Type *part;
    switch (reader_opcode(type)) {
    case SpvOpTypeBool:
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return type_scalar(scalar_of(type));
    case SpvOpTypeVector:
        return type[3] > MAX_COMPONENTS ? type_bare(TYPE_LONG_VECTOR)
                                        : type_vector(scalar_of(definition(reflector, type[2])), type[3]);
    case SpvOpTypeMatrix:
        part = simple_type(reflector, definition(reflector, type[2]));
        return type_matrix(part->scalar, type[3], part->rows);
    case SpvOpTypeSampler:
        return type_image(reflector->arena, SCALAR_FLOAT, (Image){.kind = IMAGE_SAMPLER});
    case SpvOpTypeImage:
        return image_of(reflector, type, false);
    case SpvOpTypeSampledImage:
        return image_of(reflector, definition(reflector, type[2]), true);
    case SpvOpTypeAccelerationStructureKHR:
        return type_bare(TYPE_ACCELERATION_STRUCTURE);
    case SpvOpTypePointer:
        return type_bare(TYPE_REFERENCE);
    default:
        return type_bare(TYPE_SPIRV);
    }
}

/* SPIR-V's Rgba16Snorm is GLSL's rgba16_snorm. */
static const char *image_format(Reflector *reflector, const uint32_t *type)
{
    enum { FORMAT_OPERAND = 8 };
    if (reader_opcode(type) != SpvOpTypeImage || type[FORMAT_OPERAND] == SpvImageFormatUnknown)
        return NULL;
    const char *name = grammar_enumerant_name(KIND_ImageFormat, type[FORMAT_OPERAND]);
    Text text = {.arena = reflector->arena};
    for (const char *at = name; at && *at; at++) {
        bool is_capital = *at >= 'A' && *at <= 'Z';
        if (is_capital && at > name)
            text_append_char(&text, '_');
        text_append_char(&text, is_capital ? *at - 'A' + 'a' : *at);
    }
    return name ? text_string(&text) : NULL;
}

/* A reference may lead back to its own block, so the block is only promised here, and described later. */
static const shc_variable *referent_of(Reflector *reflector, const uint32_t *type)
{
    if (reader_opcode(type) != SpvOpTypePointer)
        return NULL;
    Facts *facts = facts_of(reflector, type[3], WHOLE);
    if (!facts->referent) {
        facts->referent = arena_new(reflector->arena, shc_variable);
        vector_push(reflector->arena, &reflector->referents, type[3]);
    }
    return facts->referent;
}

static uint32_t simple_size(const Type *type, const shc_variable *variable)
{
    if (type->kind == TYPE_MATRIX)
        return variable->matrix_stride * (variable->row_major ? type->rows : type->columns);
    return type_is_numeric(type) ? type->rows * scalar_bits(type->scalar) / 8 : sizeof(uint64_t);
}

static void describe_dimensions(Reflector *reflector, shc_variable *variable, const uint32_t *type)
{
    Words dimensions = {0}, ids = {0};
    variable->array_stride = facts_of(reflector, type[1], WHOLE)->stated.array_stride;
    bool has_id = false;
    for (; is_array(type); type = definition(reflector, type[2])) {
        Id length = reader_opcode(type) == SpvOpTypeArray ? type[3] : 0;
        const uint32_t *constant = definition(reflector, length);
        uint32_t id = length ? facts_of(reflector, length, WHOLE)->stated.constant_id : SHC_UNSET;
        vector_push(reflector->arena, &dimensions, (uint32_t)constant_value(constant));
        vector_push(reflector->arena, &ids, id);
        has_id |= id != SHC_UNSET;
        variable->is_size_specialized |= length && reader_opcode(constant) != SpvOpConstant;
    }
    variable->dimension_ids = has_id ? ids.items : NULL;
    variable->dimensions = dimensions.items;
    variable->dimension_count = dimensions.count;
    if (variable->array_stride != SHC_UNSET)
        variable->size = variable->array_stride * dimensions.items[0];
}

static shc_variable *describe(Reflector *reflector, const Facts *facts, const uint32_t *type);

static Facts *describe_struct(Reflector *reflector, const uint32_t *type)
{
    Facts *facts = facts_of(reflector, type[1], WHOLE);
    if (facts->members)
        return facts;
    const shc_variable **link = &facts->members;
    for (uint32_t i = 2; i < reader_length(type); i++) {
        shc_variable *member = describe(reflector, facts_of(reflector, type[1], i - 2), definition(reflector, type[i]));
        if (member->offset != SHC_UNSET)
            facts->stated.size = MAX(i > 2 ? facts->stated.size : 0, member->offset + member->size);
        facts->stated.is_size_specialized |= member->is_size_specialized;
        *link = member;
        link = &member->next;
    }
    return facts;
}

static shc_variable *describe(Reflector *reflector, const Facts *facts, const uint32_t *type)
{
    shc_variable *variable = arena_clone(reflector->arena, &facts->stated);
    const uint32_t *inner = innermost(reflector, type);
    if (reader_opcode(inner) == SpvOpTypeStruct) {
        const Facts *record = describe_struct(reflector, inner);
        variable->type = record->stated.name;
        variable->members = record->members;
        variable->size = record->stated.size;
        variable->is_size_specialized = record->stated.is_size_specialized;
    } else {
        const Type *simple = simple_type(reflector, inner);
        variable->type = type_glsl_spelling(reflector->arena, simple);
        variable->size = variable->offset == SHC_UNSET ? SHC_UNSET : simple_size(simple, variable);
        variable->image_format = image_format(reflector, inner);
        variable->referent = referent_of(reflector, inner);
    }
    if (is_array(type))
        describe_dimensions(reflector, variable, type);
    return variable;
}

/* Gives a storage image, or a storage buffer and its members, the access that their decorations leave. Members are
   copied first, since variables of one type share them. */
static void describe_access(Reflector *reflector, shc_variable *variable, const Facts *facts, const uint32_t *type)
{
    shc_access allowed = SHC_ACCESS_READ_WRITE & ~facts->denied;
    variable->access = variable->members ? SHC_ACCESS_NONE : allowed;
    Id record = innermost(reflector, type)[1];
    uint32_t index = 0;
    for (Tail link = &variable->members; *link; index++) {
        shc_variable *member = arena_clone(reflector->arena, *link);
        member->access = allowed & ~facts_of(reflector, record, index)->denied;
        variable->access |= member->access;
        *link = member;
        link = &member->next;
    }
}

static const uint32_t *pointee(const Reflector *reflector, const uint32_t *variable)
{
    return definition(reflector, definition(reflector, variable[1])[3]);
}

static const char *descriptor_type(Reflector *reflector, const uint32_t *variable)
{
    const uint32_t *type = innermost(reflector, pointee(reflector, variable));
    if (variable[3] == SpvStorageClassStorageBuffer)
        return "storage_buffer";
    if (variable[3] == SpvStorageClassUniform)
        return facts_of(reflector, type[1], WHOLE)->is_buffer_block ? "storage_buffer" : "uniform_buffer";
    if (variable[3] != SpvStorageClassUniformConstant)
        return NULL;
    static const char names[][24] = {
        [IMAGE_SAMPLER] = "sampler",
        [IMAGE_TEXTURE] = "sampled_image",
        [IMAGE_COMBINED] = "combined_image_sampler",
        [IMAGE_STORAGE] = "storage_image",
        [IMAGE_SUBPASS] = "input_attachment",
    };
    const Type *simple = simple_type(reflector, type);
    if (simple->kind != TYPE_IMAGE)
        return simple->kind == TYPE_ACCELERATION_STRUCTURE ? "acceleration_structure" : NULL;
    if (simple->image.dimension == DIM_BUFFER)
        return simple->image.kind == IMAGE_STORAGE ? "storage_texel_buffer" : "uniform_texel_buffer";
    return names[simple->image.kind];
}

static void append(Tail *tail, shc_variable *variable)
{
    **tail = variable;
    *tail = &variable->next;
}

static shc_variable *describe_variable(Reflector *reflector, const uint32_t *declaration)
{
    Id id = declaration[2];
    bool is_constant = reader_opcode(declaration) != SpvOpVariable;
    const uint32_t *type = is_constant ? definition(reflector, declaration[1]) : pointee(reflector, declaration);
    shc_variable *variable = describe(reflector, facts_of(reflector, id, WHOLE), type);
    variable->is_used = reflector->is_used[id];
    return variable;
}

static shc_variable *describe_resource(Reflector *reflector, const uint32_t *declaration, const char *kind)
{
    shc_variable *resource = describe_variable(reflector, declaration);
    resource->descriptor_type = kind;
    resource->access = SHC_ACCESS_READ;
    if (kind && strncmp(kind, "storage_", strlen("storage_")) == 0)
        describe_access(reflector, resource, facts_of(reflector, declaration[2], WHOLE),
                        pointee(reflector, declaration));
    return resource;
}

/* Describing one block may promise more. */
static void describe_referents(Reflector *reflector, shc_reflection *reflection)
{
    Tail tail = &reflection->buffer_references;
    for (uint32_t i = 0; i < reflector->referents.count; i++) {
        const uint32_t *type = definition(reflector, reflector->referents.items[i]);
        const Facts *facts = facts_of(reflector, reflector->referents.items[i], WHOLE);
        *facts->referent = *describe(reflector, facts, type);
        facts->referent->name = "";
        describe_access(reflector, facts->referent, facts, type);
        append(&tail, facts->referent);
    }
}

static void describe_globals(Reflector *reflector, shc_reflection *reflection)
{
    const Reader *reader = &reflector->reader;
    Tail descriptors = &reflection->descriptors, pushed = &reflection->push_constants,
         constants = &reflection->specialization_constants;
    for (const uint32_t *at = reader->first; at < reader->end && reader_opcode(at) != SpvOpFunction;
         at = reader_next(at)) {
        if (!grammar_has_result_type(reader_opcode(at)))
            continue;
        const Facts *facts = facts_of(reflector, at[2], WHOLE);
        const char *kind = reader_opcode(at) == SpvOpVariable ? descriptor_type(reflector, at) : NULL;
        if (kind) {
            append(&descriptors, describe_resource(reflector, at, kind));
        } else if (reader_opcode(at) == SpvOpVariable && at[3] == SpvStorageClassPushConstant) {
            append(&pushed, describe_resource(reflector, at, NULL));
        } else if (facts->stated.constant_id != SHC_UNSET) {
            shc_variable *constant = describe_variable(reflector, at);
            constant->default_bits = constant_value(at);
            append(&constants, constant);
        }
    }
}

static void set_workgroup_size(Reflector *reflector, shc_entry_point *entry, const uint32_t *operands, bool are_ids)
{
    for (int i = 0; i < 3; i++) {
        entry->workgroup_size[i] = are_ids ? (uint32_t)constant_value(definition(reflector, operands[i])) : operands[i];
        if (are_ids)
            entry->workgroup_size_ids[i] = facts_of(reflector, operands[i], WHOLE)->stated.constant_id;
    }
}

/* A WorkgroupSize constant comes after the execution modes, and overrides them. */
static void describe_workgroup(Reflector *reflector, shc_entry_point *entry, Id function)
{
    enum { WORDS_OF_THREE_PARTS = 6 };
    const Reader *reader = &reflector->reader;
    entry->workgroup_size_ids[0] = entry->workgroup_size_ids[1] = entry->workgroup_size_ids[2] = SHC_UNSET;
    for (const uint32_t *at = reader->first; at < reader->end && reader_opcode(at) != SpvOpFunction;
         at = reader_next(at)) {
        uint32_t opcode = reader_opcode(at);
        if ((opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId) && at[1] == function &&
            (at[2] == SpvExecutionModeLocalSize || at[2] == SpvExecutionModeLocalSizeId))
            set_workgroup_size(reflector, entry, at + 3, opcode == SpvOpExecutionModeId);
        else if (opcode == SpvOpSpecConstantComposite && reader_length(at) == WORDS_OF_THREE_PARTS &&
                 facts_of(reflector, at[2], WHOLE)->builtin == SpvBuiltInWorkgroupSize)
            set_workgroup_size(reflector, entry, at + 3, true);
    }
}

static shc_stage stage_of_model(uint32_t model)
{
    if (model <= SpvExecutionModelGLCompute)
        return SHC_STAGE_VERTEX + model;
    if (model >= SpvExecutionModelRayGenerationKHR && model <= SpvExecutionModelCallableKHR)
        return SHC_STAGE_RAY_GENERATION + (model - SpvExecutionModelRayGenerationKHR);
    return model == SpvExecutionModelTaskNV || model == SpvExecutionModelTaskEXT ? SHC_STAGE_TASK : SHC_STAGE_MESH;
}

shc_stage reflect_first_stage(const Binary *binary)
{
    const uint32_t *end = binary->words.items + binary->words.count;
    for (const uint32_t *at = binary->words.items + HEADER_WORDS; at < end; at = reader_next(at))
        if (reader_opcode(at) == SpvOpEntryPoint && reader_length(at) > 1)
            return stage_of_model(at[1]);
    return SHC_STAGE_AUTOMATIC;
}

static shc_entry_point *describe_entry(Reflector *reflector, const uint32_t *at)
{
    shc_entry_point *entry = arena_new(reflector->arena, shc_entry_point);
    entry->stage = stage_of_model(at[1]);
    entry->name = reader_string(&reflector->reader, at, 3);
    describe_workgroup(reflector, entry, at[2]);
    Tail inputs = &entry->inputs, outputs = &entry->outputs;
    for (size_t i = 4 + strlen(entry->name) / 4; i < reader_length(at); i++) {
        const uint32_t *variable = definition(reflector, at[i]);
        if (reader_opcode(variable) != SpvOpVariable ||
            (variable[3] != SpvStorageClassInput && variable[3] != SpvStorageClassOutput))
            continue;
        const uint32_t *type = pointee(reflector, variable);
        const Facts *facts = facts_of(reflector, at[i], WHOLE);
        if (facts->builtin == SHC_UNSET &&
            !facts_of(reflector, innermost(reflector, type)[1], WHOLE)->has_builtin_member)
            append(variable[3] == SpvStorageClassInput ? &inputs : &outputs, describe_variable(reflector, variable));
    }
    return entry;
}

const shc_reflection *reflect_module(Context *context, const Binary *binary)
{
    Reflector reflector = {.reader = reader_new(&context->arena, binary), .arena = &context->arena};
    shc_reflection *reflection = arena_new(&context->arena, shc_reflection);
    reflector.is_used = binary->is_used ? binary->is_used : reflect_used_ids(&reflector.reader);
    gather_facts(&reflector, reflector.reader.first, reflector.reader.end);
    const Words *names = &binary->reflected_names;
    if (names->count)
        gather_facts(&reflector, names->items, names->items + names->count);
    describe_globals(&reflector, reflection);
    const shc_entry_point **link = &reflection->entry_points;
    for (const uint32_t *at = reflector.reader.first; at < reflector.reader.end; at = reader_next(at)) {
        if (reader_opcode(at) == SpvOpEntryPoint) {
            shc_entry_point *entry = describe_entry(&reflector, at);
            *link = entry;
            link = &entry->next;
        }
    }
    describe_referents(&reflector, reflection);
    return reflection;
}
