/* Runs the front end for a document: with its build's options, the open documents in place of their files, and for a
   header through a shader that includes it. */
#include "driver/lsp/build.h"
#include "driver/lsp/guess.h"
#include "driver/lsp/project.h"

enum { MOST_INCLUDERS_TRIED = 32 };

static bool may_be_open(const Server *server, const char *path)
{
    const char *base = path_base_name(path);
    list_each (const Document, document, server->documents)
        if (strcmp(path_base_name(document->path), base) == 0 || strcmp(path_base_name(document->uri), base) == 0)
            return true;
    return server->has_replaced_files;
}

static bool read_if_open(Server *server, const char *path, shc_source *found)
{
    const File *file = may_be_open(server, path) ? file_at(server, path_canonical(server, NULL, path)) : NULL;
    if (!file || (!file->document && !file->is_replaced))
        return false;
    found->text = file->text;
    found->length = file->length;
    return true;
}

/* Running out of memory must not unwind through the library. */
static bool read_open_file(void *user, const char *path, shc_source *found)
{
    Server *server = user;
    jmp_buf *outer = server->context.unwind;
    jmp_buf unwind;
    server->context.unwind = &unwind;
    volatile bool is_found = false;
    if (!setjmp(unwind))
        is_found = read_if_open(server, path, found);
    server->context.unwind = outer;
    return is_found;
}

Analysis *analyse_shader(Server *server, const File *shader, shc_query query)
{
    Build build = build_of(server, shader);
    shc_options_set_file_reader(build.options, read_open_file, server);
    shc_options_include_files(build.options);
    query.is_fragment = build.is_fragment;

    Analysis *analysis = arena_new(server->arena, Analysis);
    *analysis = (Analysis){.problem = build.problem, .language = guess_language(shader)};
    analysis->directory = build.directory ? arena_format(server->arena, "%s", build.directory) : NULL;
    vector_push(server->arena, &server->analyses, analysis);
    analysis->result = shc_analyze(server->session, build.options, &build.source, &query);
    return analysis;
}

void analysis_end(Analysis *analysis)
{
    shc_result_free(analysis->result);
    analysis->result = NULL;
}

const char *analysis_spelling(Server *server, const Analysis *analysis, const File *file)
{
    const char *base = path_base_name(file->path);
    const char *name;
    for (size_t i = 0; (name = shc_result_dependency(analysis->result, i)); i++)
        if (strcmp(path_base_name(name), base) == 0 &&
            strcmp(path_canonical(server, analysis->directory, name), file->path) == 0)
            return name;
    return NULL;
}

/* Notes the includer in the document, if it really does include it. */
static bool adopt_includer(const Request *request, const File *includer, const Analysis *analysis)
{
    const char *spelling = analysis_spelling(request->server, analysis, request->file);
    replace_string(request->server, &request->document->includer, spelling ? includer->path : NULL);
    replace_string(request->server, &request->document->spelling, spelling);
    return spelling != NULL;
}

static void seek_includer(const Request *request)
{
    Server *server = request->server;
    request->document->has_sought_includer = true;
    ProjectFiles shaders = project_shaders_reaching(project_around(server, request->file), request->file);
    for (uint32_t i = 0; i < MIN(shaders.count, MOST_INCLUDERS_TRIED) && !request->document->includer; i++) {
        const File *shader = shaders.items[i]->file;
        if (shader == request->file)
            continue;
        Analysis *analysis = analyse_shader(server, shader, (shc_query){SHC_QUERY_DIAGNOSTICS});
        adopt_includer(request, shader, analysis);
        analysis_end(analysis);
    }
}

/* The file to compile for the document: itself, or its includer. */
static const File *shader_for(const Request *request)
{
    Document *document = request->document;
    if (build_has_own(request->server, request->file))
        return request->file;
    const File *includer = document->includer ? file_at(request->server, document->includer) : NULL;
    if (document->includer && !includer) {
        replace_string(request->server, &document->includer, NULL);
        document->has_sought_includer = false;
    }
    if (!document->has_sought_includer) {
        seek_includer(request);
        includer = document->includer ? file_at(request->server, document->includer) : NULL;
    }
    return includer ? includer : request->file;
}

Analysis *analyse(const Request *request, shc_query_kind kind)
{
    for (bool may_retry = true;; may_retry = false) {
        const File *shader = shader_for(request);
        bool is_included = shader != request->file;
        shc_query query = {kind, false, is_included ? request->document->spelling : NULL, request->offset};
        query.memo = request->needs_every_body ? NULL : request->document->memo;
        Analysis *analysis = analyse_shader(request->server, shader, query);
        if (!is_included || adopt_includer(request, shader, analysis) || !may_retry)
            return analysis;
        /* It no longer includes the document. */
        analysis_end(analysis);
        request->document->has_sought_includer = false;
    }
}

WordList include_folders(const Request *request)
{
    Server *server = request->server;
    Build build = build_of(server, shader_for(request));
    WordList folders = {0};
    const char *folder;
    for (size_t i = 0; (folder = shc_options_include_folder(build.options, i)); i++) {
        folder = path_canonical(server, build.directory, folder);
        vector_push(server->arena, &folders, folder);
    }
    return folders;
}
