/* One compile through DXC's interface: reads its arguments as the dxc program would, loads includes through the
   program's handler, and makes the result's outputs. */
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "driver/compat/dxc/classes.h"
#include "driver/shc_command.h"

typedef struct DxcJob {
    const DxcRequest *request;
    IDxcResult *result;
    uint32_t code_page; /* of the outputs that are text */
    Bytes included;     /* the text of the last include, which libshc copies when the callback has returned */
    bool is_out_of_memory;
} DxcJob;

static HRESULT add_text(DxcJob *job, DXC_OUT_KIND kind, const char *text, const char *name)
{
    if (!text)
        return E_OUTOFMEMORY;
    IDxcBlob *blob;
    HRESULT status = blob_of_text(job->request->allocator, text, strlen(text), job->code_page, &blob);
    if (status == E_INVALIDARG) /* it quotes bytes of the source that are not UTF-8, and so have no wide form */
        status = blob_of_text(job->request->allocator, text, strlen(text), DXC_CP_UTF8, &blob);
    return FAILED(status) ? status : dxc_result_add(job->result, kind, blob, name);
}

/* As in DXC, a compile that fails has an object too, which is empty. */
static HRESULT add_object(DxcJob *job, const shc_module *module, const char *name)
{
    DxcBuffer words = {0};
    if (module)
        words = (DxcBuffer){module->words, module->word_count * sizeof *module->words};
    return dxc_result_add(job->result, DXC_OUT_OBJECT, blob_copy(job->request->allocator, words), name);
}

static HRESULT refuse(DxcJob *job, const char *reason)
{
    Bytes message = {0};
    bytes_format(&message, "error: %s\n", reason);
    dxc_result_set_status(job->result, E_INVALIDARG);
    HRESULT status = add_object(job, NULL, NULL);
    if (!FAILED(status))
        status = add_text(job, DXC_OUT_ERRORS, message.data, NULL);
    bytes_free(&message);
    return status;
}

/* DXC gives its handler every relative path with "./" before it, which handlers count on. */
static HRESULT load_source(DxcJob *job, const char *path, IDxcBlob **source)
{
    bool has_drive = path[0] && path[1] == ':';
    bool needs_dot = path[0] != '/' && !has_drive && strncmp(path, "./", 2) != 0;
    Bytes spelled = {0};
    bytes_format(&spelled, "%s%s", needs_dot ? "./" : "", path);
    IDxcBlob *wide = NULL;
    HRESULT status =
        spelled.has_failed ? E_OUTOFMEMORY : blob_of_text(NULL, spelled.data, spelled.length, DXC_CP_WIDE, &wide);
    IDxcIncludeHandler *handler = job->request->handler;
    if (wide)
        status = handler->methods->LoadSource(handler, wide->methods->GetStringPointer(wide), source);
    com_release(wide);
    bytes_free(&spelled);
    return status;
}

static bool read_file(void *user, const char *path, shc_source *found)
{
    DxcJob *job = user;
    IDxcBlob *source = NULL;
    HRESULT status = load_source(job, path, &source);
    job->is_out_of_memory |= status == E_OUTOFMEMORY;
    if (FAILED(status) || !source)
        return false;
    bytes_free(&job->included);
    status = append_decoded(&job->included, blob_contents(source));
    com_release(source);
    job->is_out_of_memory |= status == E_OUTOFMEMORY;
    if (FAILED(status)) {
        bytes_free(&job->included);
        bytes_format(&job->included, "#error the file is not valid in its encoding\n");
        job->is_out_of_memory |= job->included.has_failed;
    }
    found->text = bytes_string(&job->included);
    found->length = job->included.length;
    return true;
}

static HRESULT add_outputs(DxcJob *job, const shc_command *command, shc_result *compiled)
{
    const shc_module *module = shc_result_module(compiled, 0);
    const char *preprocessed = shc_result_text(compiled, SHC_TEXT_PREPROCESSED, 0);
    shc_style style = command->style ? command->style : SHC_STYLE_PRETTY;
    HRESULT status = command->preprocesses
                         ? add_text(job, DXC_OUT_HLSL, preprocessed ? preprocessed : "", command->output)
                         : add_object(job, module, command->output);
    if (!FAILED(status))
        status = add_text(job, DXC_OUT_ERRORS, shc_result_text(compiled, SHC_TEXT_LOG, style), NULL);
    if (!FAILED(status) && module && command->assembly_output)
        status = add_text(job, DXC_OUT_DISASSEMBLY, shc_result_text(compiled, SHC_TEXT_ASSEMBLY, 0),
                          command->assembly_output);
    dxc_result_set_status(job->result, shc_result_status(compiled) == SHC_OK ? S_OK : E_FAIL);
    return status;
}

static HRESULT compile_text(DxcJob *job, const shc_command *command, const Bytes *text)
{
    const shc_input *input = &command->inputs[0];
    if (job->request->handler)
        shc_options_set_file_reader(input->options, read_file, job);
    shc_source source = {input->path, bytes_string(text), text->length, input->stage, input->language};
    shc_result *compiled = shc_session_compile(job->request->session, input->options, &source, 1);
    bool is_out_of_memory = job->is_out_of_memory || shc_result_status(compiled) == SHC_OUT_OF_MEMORY;
    HRESULT status = is_out_of_memory ? E_OUTOFMEMORY : add_outputs(job, command, compiled);
    shc_result_free(compiled);
    bytes_free(&job->included);
    return status;
}

static HRESULT run_command(DxcJob *job, const shc_command *command)
{
    if (command->error)
        return refuse(job, command->error);
    if (command->request != SHC_REQUEST_COMPILE) {
        HRESULT status = add_text(job, DXC_OUT_TEXT, command->answer ? command->answer : shc_version(), NULL);
        return FAILED(status) ? status : add_text(job, DXC_OUT_ERRORS, "", NULL);
    }
    Bytes text = {0};
    HRESULT status = append_decoded(&text, job->request->source);
    if (status == E_INVALIDARG)
        status = refuse(job, "the source is not valid in its encoding");
    else if (!FAILED(status))
        status = compile_text(job, command, &text);
    bytes_free(&text);
    return status;
}

/* -encoding concerns only this interface's blobs. */
static bool take_encoding(DxcJob *job, const wchar_t *flag, const wchar_t *value)
{
    if (!flag || !value || (flag[0] != L'-' && flag[0] != L'/') || wcscmp(flag + 1, L"encoding") != 0)
        return false;
    const wchar_t *wide_name = sizeof(wchar_t) == 2 ? L"utf16" : L"utf32";
    bool is_wide = wcscmp(value, L"wide") == 0 || wcscmp(value, wide_name) == 0;
    job->code_page = is_wide ? DXC_CP_WIDE : DXC_CP_UTF8;
    return is_wide || wcscmp(value, L"utf8") == 0;
}

static HRESULT write_flags(DxcJob *job, Bytes *flags)
{
    const DxcRequest *request = job->request;
    HRESULT status = S_OK;
    for (uint32_t i = 0; i < request->count && !FAILED(status); i++) {
        if (i + 1 < request->count && take_encoding(job, request->words[i], request->words[i + 1])) {
            i++;
            continue;
        }
        status = append_wide_string(flags, request->words[i]);
        bytes_append(flags, "", 1);
    }
    return flags->has_failed ? E_OUTOFMEMORY : status;
}

/* `name`, unless it is NULL, goes before the flags. Gives NULL if memory runs out. */
static const shc_command *command_of(const char *name, const Bytes *flags)
{
    Bytes line = {0};
    flags_add(&line, "dxc");
    if (name)
        flags_add(&line, "%s", name);
    bytes_join(&line, flags);
    size_t count;
    const char **words = flags_to_words(&line, &count);
    const shc_command *command = words ? shc_command_new(words, count, NULL) : NULL;
    free((void *)words);
    bytes_free(&line);
    if (!command || !is_memory_error(command->error))
        return command;
    shc_command_free(command);
    return NULL;
}

/* The source's name is optional here, but not on a command line. A command that is whole with DXC's default name had
   none. */
static const shc_command *read_command(const Bytes *flags)
{
    const shc_command *command = command_of(NULL, flags);
    if (!command || !command->error)
        return command;
    const shc_command *named = command_of("hlsl.hlsl", flags);
    bool keeps_error = named && named->error;
    shc_command_free(keeps_error ? named : command);
    return keeps_error ? command : named;
}

HRESULT dxc_compile(const DxcRequest *request, IDxcResult *result)
{
    DxcJob job = {request, result, DXC_CP_UTF8};
    Bytes flags = {0};
    HRESULT status = write_flags(&job, &flags);
    if (status == E_INVALIDARG) {
        status = refuse(&job, "an argument is null, or is not valid Unicode");
    } else if (!FAILED(status)) {
        const shc_command *command = read_command(&flags);
        status = command ? run_command(&job, command) : E_OUTOFMEMORY;
        shc_command_free(command);
    }
    bytes_free(&flags);
    return status;
}
