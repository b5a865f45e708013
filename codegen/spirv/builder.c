/* The builder's ids, its sections, and the instructions of function bodies. */
#include "codegen/spirv/blocks.h"

/* SPIR-V's universal limits. */
enum { MAX_ID_BOUND = 4194303, MAX_INSTRUCTION_WORDS = 65535, MAX_ACCESS_INDICES = 255, MAX_LOCAL_VARIABLES = 524287 };

enum { FIRST_IDS = 192, FEW_OPERANDS = 8 };

void builder_start(Builder *builder, Context *context, uint32_t version, bool keeps_origins)
{
    *builder = (Builder){
        .context = context,
        .arena = &context->arena,
        .version = version,
        .keeps_origins = keeps_origins,
        .addressing = SpvAddressingModelLogical,
        .memory_model = SpvMemoryModelGLSL450,
    };

    vector_reserve(builder->arena, &builder->sections[SECTION_GLOBALS], 256);
    vector_reserve(builder->arena, &builder->sections[SECTION_NAMES], 128);
    vector_reserve(builder->arena, &builder->sections[SECTION_DECORATIONS], 128);
    new_id(builder); /* 0 is no id, no block and no span */
    vector_push(builder->arena, &builder->blocks, (Block){0});
    vector_push(builder->arena, &builder->spans, (WordRange){0});
}

/* Dense code makes this many of each from its bytes. A vector that is large enough from the start is never moved, and
   the pages that a large one leaves unused cost nothing. */
void builder_expect(Builder *builder, size_t source_bytes)
{
    enum { MOST_BYTES = 2 << 20, BYTES_PER_ID = 6, BYTES_PER_BLOCK = 48 };
    size_t bytes = MIN(source_bytes, MOST_BYTES);
    vector_reserve(builder->arena, &builder->code, 64 + bytes * 3 / 4);
    vector_reserve(builder->arena, &builder->blocks, bytes / BYTES_PER_BLOCK);
    vector_reserve(builder->arena, &builder->spans, bytes / BYTES_PER_BLOCK);
    vector_reserve(builder->arena, &builder->ids, bytes / BYTES_PER_ID);
    if (builder->keeps_origins)
        vector_reserve(builder->arena, &builder->origins, builder->ids.capacity - builder->ids.count);
}

void builder_refuse(Builder *builder, const char *what, uint32_t limit)
{
    report_fatal(builder->context, builder->at, "", "the module would pass SPIR-V's limit of %u %s", limit, what);
}

static NOINLINE void grow_ids(Builder *builder)
{
    if (builder->ids.count >= MAX_ID_BOUND)
        builder_refuse(builder, "ids", MAX_ID_BOUND);
    vector_reserve(builder->arena, &builder->ids, FIRST_IDS);
    builder->ids.capacity = MIN(builder->ids.capacity, MAX_ID_BOUND);
    if (builder->keeps_origins)
        vector_reserve(builder->arena, &builder->origins, builder->ids.capacity - builder->ids.count);
}

Id new_id(Builder *builder)
{
    if (UNLIKELY(builder->ids.count == builder->ids.capacity))
        grow_ids(builder);
    if (builder->keeps_origins)
        builder->origins.items[builder->origins.count++] = builder->at;
    builder->ids.items[builder->ids.count] = (IdInfo){0};
    return builder->ids.count++;
}

void require_capability(Builder *builder, SpvCapability capability)
{
    Words *known = &builder->capabilities;
    uint32_t at = 0;
    while (at < known->count && known->items[at] < (uint32_t)capability)
        at++;
    if (at == known->count || known->items[at] != (uint32_t)capability)
        vector_insert(builder->arena, known, at, capability);
}

bool has_capability(const Builder *builder, SpvCapability capability)
{
    vector_each (at, &builder->capabilities)
        if (builder->capabilities.items[at] == (uint32_t)capability)
            return true;
    return false;
}

void require_extension(Builder *builder, const char *name)
{
    uint32_t at = 0;
    for (; at < builder->extensions.count; at++) {
        int order = strcmp(builder->extensions.items[at], name);
        if (order == 0)
            return;
        if (order > 0)
            break;
    }
    const char *copy = arena_string(builder->arena, name, strlen(name));
    vector_insert(builder->arena, &builder->extensions, at, copy);
}

void require_extension_before(Builder *builder, const char *name, uint32_t version)
{
    if (builder->version < version)
        require_extension(builder, name);
}

Id import_set(Builder *builder, const char *name)
{
    vector_each (at, &builder->imports)
        if (strcmp(builder->imports.items[at].name, name) == 0)
            return builder->imports.items[at].id;
    Id id = new_id(builder);
    vector_push(builder->arena, &builder->imports, (Import){name, id});
    append_instruction(builder, SECTION_IMPORTS, SpvOpExtInstImport, &id, 1, name, NULL, 0);
    return id;
}

static inline uint32_t *copy_words(uint32_t *to, const uint32_t *from, uint32_t count)
{
    for (uint32_t at = 0; at < count; at++)
        to[at] = from[at];
    return to + count;
}

static inline uint32_t first_word(Builder *builder, SpvOp opcode, size_t length)
{
    if (UNLIKELY(length > MAX_INSTRUCTION_WORDS))
        builder_refuse(builder, "words in one instruction", MAX_INSTRUCTION_WORDS);
    return (uint32_t)length << SpvWordCountShift | opcode;
}

/* Each of `type` and `id` is left out if it is 0. */
static inline void write_instruction(Builder *builder, Words *words, SpvOp opcode, Id type, Id id,
                                     const uint32_t *operands, uint32_t count)
{
    uint32_t length = 1 + (type != 0) + (id != 0) + count;
    uint32_t first = first_word(builder, opcode, length);
    vector_reserve(builder->arena, words, length);
    uint32_t *word = words->items + words->count;
    words->count += length;
    *word++ = first;
    if (type)
        *word++ = type;
    if (id)
        *word++ = id;
    copy_words(word, operands, count);
}

void words_append_string(Arena *arena, Words *words, const char *string, size_t length)
{
    size_t count = length / 4 + 1;
    vector_reserve(arena, words, count);
    uint32_t *word = words->items + words->count;
    const unsigned char *bytes = (const unsigned char *)string;
    for (; length >= 4; length -= 4, bytes += 4)
        *word++ = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    /* With one or two bytes left, some of these three are the same. */
    size_t middle = length / 2, last = length - 1;
    *word = length ? bytes[0] | (uint32_t)bytes[middle] << (8 * middle) | (uint32_t)bytes[last] << (8 * last) : 0;
    words->count += count;
}

void append_instruction(Builder *builder, Section section, SpvOp opcode, const uint32_t *before, uint32_t before_count,
                        const char *string, const uint32_t *after, uint32_t after_count)
{
    Words *words = &builder->sections[section];
    uint32_t start = words->count;
    write_instruction(builder, words, opcode, 0, 0, before, before_count);
    if (string)
        words_append_string(builder->arena, words, string, strlen(string));
    for (uint32_t at = 0; at < after_count; at++)
        vector_push(builder->arena, words, after[at]);
    words->items[start] = first_word(builder, opcode, words->count - start);
}

void append_words(Builder *builder, Section section, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    write_instruction(builder, &builder->sections[section], opcode, 0, 0, operands, count);
}

static inline void place_id(Builder *builder, Id id, Id type, IdHome home, uint32_t offset)
{
    IdInfo *info = &builder->ids.items[id];
    info->type = type;
    info->home = home;
    info->offset = offset;
}

Id define_global(Builder *builder, Id id, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    Words *globals = &builder->sections[SECTION_GLOBALS];
    place_id(builder, id, type, HOME_GLOBALS, globals->count);
    write_instruction(builder, globals, opcode, type, id, operands, count);
    if (!type)
        builder->ids.items[id].contents = contents_of_new_type(builder, id);
    return id;
}

Id emit_unplaced(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    Id id = type ? new_id(builder) : 0;
    if (id)
        place_id(builder, id, type, HOME_CODE, builder->code.count);
    write_instruction(builder, &builder->code, opcode, type, id, operands, count);
    return id;
}

static Id emit_spec_operation(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    uint32_t *words = arena_array(builder->arena, uint32_t, count + 1);
    words[0] = opcode;
    copy_words(words + 1, operands, count);
    Contents contents = opcode_of(builder, type) == SpvOpTypeStruct ? 0 : contents_of(builder, type);
    require_arithmetic(builder, contents);
    return define_global(builder, new_id(builder), SpvOpSpecConstantOp, type, words, count + 1);
}

static bool takes_sampled_image(SpvOp opcode)
{
    return (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageQueryLod) ||
           (opcode >= SpvOpImageSparseSampleImplicitLod && opcode <= SpvOpImageSparseDrefGather) ||
           opcode == SpvOpImageSampleFootprintNV;
}

/* An OpSampledImage must be in the block that uses it, and a later operand may have branched since. The copy gets its
   id when the module is finished, as in glslang. */
static void repeat_sampled_image(Builder *builder, Id image)
{
    if (opcode_of(builder, image) != SpvOpSampledImage ||
        builder->ids.items[image].offset >= vector_last(&builder->spans).start)
        return;
    const uint32_t *words = definition_of(builder, image);
    vector_push(builder->arena, &builder->late_ids, builder->code.count + 2);
    write_instruction(builder, &builder->code, SpvOpSampledImage, words[1], image, WORDS(words[3], words[4]));
    vector_push(builder->arena, &builder->late_ids, builder->code.count + 3);
}

static inline Id append_result(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    assert(builder->code.capacity - builder->code.count >= 3 + count && builder->ids.count < builder->ids.capacity);
    uint32_t offset = builder->code.count;
    uint32_t *word = builder->code.items + offset;
    Id id = builder->ids.count++;
    builder->code.count = offset + 3 + count;
    builder->ids.items[id] = (IdInfo){.type = type, .offset = offset, .home = HOME_CODE};
    if (builder->keeps_origins)
        builder->origins.items[builder->origins.count++] = builder->at;
    word[0] = (3 + count) << SpvWordCountShift | opcode;
    word[1] = type;
    word[2] = id;
    copy_words(word + 3, operands, count);
    return id;
}

static NOINLINE Id emit_slowly(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    if (builder->specializing)
        return emit_spec_operation(builder, opcode, type, operands, count);
    if (builder->position.pending)
        emit_position(builder);
    if (takes_sampled_image(opcode) && count)
        repeat_sampled_image(builder, operands[0]);
    first_word(builder, opcode, 3 + (size_t)count);
    vector_reserve(builder->arena, &builder->code, 3 + count);
    if (builder->ids.count == builder->ids.capacity)
        grow_ids(builder);
    return append_result(builder, opcode, type, operands, count);
}

Id emit(Builder *builder, SpvOp opcode, Id type, const uint32_t *operands, uint32_t count)
{
    if (UNLIKELY(builder->specializing || builder->position.pending || takes_sampled_image(opcode) ||
                 count > FEW_OPERANDS || builder->code.capacity - builder->code.count < 3 + FEW_OPERANDS ||
                 builder->ids.count == builder->ids.capacity))
        return emit_slowly(builder, opcode, type, operands, count);
    return append_result(builder, opcode, type, operands, count);
}

void emit_effect(Builder *builder, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    if (UNLIKELY(builder->position.pending))
        emit_position(builder);
    write_instruction(builder, &builder->code, opcode, 0, 0, operands, count);
}

void extend_instruction(Builder *builder, Id id, const uint32_t *operands, uint32_t count)
{
    Words *words = builder->specializing ? &builder->sections[SECTION_GLOBALS] : &builder->code;
    uint32_t start = builder->ids.items[id].offset;
    assert(start + (words->items[start] >> SpvWordCountShift) == words->count);
    vector_reserve(builder->arena, words, count);
    copy_words(words->items + words->count, operands, count);
    words->count += count;
    words->items[start] = first_word(builder, words->items[start] & SpvOpCodeMask, words->count - start);
}

Id emit_extended(Builder *builder, Id type, Id set, uint32_t number, const Id *operands, uint32_t count)
{
    Id id = emit(builder, SpvOpExtInst, type, WORDS(set, number));
    extend_instruction(builder, id, operands, count);
    return id;
}

Id emit_extract(Builder *builder, Id type, Id composite, uint32_t index)
{
    return emit(builder, SpvOpCompositeExtract, type, WORDS(composite, index));
}

Id extract_part(Builder *builder, Id composite, uint32_t index)
{
    return emit_extract(builder, part_type(builder, type_of(builder, composite), index), composite, index);
}

Id emit_insert(Builder *builder, Id part, Id composite, uint32_t index)
{
    return emit(builder, SpvOpCompositeInsert, type_of(builder, composite), WORDS(part, composite, index));
}

Id emit_composite(Builder *builder, Id type, const Id *parts, uint32_t count)
{
    if (builder->specializing) {
        for (uint32_t at = 0; at < count; at++)
            if (is_spec_constant(builder, parts[at]))
                return spec_composite_constant(builder, type, parts, count);
        return composite_constant(builder, type, parts, count);
    }
    if (replicates_parts(builder, type, parts, count))
        return emit(builder, SpvOpCompositeConstructReplicateEXT, type, parts, 1);
    return emit(builder, SpvOpCompositeConstruct, type, parts, count);
}

Id emit_swizzle(Builder *builder, Marks marks, Id type, Id vector, const uint8_t *components, uint32_t count)
{
    if (count == 1)
        return mark(builder, emit_extract(builder, type, vector, components[0]), marks);
    uint32_t operands[2 + 4] = {vector, vector};
    assert(2 + count <= COUNT_OF(operands));
    for (uint32_t at = 0; at < count; at++)
        operands[2 + at] = components[at];
    return mark(builder, emit(builder, SpvOpVectorShuffle, type, operands, 2 + count), marks);
}

Id emit_smear(Builder *builder, Marks marks, Id scalar, Id vector_type)
{
    if (is_scalar_type(builder, vector_type))
        return scalar;
    Id few[4] = {scalar, scalar, scalar, scalar};
    Id *parts = few;
    uint32_t count = part_count(builder, vector_type);
    if (replicates_parts(builder, vector_type, few, 1)) {
        count = 1;
    } else if (count > COUNT_OF(few)) {
        first_word(builder, SpvOpCompositeConstruct, count);
        parts = arena_array(builder->arena, Id, count);
        for (uint32_t at = 0; at < count; at++)
            parts[at] = scalar;
    }
    return mark(builder, emit_composite(builder, vector_type, parts, count), marks);
}

static Id smear_like(Builder *builder, Marks marks, Id scalar, Id model)
{
    Id type = with_component_type(builder, type_of(builder, model), type_of(builder, scalar));
    return emit_smear(builder, marks, scalar, type);
}

static bool is_vector_value(const Builder *builder, Id value)
{
    SpvOp opcode = opcode_of(builder, type_of(builder, value));
    return opcode == SpvOpTypeVector || opcode == SpvOpTypeCooperativeVectorNV;
}

void emit_matching_sizes(Builder *builder, Marks marks, Id *left, Id *right)
{
    if (type_of(builder, *left) == type_of(builder, *right))
        return;
    if (is_scalar_value(builder, *left) && is_vector_value(builder, *right))
        *left = smear_like(builder, marks, *left, *right);
    else if (is_scalar_value(builder, *right) && is_vector_value(builder, *left))
        *right = smear_like(builder, marks, *right, *left);
}

Id emit_load(Builder *builder, Id pointer)
{
    return emit(builder, SpvOpLoad, part_type(builder, type_of(builder, pointer), 0), &pointer, 1);
}

void emit_store(Builder *builder, Id pointer, Id value)
{
    emit_effect(builder, SpvOpStore, WORDS(pointer, value));
}

Id emit_access_chain(Builder *builder, Id base, const Id *indices, uint32_t count)
{
    if (count > MAX_ACCESS_INDICES)
        builder_refuse(builder, "indices in one access", MAX_ACCESS_INDICES);
    if (opcode_of(builder, type_of(builder, base)) != SpvOpTypePointer)
        report_fatal(builder->context, builder->at, "",
                     "an aggregate in a descriptor heap must be accessed by its members");
    Id type = part_type(builder, type_of(builder, base), 0);
    for (uint32_t at = 0; at < count; at++)
        type = indexed_type(builder, type, indices[at]);
    Id pointer = pointer_type(builder, storage_class_of(builder, base), type);
    Id id = emit(builder, SpvOpAccessChain, pointer, &base, 1);
    extend_instruction(builder, id, indices, count);
    return id;
}

Id emit_variable(Builder *builder, SpvStorageClass storage, Id type, const char *name, Id initializer)
{
    Id pointer = pointer_type(builder, storage, type);
    Id id = new_id(builder);
    const uint32_t operands[] = {storage, initializer};
    if (storage == SpvStorageClassFunction) {
        assert(builder->routine);
        if (++builder->routine->variable_count > MAX_LOCAL_VARIABLES)
            builder_refuse(builder, "variables in a function", MAX_LOCAL_VARIABLES);
        place_id(builder, id, pointer, HOME_LOCAL_VARIABLE, 0);
        write_instruction(builder, &builder->routine->variables, SpvOpVariable, pointer, id, operands,
                          initializer ? 2 : 1);
    } else {
        define_global(builder, id, SpvOpVariable, pointer, operands, initializer ? 2 : 1);
    }
    if (name)
        name_id(builder, id, name);
    return id;
}

void name_id(Builder *builder, Id id, const char *name)
{
    append_instruction(builder, SECTION_NAMES, SpvOpName, &id, 1, name, NULL, 0);
}

void name_member(Builder *builder, Id type, uint32_t member, const char *name)
{
    append_instruction(builder, SECTION_NAMES, SpvOpMemberName, WORDS(type, member), name, NULL, 0);
}

void decorate(Builder *builder, Id id, SpvDecoration decoration)
{
    append_words(builder, SECTION_DECORATIONS, SpvOpDecorate, WORDS(id, decoration));
}

void decorate_with(Builder *builder, Id id, SpvDecoration decoration, uint32_t value)
{
    append_words(builder, SECTION_DECORATIONS, SpvOpDecorate, WORDS(id, decoration, value));
}

void decorate_member(Builder *builder, Id type, uint32_t member, SpvDecoration decoration)
{
    append_words(builder, SECTION_DECORATIONS, SpvOpMemberDecorate, WORDS(type, member, decoration));
}

void decorate_member_with(Builder *builder, Id type, uint32_t member, SpvDecoration decoration, uint32_t value)
{
    append_words(builder, SECTION_DECORATIONS, SpvOpMemberDecorate, WORDS(type, member, decoration, value));
}

Id string_id(Builder *builder, const char *text)
{
    uint64_t key = map_key(name_of(builder->context, text));
    Id id = map_get(&builder->strings, key).number;
    if (id)
        return id;
    id = new_id(builder);
    map_slot(builder->arena, &builder->strings, key)->number = id;
    append_instruction(builder, SECTION_STRINGS, SpvOpString, &id, 1, text, NULL, 0);
    return id;
}
