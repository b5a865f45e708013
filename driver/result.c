#include "driver/result.h"

#include <stdlib.h>

#include "driver/log/log.h"
#include "driver/reflect/reflect.h"

const char *shc_version(void)
{
    return PACKAGE_VERSION;
}

static const char *line_around(Arena *arena, Place place)
{
    const char *text = place.file->text;
    uint32_t start = MIN(place.offset, place.file->length), end = start;
    while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r')
        start--;
    while (end < place.file->length && text[end] != '\n' && text[end] != '\r')
        end++;
    return arena_string(arena, text + start, end - start);
}

static shc_diagnostic *describe_at(shc_result *result, Severity severity, Place place, const char *message)
{
    static const shc_severity severities[] = {
        [SEVERITY_ERROR] = SHC_ERROR, [SEVERITY_WARNING] = SHC_WARNING, [SEVERITY_NOTE] = SHC_NOTE};
    Context *context = &result->context;
    shc_diagnostic *diagnostic = arena_new(&context->arena, shc_diagnostic);
    *diagnostic = (shc_diagnostic){
        .severity = severities[severity], .token = "", .message = message, .source_index = result->source_index};
    if (place.file) {
        diagnostic->file = place.name;
        diagnostic->line = place.line;
        diagnostic->column = place.column;
        diagnostic->path = place.file->name;
        diagnostic->offset = place.offset;
        /* Many errors on one very long line share its text. */
        MapValue *line = map_slot(&context->arena, &result->source_lines,
                                  map_key(place.file->text + place.offset - (place.column - 1)));
        if (!line->constant)
            line->constant = line_around(&context->arena, place);
        diagnostic->source_line = line->constant;
    }
    return diagnostic;
}

static shc_diagnostic *describe(shc_result *result, Severity severity, Location at, const char *message)
{
    return describe_at(result, severity, source_exact_place(&result->context, at), message);
}

static void append_note(const shc_diagnostic ***link, shc_diagnostic *note)
{
    **link = note;
    *link = &note->note;
}

static const shc_diagnostic *describe_origin(shc_result *result, Location at, const char *token)
{
    Context *context = &result->context;
    const shc_diagnostic *first = NULL, **link = &first;
    const Expansion *chain[MOST_EXPANSIONS_KEPT];
    for (uint32_t i = source_macro_chain(context, at, token, chain); i--;)
        append_note(&link, describe(result, SEVERITY_NOTE, chain[i]->defined_at,
                                    arena_format(&context->arena, "expanded from macro '%s'", chain[i]->macro->text)));
    while ((at = source_place(context, at).included_at))
        append_note(&link, describe(result, SEVERITY_NOTE, at, "included from here"));
    return first;
}

static const shc_fix *describe_fix(Context *context, const Fix *fix)
{
    Place place = source_exact_place(context, fix->at);
    return arena_clone(&context->arena, (&(shc_fix){place.file->name, place.offset, fix->length, fix->text}));
}

static shc_diagnostic *describe_whole(shc_result *result, const Diagnostic *reported,
                                      Place (*place)(Context *, Location))
{
    Context *context = &result->context;
    shc_diagnostic *diagnostic =
        describe_at(result, reported->severity, place(context, reported->at), reported->message);
    diagnostic->token = reported->token;
    diagnostic->linking = reported->linking;
    diagnostic->warning_name = warning_spelling(reported->name);
    diagnostic->origin = describe_origin(result, reported->at, reported->token);
    diagnostic->fix = reported->fix ? describe_fix(context, reported->fix) : NULL;
    const shc_diagnostic **link = &diagnostic->note;
    list_each (const Diagnostic, note, reported->next)
        append_note(&link, describe_at(result, SEVERITY_NOTE, place(context, note->at), note->message));
    return diagnostic;
}

void result_publish_diagnostics(shc_result *result)
{
    Context *context = &result->context;
    diagnostics_sort(context, result->diagnostics.count);
    while (result->diagnostics.count < context->diagnostics.reported.count) {
        const Diagnostic *reported = context->diagnostics.reported.items[result->diagnostics.count];
        shc_diagnostic *diagnostic = describe_whole(result, reported, source_exact_place);
        const MacroCall *call = source_macro_call(context, reported->at);
        bool is_in_argument = call && reported->at != call->at && reported->at != call->first;
        if (reported->as_detected || is_in_argument)
            diagnostic->as_glslang =
                describe_whole(result, reported->as_detected ? reported->as_detected : reported, source_place);
        vector_push(&context->arena, &result->diagnostics, diagnostic);
    }
}

void result_depend_on_missing(shc_result *result)
{
    Context *context = &result->context;
    Map listed = {0};
    vector_each (i, &result->missing) {
        const char *path = result->missing.items[i];
        if (!map_slot(&context->arena, &listed, map_key(name_of(context, path)))->number++)
            vector_push(&context->arena, &result->dependencies, path);
    }
}

void result_set_module(ResultModule *module, Binary binary)
{
    module->binary = binary;
    module->visible.words = binary.words.items;
    module->visible.word_count = binary.words.count;
    module->reflection = NULL;
}

void shc_result_free(shc_result *result)
{
    if (!result)
        return;
    vector_each (i, &result->cached_files)
        cached_file_release(result->cached_files.items[i]);
    context_release(&result->context);
    shc_session_free(result->session);
    free(result);
}

shc_status shc_result_status(const shc_result *result)
{
    return result ? result->status : SHC_OUT_OF_MEMORY;
}

const shc_module *shc_result_module(const shc_result *result, size_t index)
{
    return shc_result_status(result) == SHC_OK && index < result->module_count ? &result->modules[index].visible : NULL;
}

bool shc_result_replace_module(shc_result *result, size_t index, const uint32_t *words, size_t word_count)
{
    if (!shc_result_module(result, index))
        return false;
    if (setjmp(result->unwind))
        return false;
    uint32_t *kept = arena_duplicate(&result->context.arena, words, word_count * sizeof *words);
    result_set_module(&result->modules[index], (Binary){.words = {kept, (uint32_t)word_count, (uint32_t)word_count}});
    return true;
}

const char *shc_result_dependency(const shc_result *result, size_t index)
{
    return result && index < result->dependencies.count ? result->dependencies.items[index] : NULL;
}

const shc_diagnostic *shc_result_diagnostic(const shc_result *result, size_t index)
{
    if (result && index < result->diagnostics.count)
        return result->diagnostics.items[index];
    return result && index == result->diagnostics.count && result->last_resort.message ? &result->last_resort : NULL;
}

/* The optimizer checks only what it must understand, so a given module may have faults that are left. */
static bool is_readable(shc_result *result, const ResultModule *module, const Binary *binary)
{
    if (!module->is_foreign)
        return true;
    Reader reader = reader_new(&result->context.scratch, binary);
    return reader_is_well_formed(&reader);
}

static const shc_reflection *reflection_of(shc_result *result, ResultModule *module)
{
    if (!module->reflection && is_readable(result, module, &module->declared))
        module->reflection = reflect_module(&result->context, &module->declared);
    return module->reflection;
}

const shc_reflection *shc_result_reflection(shc_result *result, size_t index)
{
    if (!shc_result_module(result, index))
        return NULL;
    if (setjmp(result->unwind))
        return NULL;
    return reflection_of(result, &result->modules[index]);
}

static const char *module_text(shc_result *result, shc_text kind, ResultModule *module)
{
    if (setjmp(result->unwind))
        return NULL;
    bool has_text = kind == SHC_TEXT_REFLECTION ? reflection_of(result, module) != NULL
                                                : is_readable(result, module, &module->binary);
    if (!has_text)
        return NULL;
    Text text = {.arena = &result->context.arena};
    if (kind == SHC_TEXT_LISTING)
        binary_print_listing(&result->context, &text, &module->binary);
    else if (kind == SHC_TEXT_ASSEMBLY)
        binary_print_assembly(&result->context, &text, &module->binary);
    else
        reflect_print_json(&text, module->reflection);
    return text_string(&text);
}

static const char *log_text(shc_result *result, shc_style style)
{
    static const shc_diagnostic hint = {
        .severity = SHC_NOTE,
        .token = "",
        .message = "the options name no target, so the source was only checked: add -V or --target-env for a module",
    };
    if (setjmp(result->unwind))
        return style == SHC_STYLE_JSON ? NULL : result->last_resort.message;
    LogPrinter printer = {{.arena = &result->context.arena}, result->syntax, style, "shc"};
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(result, i)); i++)
        log_diagnostic(&printer, diagnostic);
    if (result->lacks_target)
        log_diagnostic(&printer, &hint);
    if (style == SHC_STYLE_JSON)
        text_append(&printer.text, printer.has_opened_json ? "\n]\n" : "[]\n");
    return text_string(&printer.text);
}

const char *shc_result_text(shc_result *result, shc_text kind, size_t index)
{
    if (!result)
        return NULL;
    switch (kind) {
    case SHC_TEXT_PREPROCESSED:
    case SHC_TEXT_TREE:
        if (!result->source_texts || index >= result->source_count ||
            result->is_preprocessed != (kind == SHC_TEXT_PREPROCESSED))
            return NULL;
        return result->source_texts[index];
    case SHC_TEXT_LINKED_TREE:
        return index < COUNT_OF(result->linked_trees) ? result->linked_trees[index] : NULL;
    case SHC_TEXT_QUERIES:
        return index ? NULL : result->queries;
    case SHC_TEXT_LISTING:
    case SHC_TEXT_ASSEMBLY:
    case SHC_TEXT_REFLECTION:
        return shc_result_module(result, index) ? module_text(result, kind, &result->modules[index]) : NULL;
    case SHC_TEXT_LOG:
        return index <= SHC_STYLE_JSON ? log_text(result, (shc_style)index) : NULL;
    }
    return NULL;
}
