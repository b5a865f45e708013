/* The open documents: their text as the editor changes it, and which of them must be checked again. */
#include <stdlib.h>

#include "driver/lsp/server.h"

static void *reallocate(Server *server, void *memory, size_t size)
{
    memory = realloc(memory, size);
    if (!memory)
        context_unwind(&server->context, UNWOUND_OUT_OF_MEMORY);
    return memory;
}

void replace_string(Server *server, char **slot, const char *string)
{
    char *copy = string ? memcpy(reallocate(server, NULL, strlen(string) + 1), string, strlen(string) + 1) : NULL;
    free(*slot);
    *slot = copy;
}

Document *document_find(const Server *server, const char *uri)
{
    list_each (Document, document, server->documents)
        if (strcmp(document->uri, uri) == 0)
            return document;
    return NULL;
}

static void unlink_document(Server *server, const Document *document)
{
    Document **link = &server->documents;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
}

static void remove_document(Server *server, Document *document)
{
    unlink_document(server, document);
    shc_memo_free(document->memo);
    free(document->uri);
    free(document->path);
    free(document->text);
    free(document->dependencies);
    free(document->includer);
    free(document->spelling);
    free(document);
}

void documents_free(Server *server)
{
    while (server->documents)
        remove_document(server, server->documents);
}

/* Base names are enough, since a needless check does no harm. The changed document is checked first. */
static void mark_dependents(Server *server, Document *changed)
{
    const char *entry = arena_format(server->arena, "/%s/", path_base_name(changed->path));
    list_each (Document, document, server->documents)
        document->needs_check |= document->dependencies && strstr(document->dependencies, entry);
    changed->needs_check = true;
    unlink_document(server, changed);
    changed->next = server->documents;
    server->documents = changed;
}

static bool splice(Server *server, Document *document, uint32_t start, uint32_t end, const json_t *text)
{
    size_t inserted = json_string_length(text);
    size_t length = document->length - (end - start) + inserted;
    if (length > (size_t)LIMIT_SOURCE_MIB << 20) {
        server_refuse(server, ERROR_REQUEST_FAILED, "%s is larger than the limit of %d MiB", document->uri,
                      LIMIT_SOURCE_MIB);
        return false;
    }
    document->text = reallocate(server, document->text, MAX(length, document->length) + 1);
    memmove(document->text + start + inserted, document->text + end, document->length - end);
    memcpy(document->text + start, json_string_value(text), inserted);
    document->text[length] = 0;
    document->length = (uint32_t)length;
    return true;
}

static shc_language language_of_id(const char *id)
{
    if (id && text_equal_ignoring_case(id, "hlsl"))
        return SHC_LANGUAGE_HLSL;
    return id && text_equal_ignoring_case(id, "glsl") ? SHC_LANGUAGE_GLSL : SHC_LANGUAGE_AUTOMATIC;
}

static Document *add_document(Server *server, const char *uri)
{
    const char *path = path_of_uri(server, uri);
    Document draft = {.is_file = path != NULL, .next = server->documents};
    path = path ? path_canonical(server, NULL, path) : arena_format(server->arena, "/%s", uri);
    replace_string(server, &draft.uri, uri);
    replace_string(server, &draft.path, path);
    replace_string(server, &draft.text, "");
    server->documents = reallocate(server, NULL, sizeof draft);
    *server->documents = draft;
    server->documents->memo = shc_memo_new();
    return server->documents;
}

json_t *on_open(Request *request)
{
    Server *server = request->server;
    json_t *item = json_object_get(request->parameters, "textDocument");
    const char *uri = json_string_value(json_object_get(item, "uri"));
    const json_t *text = json_object_get(item, "text");
    if (!uri || !json_is_string(text))
        return server_refuse(server, ERROR_INVALID_PARAMETERS, "didOpen needs a textDocument with a uri and a text");
    Document *document = document_find(server, uri);
    document = document ? document : add_document(server, uri);
    document->language = language_of_id(json_string_value(json_object_get(item, "languageId")));
    document->version = json_integer_value(json_object_get(item, "version"));
    splice(server, document, 0, document->length, text);
    /* A header that is checked alone may have got its includer. */
    list_each (Document, other, server->documents) {
        other->needs_check |= other->has_sought_includer && !other->includer;
        other->has_sought_includer = other->includer != NULL;
    }
    mark_dependents(server, document);
    return NULL;
}

static bool apply_change(Server *server, Document *document, const json_t *change)
{
    const json_t *text = json_object_get(change, "text");
    const json_t *range = json_object_get(change, "range");
    uint32_t start = 0;
    uint32_t end = document->length;
    bool is_whole = !range || json_is_null(range);
    bool has_range =
        is_whole || (position_read(document->text, document->length, json_object_get(range, "start"), &start) &&
                     position_read(document->text, document->length, json_object_get(range, "end"), &end));
    if (json_is_string(text) && has_range && start <= end)
        return splice(server, document, start, end, text);
    server_refuse(server, ERROR_INVALID_PARAMETERS, "a change of %s needs a text, and any range must be in order",
                  document->uri);
    return false;
}

json_t *on_change(Request *request)
{
    Document *document = request->document;
    const json_t *changes = json_object_get(request->parameters, "contentChanges");
    if (!json_is_array(changes))
        return server_refuse(request->server, ERROR_INVALID_PARAMETERS, "didChange needs contentChanges");
    document->version =
        json_integer_value(json_object_get(json_object_get(request->parameters, "textDocument"), "version"));
    for (size_t i = 0; i < json_array_size(changes); i++)
        if (!apply_change(request->server, document, json_array_get(changes, i)))
            break;
    mark_dependents(request->server, document);
    return NULL;
}

json_t *on_close(Request *request)
{
    Server *server = request->server;
    server_notify(server, "textDocument/publishDiagnostics",
                  json_pack("{ss s[]}", "uri", request->document->uri, "diagnostics"));
    mark_dependents(server, request->document);
    remove_document(server, request->document);
    return NULL;
}

/* The next checks are whole ones. */
json_t *on_disk_change(Request *request)
{
    list_each (Document, document, request->server->documents) {
        shc_memo_free(document->memo);
        document->memo = shc_memo_new();
        document->needs_check = true;
        document->has_sought_includer = document->includer != NULL;
    }
    return NULL;
}
