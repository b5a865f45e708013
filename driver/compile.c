/* The library's entry point, and the pipeline from sources to modules. */
#include <stdlib.h>

#include "ast/dump.h"
#include "codegen/codegen.h"
#include "codegen/passes/pipeline.h"
#include "codegen/spirv/reader.h"
#include "driver/index/index.h"
#include "driver/reflect/reflect.h"
#include "driver/result.h"
#include "sema/analysis.h"
#include "support/file.h"

/* What shc_specialize is given. */
typedef struct GivenModule {
    const uint32_t *words;
    size_t word_count;
    const shc_specialization *constants;
    size_t constant_count;
} GivenModule;

typedef struct Compile {
    shc_result *result;
    Context *context;
    const shc_options *options;
    const shc_source *sources;
    const shc_query *query;   /* NULL for shc_compile */
    const GivenModule *given; /* in place of sources, or NULL */
    SourceFile **files;
    Unit **units;
    Settings settings;
    bool guessed_hlsl; /* from the lack of a #version alone */
} Compile;

static bool has_failed(const Compile *compile)
{
    return compile->context->diagnostics.error_count > 0;
}

static shc_language stated_language(const Compile *compile, size_t index)
{
    const shc_options *options = compile->options;
    const char *suffix = path_suffix(compile->files[index]->name);
    if (compile->sources[index].language || options->language)
        return compile->sources[index].language ? compile->sources[index].language : options->language;
    if (options->syntax == SHC_SYNTAX_DXC || options->settings.entries.count ||
        text_equal_ignoring_case(suffix, "hlsl"))
        return SHC_LANGUAGE_HLSL;
    bool is_glsl = options->syntax == SHC_SYNTAX_GLSLC || !options_make_spirv(options) ||
                   options->settings.forced_version || text_equal_ignoring_case(suffix, "glsl") ||
                   frontend_has_version(compile->files[index]);
    return is_glsl ? SHC_LANGUAGE_GLSL : SHC_LANGUAGE_AUTOMATIC;
}

/* A program has one language. GLSL with no #version can never make SPIR-V, so such a source is taken for HLSL. */
static Language choose_language(Compile *compile)
{
    bool has_glsl = false;
    for (size_t i = 0; i < compile->result->source_count; i++) {
        shc_language language = stated_language(compile, i);
        if (language == SHC_LANGUAGE_HLSL)
            return LANGUAGE_HLSL;
        has_glsl |= language == SHC_LANGUAGE_GLSL;
    }
    compile->guessed_hlsl = !has_glsl;
    return has_glsl ? LANGUAGE_GLSL : LANGUAGE_HLSL;
}

/* x.frag, x.frag.glsl or x.frag.hlsl. */
static Stage stage_of_name(Context *context, const char *name)
{
    const char *suffix = path_suffix(name);
    if (text_equal_ignoring_case(suffix, "glsl") || text_equal_ignoring_case(suffix, "hlsl"))
        suffix = path_suffix(arena_string(&context->arena, name, (size_t)(suffix - 1 - name)));
    return stage_of_suffix(suffix);
}

/* glslc's `#pragma shader_stage(vertex)` overrules the suffix. */
static Stage stage_by_pragma(Compile *compile, SourceFile *file, Stage by_suffix)
{
    compile->settings.obeys_stage_pragma = true;
    if (!strstr(file->text, "shader_stage") && !strstr(file->text, "include"))
        return by_suffix;
    Stage stage = frontend_stage_pragma(compile->context, &compile->settings,
                                        includes_includer(&compile->result->includes), file, by_suffix == STAGE_COUNT);
    return stage == STAGE_COUNT ? by_suffix : stage;
}

/* STAGE_COUNT stands for HLSL whose entry points name their own stages. */
static Stage choose_stage(Compile *compile, size_t index)
{
    const shc_options *options = compile->options;
    const SourceFile *file = compile->files[index];
    if (options->is_library || options->settings.entries.count)
        return STAGE_COUNT;
    Stage stage = internal_stage(compile->sources[index].stage ? compile->sources[index].stage : options->stage);
    if (stage != STAGE_COUNT)
        return stage;
    stage = stage_of_name(compile->context, file->name);
    if (options->syntax == SHC_SYNTAX_GLSLC && !options->preprocesses)
        stage = stage_by_pragma(compile, compile->files[index], stage);
    if (stage == STAGE_COUNT && options->preprocesses)
        return STAGE_VERTEX;
    bool may_name_own = compile->settings.language == LANGUAGE_HLSL && !compile->settings.entry_name;
    if (stage == STAGE_COUNT && (!may_name_own || !strstr(file->text, "shader")))
        report_fatal(compile->context, NO_LOCATION, "",
                     "%s: the name does not tell the stage: give it a suffix such as .frag, or use %s", file->name,
                     options->syntax == SHC_SYNTAX_GLSLC ? "-fshader-stage" : "-S");
    return stage;
}

static void start_units(Compile *compile)
{
    shc_result *result = compile->result;
    Context *context = compile->context;
    const char *conflict = options_conflict(compile->options);
    if (conflict || !result->source_count)
        report_fatal(context, NO_LOCATION, "", "%s", conflict ? conflict : "no input files");
    result->source_texts = arena_array(&context->arena, const char *, result->source_count);
    compile->files = arena_array(&context->arena, SourceFile *, result->source_count);
    compile->units = arena_array(&context->arena, Unit *, result->source_count);
    for (size_t i = 0; i < result->source_count; i++) {
        const shc_source *source = &compile->sources[i];
        const char *name = source->name ? source->name : "source";
        compile->files[i] = compile->options->borrows_sources
                                ? source_adopt_file(context, name, source->text, source->length)
                                : source_add_file(context, name, source->text, source->length);
        vector_push(&context->arena, &result->dependencies, compile->files[i]->name);
    }
    compile->settings = options_settle(context, compile->options, choose_language(compile));
    compile->settings.is_fragment = compile->query && compile->query->is_fragment;
    const Settings *settings = &compile->settings;
    if (settings->language == LANGUAGE_HLSL && settings->target.client != CLIENT_VULKAN &&
        !compile->options->preprocesses)
        report_fatal(context, NO_LOCATION, "",
                     compile->guessed_hlsl ? "GLSL for OpenGL needs a #version line" : "HLSL needs -V or -E");
    for (size_t i = 0; i < result->source_count; i++)
        compile->units[i] = unit_new(context, settings->language, choose_stage(compile, i), compile->files[i]);
}

static void translate(Compile *compile, size_t index)
{
    Context *context = compile->context;
    Unit *unit = compile->units[index];
    uint32_t earlier_errors = context->diagnostics.error_count;
    Text text = {.arena = &context->arena};
    const char *source_entry = compile->settings.source_entry_name;
    if (unit->language == LANGUAGE_GLSL && source_entry && strcmp(source_entry, "main") != 0)
        report_warning(context, NO_LOCATION, source_entry,
                       "--source-entrypoint is ignored: GLSL always starts at main");
    if (index > 0)
        names_forget_meanings(context);
    Includer includer = includes_includer(&compile->result->includes);
    Index *symbols = NULL;
    if (compile->query && (compile->query->kind != SHC_QUERY_DIAGNOSTICS || compile->query->memo)) {
        symbols = compile->result->index =
            index_new(context, compile->query, compile->options, &compile->settings, unit);
        includer = index_includer(symbols, compile->files[index], includer);
    }
    Preprocessor *preprocessor =
        preprocessor_new(context, &compile->settings, includer, compile->files[index], &unit->dialect);
    if (compile->options->preprocesses && !compile->query) {
        preprocessor_print(preprocessor, &text);
    } else {
        bool is_hlsl = unit->language == LANGUAGE_HLSL;
        DeclSink sink = (is_hlsl ? analyse_hlsl : analyse_glsl)(context, &compile->settings, unit);
        (is_hlsl ? parse_hlsl : parse_glsl)(preprocessor, symbols ? index_sink(symbols, preprocessor, sink) : sink);
        if (compile->options->dumps_trees && context->diagnostics.error_count == earlier_errors)
            dump_unit(context, &text, unit, true);
    }
    compile->result->source_texts[index] = text.length ? text_string(&text) : NULL;
}

static Stage linking_stage(const Unit *unit)
{
    return unit->entries.count ? unit->entries.items[0]->stage : MIN(unit->dialect.stage, STAGE_COUNT - 1);
}

static void dump_program(Compile *compile, const Program *program)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!program->stages[stage])
            continue;
        Text text = {.arena = &compile->context->arena};
        dump_unit(compile->context, &text, program->stages[stage], true);
        compile->result->linked_trees[public_stage(stage)] = text_string(&text);
    }
}

static void link_units(Compile *compile, Program *program)
{
    Context *context = compile->context;
    Unit **group = arena_array(&context->arena, Unit *, compile->result->source_count);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        uint32_t count = 0;
        for (size_t i = 0; i < compile->result->source_count; i++)
            if (linking_stage(compile->units[i]) == stage)
                group[count++] = compile->units[i];
        context->diagnostics.linking = stage_name(stage);
        program->stages[stage] = count ? link_stage(context, &compile->settings, group, count) : NULL;
    }
    context->diagnostics.linking = NULL;
    if (!has_failed(compile))
        link_program(context, &compile->settings, program);
    if (!has_failed(compile) && compile->options->dumps_trees && !compile->settings.no_link)
        dump_program(compile, program);
    if (!has_failed(compile))
        link_map_interface(context, &compile->settings, program);
    context->diagnostics.linking = NULL;
    if (!has_failed(compile) && compile->options->queries) {
        Text text = {.arena = &context->arena};
        query_program(context, &text, program, compile->options->query);
        compile->result->queries = text_string(&text);
    }
}

/* -fspv-reflect asks for its two extensions itself. */
static bool is_implied_by_flag(const Compile *compile, const char *extension)
{
    return compile->settings.hlsl.functionality1 &&
           (strcmp(extension, "SPV_GOOGLE_hlsl_functionality1") == 0 || strcmp(extension, "SPV_GOOGLE_user_type") == 0);
}

static void check_extensions(Compile *compile, const Binary *binary)
{
    Reader reader = reader_new(&compile->context->scratch, binary);
    for (const uint32_t *at = reader.first; at < reader.end; at = reader_next(at)) {
        const char *name = reader_opcode(at) == SpvOpExtension ? reader_string(&reader, at, 1) : NULL;
        if (name && !settings_allow_extension(&compile->settings, name) && !is_implied_by_flag(compile, name))
            report_error(compile->context, NO_LOCATION, name,
                         "the shader needs this extension, which no -fspv-extension allows");
    }
}

static PassSettings pass_settings(const Compile *compile)
{
    const shc_options *options = compile->options;
    bool optimizes = options->optimization != OPTIMIZE_NOTHING || options->specializations.count || compile->given;
    return (PassSettings){
        .specializations = options->specializations.items,
        .specialization_count = options->specializations.count,
        .legalizes = compile->settings.language == LANGUAGE_HLSL,
        .optimizes = optimizes,
        .prefers_size = options->optimization == OPTIMIZE_SIZE,
        .keeps_bindings = !optimizes || options->preserves_bindings,
        .keeps_interface = !optimizes || options->preserves_interface,
        .follows_qualifiers = compile->settings.hlsl.dxc,
    };
}

static void generate(Compile *compile, Stage stage, const Unit *unit, bool is_last)
{
    Context *context = compile->context;
    const Settings *settings = &compile->settings;
    const shc_options *options = compile->options;
    PassSettings passes = pass_settings(compile);
    bool may_legalize = settings->legalize || unit->passes_objects_in_place;
    passes.legalizes &= may_legalize;
    Sequel sequel = {.has_passes = may_legalize || passes.specialization_count, .needs_tree = !is_last};
    arena_trim(&context->scratch);
    Binary declared = codegen_lower(context, settings, unit, sequel);
    Binary binary = declared;
    if (!has_failed(compile) && sequel.has_passes)
        binary = binary_run_passes(context, &declared, &passes);
    if (!has_failed(compile) && settings->hlsl.extensions.count)
        check_extensions(compile, &binary);
    if (has_failed(compile))
        return;
    bool is_rewritten = binary.words.items != declared.words.items;
    bool is_release = options->syntax == SHC_SYNTAX_GLSLC && passes.optimizes && !settings->debug_lines;
    if (options->strips_debug || is_release)
        binary_strip_debug(context, &binary);
    if (settings->hlsl.dxc)
        binary_separate_names(context, &binary);
    if (settings->hlsl.dxc && is_rewritten)
        binary_separate_names(context, &declared);
    uint32_t greatest_id = compile->options->greatest_id;
    if (greatest_id && binary.words.items[HEADER_BOUND] - 1 > greatest_id)
        report_error(context, NO_LOCATION, "-fspv-max-id", "the module needs ids up to %u",
                     binary.words.items[HEADER_BOUND] - 1);
    ResultModule *module = &compile->result->modules[compile->result->module_count++];
    module->visible.stage = public_stage(stage);
    module->declared = is_rewritten ? declared : binary;
    result_set_module(module, binary);
}

/* The status is set before each phase to what a failure in it would be. */
static void run_pipeline(Compile *compile)
{
    shc_result *result = compile->result;
    const shc_options *options = compile->options;
    result->status = SHC_USAGE_ERROR;
    start_units(compile);

    result->status = SHC_COMPILE_ERROR;
    for (; result->source_index < result->source_count; result->source_index++) {
        translate(compile, result->source_index);
        result_publish_diagnostics(result);
    }
    if (has_failed(compile) || options->preprocesses || !(options->links || options_make_spirv(options)))
        return;
    if (compile->settings.is_fragment)
        return;

    result->status = SHC_LINK_ERROR;
    Program program = {0};
    link_units(compile, &program);
    if (has_failed(compile) || !options_make_spirv(options) || compile->query)
        return;

    result->status = SHC_COMPILE_ERROR;
    Stage last = STAGE_COUNT - 1;
    while (last > 0 && !program.stages[last])
        last--;
    for (Stage stage = 0; stage <= last && !has_failed(compile); stage++)
        if (program.stages[stage])
            generate(compile, stage, program.stages[stage], stage == last);
}

static void specialize_given(Compile *compile)
{
    Context *context = compile->context;
    const GivenModule *given = compile->given;
    shc_result *result = compile->result;
    result->status = SHC_USAGE_ERROR;
    if (compile->options->error)
        report_fatal(context, NO_LOCATION, "", "%s", compile->options->error);
    result->status = SHC_COMPILE_ERROR;
    if (given->word_count > ((size_t)LIMIT_MEMORY_MIB << 20) / sizeof(uint32_t))
        context_unwind(context, UNWOUND_AT_MEMORY_LIMIT);
    PassSettings passes = pass_settings(compile);
    VECTOR(Specialization) values = {0};
    for (size_t i = 0; i < passes.specialization_count; i++)
        vector_push(&context->arena, &values, passes.specializations[i]);
    for (size_t i = 0; i < given->constant_count; i++)
        vector_push(&context->arena, &values, (Specialization){given->constants[i].id, given->constants[i].bits});
    passes.specializations = values.items;
    passes.specialization_count = values.count;
    passes.is_foreign = true;
    uint32_t *words = arena_duplicate(&context->arena, given->words, given->word_count * sizeof *words);
    Binary declared = {.words = {words, (uint32_t)given->word_count, (uint32_t)given->word_count}};
    Binary binary = binary_run_passes(context, &declared, &passes);
    if (has_failed(compile))
        return;
    if (compile->options->strips_debug && declared.is_used)
        binary_strip_debug(context, &binary);
    ResultModule *module = &result->modules[result->module_count++];
    module->declared = declared;
    module->is_foreign = true;
    module->visible.stage = reflect_first_stage(&binary);
    result_set_module(module, binary);
}

static void explain_guess(Compile *compile)
{
    static const shc_diagnostic note = {
        .severity = SHC_NOTE,
        .token = "",
        .message = "the source has no #version line, so it was compiled as HLSL; if it is GLSL, add one",
    };
    vector_each (i, &compile->result->diagnostics) {
        shc_diagnostic *last = (shc_diagnostic *)compile->result->diagnostics.items[i];
        if (last->severity != SHC_ERROR)
            continue;
        while (last->note)
            last = (shc_diagnostic *)last->note;
        last->note = &note;
        return;
    }
}

static void give_up(shc_result *result, Unwinding why)
{
    _Static_assert(LIMIT_MEMORY_MIB == 448, "the message names the limit");
    bool is_limit = why == UNWOUND_AT_MEMORY_LIMIT;
    result->status = is_limit ? SHC_COMPILE_ERROR : SHC_OUT_OF_MEMORY;
    result->last_resort = (shc_diagnostic){
        .token = "",
        .source_index = result->source_index,
        .message = is_limit ? "the shader needs more memory than the limit of 448 MiB" : "out of memory"};
}

/* Runs a step, and catches its unwinding. */
static void attempt(void (*step)(Compile *), Compile *compile)
{
    switch (setjmp(compile->result->unwind)) {
    case 0:
        step(compile);
        break;
    case UNWOUND_OUT_OF_MEMORY:
        give_up(compile->result, UNWOUND_OUT_OF_MEMORY);
        break;
    case UNWOUND_AT_MEMORY_LIMIT:
        give_up(compile->result, UNWOUND_AT_MEMORY_LIMIT);
        break;
    default:
        break;
    }
}

static void conclude(Compile *compile)
{
    shc_result *result = compile->result;
    result_publish_diagnostics(result);
    if (!has_failed(compile) && !result->last_resort.message)
        result->status = SHC_OK;
    else
        result_depend_on_missing(result);
    if (compile->guessed_hlsl && result->status != SHC_USAGE_ERROR)
        explain_guess(compile);
}

static bool only_checks(const shc_options *options)
{
    return !options_make_spirv(options) && !options->preprocesses && !options->links && !options->dumps_trees;
}

static void finish_index(Compile *compile)
{
    index_finish(compile->result->index);
}

/* The compile has its options, which may be NULL, and what it is given. */
static shc_result *run(shc_session *session, Compile compile, size_t count)
{
    const shc_options *options = compile.options;
    shc_result *result = calloc(1, sizeof *result);
    if (!result)
        return NULL;
    shc_options defaults;
    if (!options) {
        options_start_for_vulkan(&defaults);
        options = &defaults;
    }
    Context *context = &result->context;
    context_start(context, &result->unwind);
    result->session = session_hold(session);
    context->pool = session ? &session->chunks : NULL;
    context->diagnostics.drops_warnings = options->drops_warnings;
    context->diagnostics.warnings_fail = options->warnings_fail;
    context->diagnostics.policy = options->warning_policy;
    result->includes = (Includes){.context = context,
                                  .options = options,
                                  .read = &result->dependencies,
                                  .missing = &result->missing,
                                  .cache = session ? &session->files : NULL,
                                  .cached = &result->cached_files};
    result->syntax = options->syntax;
    result->lacks_target = !compile.given && only_checks(options);
    result->source_count = count;
    result->is_preprocessed = options->preprocesses;

    compile.result = result;
    compile.context = context;
    compile.options = options;
    attempt(compile.given ? specialize_given : run_pipeline, &compile);
    free(result->includes.held);
    result->includes = (Includes){0};
    if (result->index && !result->last_resort.message)
        attempt(finish_index, &compile);
    arena_release(&context->scratch);
    attempt(conclude, &compile);
    return result;
}

shc_result *shc_session_compile(shc_session *session, const shc_options *options, const shc_source *sources,
                                size_t count)
{
    return run(session, (Compile){.options = options, .sources = sources}, count);
}

shc_result *shc_analyze(shc_session *session, const shc_options *options, const shc_source *source,
                        const shc_query *query)
{
    Compile compile = {.options = options, .sources = source, .query = query};
    shc_result *result = run(session, compile, 1);
    if (!result || !result->index || !index_is_void(result->index))
        return result;
    shc_result_free(result);
    return run(session, compile, 1);
}

shc_result *shc_compile(const shc_options *options, const shc_source *sources, size_t count)
{
    return shc_session_compile(NULL, options, sources, count);
}

shc_result *shc_specialize(const shc_options *options, const uint32_t *words, size_t word_count,
                           const shc_specialization *constants, size_t constant_count)
{
    GivenModule given = {words, word_count, constants, constant_count};
    return run(NULL, (Compile){.options = options, .given = &given}, 0);
}
