/* Source files and lines. */
#include <stdlib.h>

#include "codegen/lower/debug/debug.h"

/* The most text that fits in an instruction beside a few operands. */
enum { MAX_TEXT_BYTES = 4 * (65535 - 4) - 1 };

static SpvSourceLanguage source_language(const Unit *unit)
{
    if (unit->language == LANGUAGE_HLSL)
        return SpvSourceLanguageHLSL;
    return dialect_is_es(&unit->dialect) ? SpvSourceLanguageESSL : SpvSourceLanguageGLSL;
}

/* Takes as much from the front of the text as fits in one instruction, without splitting a character. */
static const char *next_piece(Arena *arena, const char **text, size_t *length)
{
    size_t size = MIN(*length, MAX_TEXT_BYTES);
    for (int back = 0; back < 3 && size < *length && ((*text)[size] & 0xC0) == 0x80; back++)
        size--;
    const char *piece = arena_string(arena, *text, size);
    *text += size;
    *length -= size;
    return piece;
}

/* DXC records the shader model: 620 for ps_6_2. */
static uint32_t source_version(const Lowering *lowering)
{
    uint32_t model = lowering->settings->hlsl.shader_model;
    return model ? model * 10 : (uint32_t)lowering->unit->dialect.version;
}

static void state_source(Lowering *lowering, const char *name, const char *text)
{
    Builder *builder = lowering->builder;
    size_t length = lowering->settings->debug_omits_source ? 0 : strlen(text);
    Id file = string_id(builder, name);
    append_instruction(builder, SECTION_SOURCES, SpvOpSource,
                       WORDS(source_language(lowering->unit), source_version(lowering), file),
                       length ? next_piece(builder->arena, &text, &length) : NULL, NULL, 0);
    while (length)
        append_instruction(builder, SECTION_SOURCES, SpvOpSourceContinued, NULL, 0,
                           next_piece(builder->arena, &text, &length), NULL, 0);
}

/* SPIR-V 1.0 has no OpModuleProcessed, so there the flags are comments before the text. */
static void state_process(Builder *builder, Text *text, const char *process)
{
    if (builder->version >= SPIRV_1_1)
        append_instruction(builder, SECTION_PROCESSES, SpvOpModuleProcessed, NULL, 0, process, NULL, 0);
    else
        text_format(text, "// OpModuleProcessed %s\n", process);
}

/* A comment may hold a zero byte, which would end a SPIR-V string. */
static const char *embedded_text(Arena *arena, const SourceFile *file)
{
    char *text = arena_string(arena, file->text, file->length);
    for (size_t at = strlen(text); at < file->length; at += strlen(text + at))
        text[at++] = ' ';
    return text;
}

static const char *main_text(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    const Unit *unit = lowering->unit;
    const Location *pragmas = unit->dialect.pragmas;
    bool model_is_first =
        pragmas[PRAGMA_VULKAN_MEMORY_MODEL] && pragmas[PRAGMA_VULKAN_MEMORY_MODEL] < pragmas[PRAGMA_VARIABLE_POINTERS];
    Text text = {.arena = builder->arena};
    vector_each (at, &lowering->settings->processes)
        state_process(builder, &text, lowering->settings->processes.items[at]);
    if (unit->uses_variable_pointers && !model_is_first)
        state_process(builder, &text, "use-variable-pointers");
    if (unit->uses_vulkan_memory_model)
        state_process(builder, &text, "use-vulkan-memory-model");
    if (unit->uses_variable_pointers && model_is_first)
        state_process(builder, &text, "use-variable-pointers");
    if (text.length)
        text_append(&text, "#line 1\n");
    text_append(&text, embedded_text(builder->arena, unit->source));
    return text_string(&text);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp((*(const SourceFile *const *)left)->name, (*(const SourceFile *const *)right)->name);
}

/* In order of name, as in glslang. The text of macros and preambles has a name in angle brackets, or none. */
static SourceFiles included_files(const Lowering *lowering)
{
    SourceFiles included = {0};
    vector_each (at, &lowering->context->sources.files) {
        const SourceFile *file = lowering->context->sources.files.items[at];
        if (file != lowering->unit->source && file->name && file->name[0] && file->name[0] != '<')
            vector_push(lowering->builder->arena, &included, file);
    }
    if (included.count)
        qsort((void *)included.items, included.count, sizeof *included.items, compare_names);
    return included;
}

void describe_source(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    const Unit *unit = lowering->unit;
    const Debug *debug = lowering->state->debug;
    if (!debug) {
        append_words(builder, SECTION_SOURCES, SpvOpSource, WORDS(source_language(unit), source_version(lowering)));
    } else if (!debug->set) {
        state_source(lowering, unit->source->name, main_text(lowering));
        vector_each (at, &debug->included)
            state_source(lowering, debug->included.items[at]->name,
                         embedded_text(builder->arena, debug->included.items[at]));
    }
    const bool *all = unit->dialect.requested, *end = all + EXTENSION_COUNT;
    for (const bool *at = all + NO_EXTENSION + 1; (at = memchr(at, true, (size_t)(end - at))); at++)
        append_instruction(builder, SECTION_SOURCES, SpvOpSourceExtension, NULL, 0,
                           extension_name((Extension)(at - all)), NULL, 0);
}

Id debug_global(Lowering *lowering, uint32_t instruction, const Id *operands, uint32_t count)
{
    Builder *builder = lowering->builder;
    uint32_t *words = arena_array(builder->arena, uint32_t, count + 2);
    words[0] = lowering->state->debug->set;
    words[1] = instruction;
    for (uint32_t at = 0; at < count; at++)
        words[2 + at] = operands[at];
    return intern_global(builder, SpvOpExtInst, void_type(builder), words, count + 2);
}

/* #line gives a number in place of a name when it names no file. */
static const char *shown_name(const char *given, const SourceFile *file)
{
    return given && given[strspn(given, "0123456789")] ? given : file->name;
}

/* The last line that #line numbers under this name, or 0. */
static uint32_t last_renumbered_line(Lowering *lowering, const char *name)
{
    Context *context = lowering->context;
    const SourceMap *map = &context->sources;
    int64_t last = 0;
    vector_each (at, &map->segments) {
        const SourceSegment *segment = &map->segments.items[at];
        if (segment->line_shift > 0 && strcmp(shown_name(segment->name, segment->file), name) == 0)
            last =
                MAX(last, (int64_t)source_line_of(context, segment->file, segment->file->length) + segment->line_shift);
    }
    return (uint32_t)last;
}

/* Every line that an instruction names must be in the text, so empty ones are added for those that #line gives. NULL if
   that would take too many. */
static const char *covering_text(Lowering *lowering, const SourceFile *file)
{
    enum { MOST_ADDED_LINES = 1 << 20 };
    Text text = {.arena = lowering->builder->arena};
    text_append(&text, embedded_text(text.arena, file));
    uint32_t last = last_renumbered_line(lowering, file->name);
    uint32_t count = last ? source_line_of(lowering->context, (SourceFile *)file, file->length) : 0;
    if (last > count + MOST_ADDED_LINES)
        return NULL;
    for (; last && count <= last; count++)
        text_append_char(&text, '\n');
    return text_string(&text);
}

static Id make_debug_source(Lowering *lowering, Id name, const SourceFile *file)
{
    Builder *builder = lowering->builder;
    bool embeds = file && lowering->settings->debug_info == DEBUG_NON_SEMANTIC_WITH_SOURCE;
    const char *text = embeds ? covering_text(lowering, file) : NULL;
    if (!text)
        return debug_global(lowering, DEBUG_WORD(DebugSource), &name, 1);
    size_t length = strlen(text);
    Id piece = string_id(builder, next_piece(builder->arena, &text, &length));
    Id source = debug_global(lowering, DEBUG_WORD(DebugSource), WORDS(name, piece));
    while (length) {
        piece = string_id(builder, next_piece(builder->arena, &text, &length));
        define_global(builder, new_id(builder), SpvOpExtInst, type_of(builder, source),
                      WORDS(lowering->state->debug->set, DEBUG_WORD(DebugSourceContinued), piece));
    }
    return source;
}

Id debug_file(Lowering *lowering, const Place *place)
{
    Builder *builder = lowering->builder;
    Debug *debug = lowering->state->debug;
    const SourceFile *file = place->file ? place->file : lowering->unit->source;
    const char *name = shown_name(place->name, file);
    if (name == debug->last_name)
        return debug->last_file;
    Id id = string_id(builder, name);
    if (debug->set) {
        Id source = map_get(&debug->sources, id).number;
        if (!source) {
            source = make_debug_source(lowering, id, strcmp(name, file->name) == 0 ? file : NULL);
            map_slot(builder->arena, &debug->sources, id)->number = source;
        }
        id = source;
    }
    debug->last_name = name;
    debug->last_file = id;
    return id;
}

DebugPlace debug_place(Lowering *lowering, Location at)
{
    Place place = source_place(lowering->context, at);
    DebugPlace operands = {.source = debug_file(lowering, &place)};
    operands.line = uint_constant(lowering->builder, MAX(place.line, 1));
    operands.column = uint_constant(lowering->builder, 0);
    return operands;
}

void debug_set_position(Lowering *lowering, Location at)
{
    Position *position = &lowering->builder->position;
    Debug *debug = lowering->state->debug;
    if (at == debug->last_location || lowering->settings->debug_omits_lines)
        return;
    debug->last_location = at;
    Place place = source_place(lowering->context, at);
    if (place.line <= 0)
        return;
    position->file = debug_file(lowering, &place);
    position->line = place.line;
    position->pending = true;
}

void debug_start(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    Debug *debug = lowering->state->debug = arena_new(builder->arena, Debug);
    if (lowering->settings->debug_info) {
        require_extension_before(builder, "SPV_KHR_non_semantic_info", SPIRV_1_6);
        debug->set = builder->position.set = import_set(builder, "NonSemantic.Shader.DebugInfo.100");
    }
    Id source = debug_file(lowering, &(Place){0});
    debug->included = included_files(lowering);
    vector_each (at, &debug->included)
        debug_file(lowering, &(Place){.file = debug->included.items[at]});
    if (!debug->set)
        return;
    debug_type(lowering, type_scalar(SCALAR_UINT)); /* the type of every operand */
    Id version = uint_constant(builder, 1);
    Id dwarf_version = uint_constant(builder, 4);
    Id language = uint_constant(builder, source_language(lowering->unit));
    debug->compilation_unit =
        debug_global(lowering, DEBUG_WORD(DebugCompilationUnit), WORDS(version, dwarf_version, source, language));
}
