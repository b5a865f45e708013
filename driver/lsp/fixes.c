/* Quick fixes: those that come with the compiler's diagnostics, and the nearest word for a name that means nothing. */
#include "driver/lsp/server.h"
#include "support/suggestion.h"

/* Each costs an analysis, and the range may be a whole file. */
enum { MOST_NAMES_CORRECTED = 8 };

static const char *title_of(Server *server, const File *file, const shc_fix *fix)
{
    const char *removed = arena_string(server->arena, file->text + fix->offset, fix->length);
    const char *added = arena_string(server->arena, fix->text, strcspn(fix->text, "\r\n"));
    if (!fix->length)
        return arena_format(server->arena, "Insert '%s'", added);
    if (!*fix->text)
        return arena_format(server->arena, "Remove '%s'", removed);
    return arena_format(server->arena, "Change '%s' to '%s'", removed, added);
}

static json_t *action_json(const Request *request, const shc_fix *fix, json_t *diagnostic)
{
    Server *server = request->server;
    json_t *edit =
        json_pack("{so so}", "range", range_json(server, request->file, fix->offset, fix->offset + fix->length),
                  "newText", json_text(server, fix->text));
    return json_pack("{so ss sb s[o] s{s{s[o]}}}", "title", json_text(server, title_of(server, request->file, fix)),
                     "kind", "quickfix", "isPreferred", true, "diagnostics", diagnostic, "edit", "changes",
                     request->document->uri, edit);
}

/* The compiler suggests only variables. Completion knows all that could stand there: members, methods, built-ins. */
static bool correct_name(const Request *request, const char *name, const json_t *range, shc_fix *fix)
{
    Request at_name = *request;
    const File *file = request->file;
    if (!position_read(file->text, file->length, json_object_get(range, "start"), &at_name.offset) ||
        file_find_word(file, name, at_name.offset) != at_name.offset)
        return false;
    Analysis *analysis = analyse(&at_name, SHC_QUERY_COMPLETION);
    const shc_candidates *candidates = shc_result_candidates(analysis->result);
    Suggestion suggestion = {.typed = name};
    bool is_known = false;
    for (size_t i = 0; candidates && i < candidates->count; i++) {
        is_known |= strcmp(candidates->symbols[i]->name, name) == 0;
        suggestion_consider(&suggestion, candidates->symbols[i]->name);
    }
    const char *nearest = suggestion.best ? arena_format(request->server->arena, "%s", suggestion.best) : NULL;
    *fix = (shc_fix){file->path, at_name.offset, (uint32_t)strlen(name), nearest};
    analysis_end(analysis);
    return nearest && !is_known;
}

static bool says_name_is_unknown(const shc_diagnostic *diagnostic)
{
    static const char *const phrases[] = {"unknown ", "undeclared", "no such", "none of this name", "not a type"};
    for (size_t i = 0; i < COUNT_OF(phrases) && is_word_character(*diagnostic->token); i++)
        if (strstr(diagnostic->message, phrases[i]))
            return true;
    return false;
}

static json_int_t line_of(const json_t *range, const char *end)
{
    return json_integer_value(json_object_get(json_object_get(range, end), "line"));
}

static bool share_a_line(const json_t *one, const json_t *other)
{
    return line_of(one, "start") <= line_of(other, "end") && line_of(other, "start") <= line_of(one, "end");
}

static bool is_in_document(const Request *request, Analysis *analysis, const shc_fix *fix)
{
    return fix && file_named(request->server, analysis, fix->path) == request->file &&
           fix->offset + fix->length <= request->file->length;
}

json_t *on_code_action(Request *request)
{
    const json_t *asked = json_object_get(request->parameters, "range");
    if (!json_is_object(asked))
        return server_refuse(request->server, ERROR_INVALID_PARAMETERS, "codeAction needs a range");
    Analysis *analysis = analyse(request, SHC_QUERY_DIAGNOSTICS);
    json_t *actions = json_array();
    uint32_t names = 0;
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(analysis->result, i)); i++) {
        json_t *json = diagnostic_json(request, analysis, diagnostic);
        const json_t *range = json_object_get(json, "range");
        shc_fix correction;
        if (!json || !share_a_line(range, asked))
            continue;
        if (is_in_document(request, analysis, diagnostic->fix))
            json_array_append_new(actions, action_json(request, diagnostic->fix, json));
        else if (says_name_is_unknown(diagnostic) && names++ < MOST_NAMES_CORRECTED &&
                 correct_name(request, diagnostic->token, range, &correction))
            json_array_append_new(actions, action_json(request, &correction, json));
    }
    return actions;
}
