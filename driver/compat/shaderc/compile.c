/* shaderc's compiler and its results: runs a compile with glslc's conventions, and reports it in shaderc's form. */
#include <stdlib.h>
#include <string.h>

#include "driver/compat/shaderc/options.h"

struct shaderc_compiler {
    shc_session *session;
};

struct shaderc_compilation_result {
    shaderc_compilation_status status;
    Bytes output;
    Bytes log;
    size_t error_count;
    size_t warning_count;
};

typedef enum ShadercOutput { OUTPUT_WORDS, OUTPUT_ASSEMBLY, OUTPUT_PREPROCESSED } ShadercOutput;

/* One call of a shaderc_compile_into function. */
typedef struct ShadercJob {
    shaderc_compiler_t compiler;
    const struct shaderc_compile_options *options;
    shc_source source;
    const char *entry_point;
    shaderc_compilation_result_t result;
    shaderc_include_result *included; /* the last, which libshc copies when the callback has returned */
    Bytes included_name;              /* its name, or why it failed, with a terminating zero */
    bool is_out_of_memory;
} ShadercJob;

shaderc_compiler_t shaderc_compiler_initialize(void)
{
    shaderc_compiler_t compiler = malloc(sizeof *compiler);
    if (compiler)
        compiler->session = shc_session_new(COMPILER_SESSION_BYTES); /* compiles work without one too */
    return compiler;
}

void shaderc_compiler_release(shaderc_compiler_t compiler)
{
    if (compiler)
        shc_session_free(compiler->session);
    free(compiler);
}

void shaderc_get_spv_version(unsigned *version, unsigned *revision)
{
    if (version)
        *version = 0x10600;
    if (revision)
        *revision = 1;
}

static void release_include(ShadercJob *job)
{
    if (job->included && job->options->release)
        job->options->release(job->options->user, job->included);
    job->included = NULL;
    job->is_out_of_memory |= job->included_name.has_failed;
    bytes_free(&job->included_name);
}

static bool resolve(ShadercJob *job, const shc_include *include, enum shaderc_include_type type)
{
    release_include(job);
    job->included = job->options->resolve(job->options->user, include->name, type, include->includer, include->depth);
    return job->included && job->included->source_name && job->included->source_name_length;
}

/* As in C, a quoted name that is not found is then sought as if it were in angle brackets. */
static bool find_include(void *user, const shc_include *include, shc_source *found)
{
    ShadercJob *job = user;
    bool is_found = (!include->is_system && resolve(job, include, shaderc_include_type_relative)) ||
                    resolve(job, include, shaderc_include_type_standard);
    const shaderc_include_result *included = job->included;
    if (!included)
        return false;
    found->text = included->content ? included->content : "";
    found->length = included->content ? included->content_length : 0;
    if (is_found) {
        bytes_append(&job->included_name, included->source_name, included->source_name_length);
        found->name = bytes_string(&job->included_name);
    } else {
        bytes_append(&job->included_name, found->text, found->length);
        *include->reason = job->included_name.data;
    }
    return is_found && !job->included_name.has_failed;
}

static void log_diagnostic(ShadercJob *job, const shc_diagnostic *diagnostic)
{
    static const char severities[][8] = {[SHC_ERROR] = "error", [SHC_WARNING] = "warning", [SHC_NOTE] = "note"};
    Bytes *log = &job->result->log;
    if (diagnostic->file && !diagnostic->linking)
        bytes_format(log, "%s:%d: ", diagnostic->file, diagnostic->line);
    else
        bytes_format(log, "%s: ", job->source.name);
    bytes_format(log, "%s: ", severities[diagnostic->severity]);
    append_glslang_message(log, diagnostic);
}

static void take_diagnostics(ShadercJob *job, const shc_result *compiled)
{
    shaderc_compilation_result_t result = job->result;
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(compiled, i)); i++) {
        result->error_count += diagnostic->severity == SHC_ERROR;
        result->warning_count += diagnostic->severity == SHC_WARNING;
        log_diagnostic(job, diagnostic);
        for (const shc_diagnostic *note = diagnostic->note; note && diagnostic->severity == SHC_ERROR;
             note = note->note)
            log_diagnostic(job, note);
    }
    job->is_out_of_memory |= shc_result_status(compiled) == SHC_OUT_OF_MEMORY;
    if (shc_result_status(compiled) != SHC_OK)
        result->status = shaderc_compilation_status_compilation_error;
}

static void take_output(ShadercJob *job, shc_result *compiled, ShadercOutput kind)
{
    Bytes *output = &job->result->output;
    const shc_module *module = shc_result_module(compiled, 0);
    if (kind == OUTPUT_PREPROCESSED) {
        bytes_assign(output, shc_result_text(compiled, SHC_TEXT_PREPROCESSED, 0));
    } else if (kind == OUTPUT_ASSEMBLY) {
        const char *assembly = shc_result_text(compiled, SHC_TEXT_ASSEMBLY, 0);
        job->is_out_of_memory |= !assembly;
        bytes_assign(output, assembly);
    } else {
        assert(module);
        bytes_append(output, module->words, module->word_count * sizeof *module->words);
    }
}

static shc_result *run(ShadercJob *job, ShadercOutput kind)
{
    Bytes flags = {0};
    shaderc_write_flags(&flags, job->options, job->source.stage);
    if (kind == OUTPUT_PREPROCESSED)
        flags_add(&flags, "-E");
    if (job->source.language == SHC_LANGUAGE_HLSL && job->entry_point && *job->entry_point)
        flags_add(&flags, "-fentry-point=%s", job->entry_point);
    shc_options *options = flags_to_options(&flags, SHC_SYNTAX_GLSLC);
    bytes_free(&flags);
    if (!options)
        return NULL;
    if (job->options->resolve)
        shc_options_set_includer(options, find_include, job);
    shc_result *compiled = shc_session_compile(job->compiler->session, options, &job->source, 1);
    release_include(job);
    shc_options_free(options);
    return compiled;
}

/* The pragma may be in an included file or under an #if, so the text is preprocessed for it. */
static void infer_stage(ShadercJob *job)
{
    shaderc_compilation_result_t result = job->result;
    shc_stage stage = job->source.stage;
    job->source.stage = stage ? stage : SHC_STAGE_VERTEX;
    shc_result *preprocessed = run(job, OUTPUT_PREPROCESSED);
    const char *text = shc_result_text(preprocessed, SHC_TEXT_PREPROCESSED, 0);
    if (shc_result_status(preprocessed) != SHC_OK)
        take_diagnostics(job, preprocessed);
    else if (text && !shaderc_read_stage_pragmas(text, job->source.name, &stage, &result->log))
        result->status = shaderc_compilation_status_compilation_error;
    else if (!stage)
        result->status = shaderc_compilation_status_invalid_stage;
    job->source.stage = stage;
    shc_result_free(preprocessed);
}

static void fail(shaderc_compilation_result_t result, shaderc_compilation_status status, const char *message)
{
    bytes_free(&result->output);
    bytes_assign(&result->log, message);
    result->status = status;
    result->error_count = 1;
    result->warning_count = 0;
}

static void carry_out(ShadercJob *job, shaderc_shader_kind shader, ShadercOutput kind)
{
    shaderc_compilation_result_t result = job->result;
    if (kind != OUTPUT_PREPROCESSED && !shaderc_kind_is_forced(shader))
        infer_stage(job);
    if (result->status != shaderc_compilation_status_success)
        return;
    shc_result *compiled = run(job, kind);
    take_diagnostics(job, compiled);
    if (result->status == shaderc_compilation_status_success)
        take_output(job, compiled, kind);
    shc_result_free(compiled);
}

static shaderc_compilation_result_t compile(ShadercJob job, shaderc_shader_kind shader, ShadercOutput kind)
{
    static const struct shaderc_compile_options defaults;
    shaderc_compilation_result_t result = job.result = calloc(1, sizeof *result);
    if (!result)
        return NULL;
    if (!job.source.length)
        job.source.text = "";
    if (!job.options)
        job.options = &defaults;
    job.source.stage = shaderc_stage_of_kind(shader);
    job.source.language = job.options->language == shaderc_source_language_hlsl ? SHC_LANGUAGE_HLSL : SHC_LANGUAGE_GLSL;
    if (!job.source.name)
        fail(result, shaderc_compilation_status_compilation_error, "error: the input file's name is null\n");
    else if (!job.source.text)
        fail(result, shaderc_compilation_status_compilation_error, "error: the source text is null\n");
    else if (!job.compiler)
        fail(result, shaderc_compilation_status_internal_error, "error: the compiler is null\n");
    else
        carry_out(&job, shader, kind);
    if (job.is_out_of_memory || result->output.has_failed || result->log.has_failed)
        fail(result, shaderc_compilation_status_internal_error, "error: out of memory\n");
    return result;
}

shaderc_compilation_result_t shaderc_compile_into_spv(shaderc_compiler_t compiler, const char *text, size_t length,
                                                      shaderc_shader_kind kind, const char *name,
                                                      const char *entry_point, shaderc_compile_options_t options)
{
    return compile((ShadercJob){compiler, options, {name, text, length}, entry_point}, kind, OUTPUT_WORDS);
}

shaderc_compilation_result_t shaderc_compile_into_spv_assembly(shaderc_compiler_t compiler, const char *text,
                                                               size_t length, shaderc_shader_kind kind,
                                                               const char *name, const char *entry_point,
                                                               shaderc_compile_options_t options)
{
    return compile((ShadercJob){compiler, options, {name, text, length}, entry_point}, kind, OUTPUT_ASSEMBLY);
}

shaderc_compilation_result_t shaderc_compile_into_preprocessed_text(shaderc_compiler_t compiler, const char *text,
                                                                    size_t length, shaderc_shader_kind kind,
                                                                    const char *name, const char *entry_point,
                                                                    shaderc_compile_options_t options)
{
    return compile((ShadercJob){compiler, options, {name, text, length}, entry_point}, kind, OUTPUT_PREPROCESSED);
}

shaderc_compilation_result_t shaderc_assemble_into_spv(shaderc_compiler_t compiler, const char *text, size_t length,
                                                       shaderc_compile_options_t options)
{
    (void)compiler;
    (void)text;
    (void)length;
    (void)options;
    shaderc_compilation_result_t result = calloc(1, sizeof *result);
    if (result)
        fail(result, shaderc_compilation_status_invalid_assembly,
             "error: shc cannot assemble SPIR-V text; use spirv-as\n");
    return result;
}

void shaderc_result_release(shaderc_compilation_result_t result)
{
    if (!result)
        return;
    bytes_free(&result->output);
    bytes_free(&result->log);
    free(result);
}

shaderc_compilation_status shaderc_result_get_compilation_status(shaderc_compilation_result_t result)
{
    return result ? result->status : shaderc_compilation_status_null_result_object;
}

size_t shaderc_result_get_length(shaderc_compilation_result_t result)
{
    return result ? result->output.length : 0;
}

const char *shaderc_result_get_bytes(shaderc_compilation_result_t result)
{
    return result && result->status == shaderc_compilation_status_success ? bytes_string(&result->output) : NULL;
}

size_t shaderc_result_get_num_warnings(shaderc_compilation_result_t result)
{
    return result ? result->warning_count : 0;
}

size_t shaderc_result_get_num_errors(shaderc_compilation_result_t result)
{
    return result ? result->error_count : 0;
}

const char *shaderc_result_get_error_message(shaderc_compilation_result_t result)
{
    return result ? bytes_string(&result->log) : "";
}
