/* Errors and warnings as the editor shows them. */
#include "driver/lsp/server.h"

enum { LSP_ERROR = 1, LSP_WARNING = 2 };

typedef struct Stretch {
    File *file; /* NULL if the diagnostic is about no file */
    uint32_t start;
    uint32_t end;
} Stretch;

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

/* A call is reported at a parenthesis, but is about its name: the nearest one before, in the statement. */
static bool find_token_before(Stretch *stretch, const char *token)
{
    enum { FARTHEST = 1000 };
    const char *text = stretch->file->text;
    size_t length = strlen(token);
    for (uint32_t at = stretch->start; at-- && stretch->start - at < FARTHEST && !strchr(";{}", text[at]);) {
        if (strncmp(text + at, token, length) == 0 && !is_word_character(text[at + length]) &&
            !(at && is_word_character(text[at - 1]))) {
            *stretch = (Stretch){stretch->file, at, at + (uint32_t)length};
            return true;
        }
    }
    return false;
}

static Stretch stretch_of(Server *server, Analysis *analysis, const shc_diagnostic *diagnostic)
{
    File *file = file_named(server, analysis, diagnostic->path);
    if (!file)
        return (Stretch){0};
    uint32_t start = MIN(diagnostic->offset, file->length);
    Stretch stretch = {file, start, start};
    const char *text = file->text + start;
    const char *token = diagnostic->token;
    if (*text == '#')
        stretch.end += (uint32_t)strcspn(text, "\r\n");
    else if (*token && strncmp(text, token, strlen(token)) == 0)
        stretch.end += (uint32_t)strlen(token);
    else if ((*text == ')' || *text == '(') && is_word_character(*token) && find_token_before(&stretch, token))
        return stretch;
    else if (!is_word_character(*text) && start < file->length && !is_line_end(*text))
        stretch.end += (uint32_t)MAX(text_utf8_length(text), 1);
    bool is_in_word = stretch.end == start || is_word_character(file->text[stretch.end - 1]);
    while (is_in_word && is_word_character(file->text[stretch.end]))
        stretch.end++;
    return stretch;
}

static json_t *related_json(Server *server, Stretch stretch, const char *message)
{
    return json_pack("{so so}", "location", location_json(server, stretch.file, stretch.start, stretch.end), "message",
                     json_text(server, message));
}

/* Notes that have a place of their own become related information, and the others lines of the message. */
static void add_notes(Server *server, Analysis *analysis, const shc_diagnostic *diagnostic, Text *message,
                      json_t *related)
{
    const shc_diagnostic *lists[] = {diagnostic->note, diagnostic->origin};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const shc_diagnostic *note = lists[i]; note; note = note->note) {
            Stretch stretch = stretch_of(server, analysis, note);
            if (stretch.file && (note->path != diagnostic->path || note->offset != diagnostic->offset))
                json_array_append_new(related, related_json(server, stretch, note->message));
            else
                text_format(message, "\n%s", note->message);
        }
    }
}

/* Where the document led to an error in another file: the use of a template or a macro, or else the #include. */
static Stretch cause_in(Server *server, Analysis *analysis, const shc_diagnostic *diagnostic, const File *file)
{
    const shc_diagnostic *lists[] = {diagnostic->note, diagnostic->origin};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const shc_diagnostic *note = lists[i]; note; note = note->note)
            if (file_named(server, analysis, note->path) == file)
                return stretch_of(server, analysis, note);
    return (Stretch){0};
}

static json_t *shown_at(Server *server, Stretch stretch, int severity, const char *message)
{
    return json_pack("{so si ss so}", "range", range_json(server, stretch.file, stretch.start, stretch.end), "severity",
                     severity, "source", "shc", "message", json_text(server, message));
}

static Stretch first_line(File *file)
{
    return (Stretch){file, 0, (uint32_t)strcspn(file->text, "\r\n")};
}

json_t *diagnostic_json(const Request *request, Analysis *analysis, const shc_diagnostic *diagnostic)
{
    Server *server = request->server;
    Stretch own = stretch_of(server, analysis, diagnostic);
    Stretch shown = own.file == request->file ? own : cause_in(server, analysis, diagnostic, request->file);
    bool is_whole_shader = file_named(server, analysis, shc_result_dependency(analysis->result, 0)) == request->file;
    bool is_error = diagnostic->severity == SHC_ERROR;
    if (!shown.file && (is_whole_shader || !shc_result_dependency(analysis->result, 0)))
        shown = first_line(request->file);
    if (!shown.file || (own.file && own.file != request->file && !is_error))
        return NULL;

    Text message = {.arena = server->arena};
    json_t *related = json_array();
    if (own.file && own.file != request->file) {
        text_format(&message, "%s:%u: ", path_base_name(own.file->path),
                    position_at(server, own.file, own.start).line + 1);
        json_array_append_new(related, related_json(server, own, diagnostic->message));
    }
    if (*diagnostic->token)
        text_format(&message, "'%s': ", diagnostic->token);
    text_append(&message, diagnostic->message);
    add_notes(server, analysis, diagnostic, &message, related);
    json_t *json = shown_at(server, shown, is_error ? LSP_ERROR : LSP_WARNING, text_string(&message));
    if (json_array_size(related))
        json_object_set_new(json, "relatedInformation", related);
    return json;
}

static void remember_dependencies(Server *server, Document *document, const Analysis *analysis)
{
    Text names = {.arena = server->arena};
    text_append(&names, "/compile_flags.txt/");
    const char *name;
    for (size_t i = 0; (name = shc_result_dependency(analysis->result, i)); i++)
        text_format(&names, "%s/", path_base_name(name));
    replace_string(server, &document->dependencies, text_string(&names));
}

void publish_diagnostics(Server *server, Document *document)
{
    document->needs_check = false;
    Request request = {.server = server, .document = document, .file = file_at(server, document->path)};
    Analysis *analysis = analyse(&request, SHC_QUERY_DIAGNOSTICS);
    json_t *list = json_array();
    if (analysis->problem)
        json_array_append_new(list, shown_at(server, first_line(request.file), LSP_WARNING, analysis->problem));
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(analysis->result, i)); i++) {
        json_t *json = diagnostic_json(&request, analysis, diagnostic);
        if (json)
            json_array_append_new(list, json);
    }
    server_notify(server, "textDocument/publishDiagnostics",
                  json_pack("{ss sI so}", "uri", document->uri, "version", document->version, "diagnostics", list));
    remember_dependencies(server, document, analysis);
}
