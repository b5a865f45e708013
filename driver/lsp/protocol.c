/* JSON-RPC and the protocol's life cycle: checks each message, finds its handler, and sends the answer. */
#include <stdlib.h>

#include "driver/lsp/server.h"
#include "driver/lsp/transport.h"

typedef enum Phase { PHASE_NEW, PHASE_RUNNING, PHASE_SHUT_DOWN } Phase;

typedef struct Connection {
    Server *server;
    Inbox inbox;
    Phase phase;
    bool has_ended;
    json_t *id; /* of the request that is being answered, or NULL */
} Connection;

typedef enum Needs { NEEDS_NOTHING, NEEDS_DOCUMENT, NEEDS_POSITION } Needs;

typedef struct Method {
    const char *name;
    json_t *(*handle)(Request *request);
    Needs needs;
    bool is_notification;
    bool is_urgent; /* the user is waiting, mid-word, so it goes before the diagnostics of the latest edit */
} Method;

static json_t *on_initialized(Request *request);

static const Method methods[] = {
    {"initialized", on_initialized, NEEDS_NOTHING, true},
    {"textDocument/didOpen", on_open, NEEDS_NOTHING, true},
    {"textDocument/didChange", on_change, NEEDS_DOCUMENT, true},
    {"textDocument/didClose", on_close, NEEDS_DOCUMENT, true},
    {"textDocument/didSave", on_disk_change, NEEDS_NOTHING, true},
    {"workspace/didChangeWatchedFiles", on_disk_change, NEEDS_NOTHING, true},
    {"textDocument/codeAction", on_code_action, NEEDS_DOCUMENT},
    {"textDocument/completion", on_completion, NEEDS_POSITION, .is_urgent = true},
    {"textDocument/declaration", on_declaration, NEEDS_POSITION},
    {"textDocument/definition", on_definition, NEEDS_POSITION},
    {"textDocument/documentHighlight", on_highlight, NEEDS_POSITION},
    {"textDocument/documentSymbol", on_document_symbols, NEEDS_DOCUMENT},
    {"textDocument/hover", on_hover, NEEDS_POSITION},
    {"textDocument/prepareRename", on_prepare_rename, NEEDS_POSITION},
    {"textDocument/references", on_references, NEEDS_POSITION},
    {"textDocument/rename", on_rename, NEEDS_POSITION},
    {"textDocument/semanticTokens/full", on_semantic_tokens, NEEDS_DOCUMENT},
    {"textDocument/signatureHelp", on_signature_help, NEEDS_POSITION, .is_urgent = true},
};

/* Sending. */

json_t *json_text(Server *server, const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    Text quoted = {.arena = server->arena};
    text_append_json(&quoted, text);
    string = json_loads(text_string(&quoted), JSON_DECODE_ANY, NULL);
    return string ? string : json_string("");
}

static void send_message(json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    const char *body = json_dumps(message, JSON_COMPACT);
    assert(body);
    transport_send(body);
}

void server_notify(Server *server, const char *method, json_t *parameters)
{
    send_message(json_pack("{so so}", "method", json_text(server, method), "params", parameters));
}

json_t *server_refuse(Server *server, int code, const char *format, ...)
{
    Text text = {.arena = server->arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    server->error_code = code;
    server->error = text_string(&text);
    return NULL;
}

/* A notification has no answer, so its failure is only logged. */
static void answer(Connection *connection, json_t *result)
{
    enum { MESSAGE_TYPE_ERROR = 1 };
    Server *server = connection->server;
    json_t *id = connection->id;
    json_t *message = server->error ? json_text(server, server->error) : NULL;
    if (id && message)
        send_message(json_pack("{sO s{si so}}", "id", id, "error", "code", server->error_code, "message", message));
    else if (id)
        send_message(json_pack("{sO so?}", "id", id, "result", result));
    else if (message)
        server_notify(server, "window/logMessage",
                      json_pack("{si so}", "type", MESSAGE_TYPE_ERROR, "message", message));
}

/* The life cycle. */

/* A member by its dotted path, or NULL. */
static json_t *member_at(json_t *value, const char *path)
{
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        value = json_object_getn(value, path, length);
    }
    return value;
}

static void add_root(Server *server, Text *roots, const json_t *uri)
{
    const char *path = json_is_string(uri) ? path_of_uri(server, json_string_value(uri)) : NULL;
    if (!path)
        return;
    text_append(roots, path_canonical(server, NULL, path));
    text_append_char(roots, 0);
}

static void read_client(Server *server, json_t *parameters)
{
    json_t *text = member_at(parameters, "capabilities.textDocument");
    json_t *formats = member_at(text, "hover.contentFormat");
    server->takes_markdown = !formats;
    for (size_t i = 0; i < json_array_size(formats); i++)
        server->takes_markdown |= json_equal(json_array_get(formats, i), json_string("markdown"));
    server->takes_label_offsets =
        json_is_true(member_at(text, "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport"));
    server->takes_symbol_trees = json_is_true(member_at(text, "documentSymbol.hierarchicalDocumentSymbolSupport"));
    server->watches_files =
        json_is_true(member_at(parameters, "capabilities.workspace.didChangeWatchedFiles.dynamicRegistration"));

    Text roots = {.arena = server->arena};
    json_t *folders = member_at(parameters, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_root(server, &roots, member_at(json_array_get(folders, i), "uri"));
    add_root(server, &roots, member_at(parameters, "rootUri"));
    const char *all = text_string(&roots);
    if ((server->roots = malloc(roots.length + 1)))
        memcpy(server->roots, all, roots.length + 1);
}

static json_t *initialize(Connection *connection, json_t *parameters)
{
    static const char capabilities[] =
        "{\"positionEncoding\": \"utf-16\","
        " \"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
        " \"completionProvider\": {\"triggerCharacters\": [\".\", \":\", \"#\", \"\\\"\", \"<\", \"/\"]},"
        " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
        " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]},"
        " \"renameProvider\": {\"prepareProvider\": true},"
        " \"hoverProvider\": true, \"definitionProvider\": true, \"declarationProvider\": true,"
        " \"referencesProvider\": true, \"documentHighlightProvider\": true, \"documentSymbolProvider\": true}";
    if (connection->phase != PHASE_NEW)
        return server_refuse(connection->server, ERROR_INVALID_REQUEST, "the server is already initialized");
    if (!json_is_object(parameters))
        return server_refuse(connection->server, ERROR_INVALID_PARAMETERS, "initialize takes an object");
    connection->phase = PHASE_RUNNING;
    read_client(connection->server, parameters);
    json_t *offered = json_loads(capabilities, 0, NULL);
    json_object_set_new(offered, "semanticTokensProvider",
                        json_pack("{so sb}", "legend", semantic_token_legend(), "full", true));
    return json_pack("{so s{ss ss}}", "capabilities", offered, "serverInfo", "name", "shc", "version", shc_version());
}

/* Asks to hear of the files that decide a shader's flags, and of shaders and headers that other programs change. */
static json_t *on_initialized(Request *request)
{
    if (!request->server->watches_files)
        return NULL;
    json_t *watchers = json_pack("[{ss} {ss} {ss}]", "globPattern", "**/compile_commands.json", "globPattern",
                                 "**/compile_flags.txt", "globPattern", "**/*.{h,inc,glsl,hlsl,hlsli}");
    send_message(json_pack("{ss ss s{s[{ss ss s{so}}]}}", "id", "watch", "method", "client/registerCapability",
                           "params", "registrations", "id", "watch", "method", "workspace/didChangeWatchedFiles",
                           "registerOptions", "watchers", watchers));
    return NULL;
}

/* Dispatch. */

static json_t *call_method(Server *server, const Method *method, json_t *parameters)
{
    Request request = {server, parameters};
    if (method->needs == NEEDS_NOTHING)
        return method->handle(&request);
    const char *uri = json_string_value(member_at(parameters, "textDocument.uri"));
    if (!uri)
        return server_refuse(server, ERROR_INVALID_PARAMETERS, "%s needs a textDocument with a uri", method->name);
    if (!(request.document = document_find(server, uri)))
        return server_refuse(server, ERROR_INVALID_PARAMETERS, "%s is not open", uri);
    if (request.document->needs_check && !method->is_notification && !method->is_urgent)
        publish_diagnostics(server, request.document);
    request.file = file_at(server, request.document->path);
    if (method->needs == NEEDS_POSITION &&
        !position_read(request.file->text, request.file->length, member_at(parameters, "position"), &request.offset))
        return server_refuse(server, ERROR_INVALID_PARAMETERS, "%s needs a position with a line and a character",
                             method->name);
    return method->handle(&request);
}

static json_t *dispatch(Connection *connection, const char *name, json_t *parameters)
{
    Server *server = connection->server;
    bool is_request = connection->id != NULL;
    connection->has_ended = !is_request && strcmp(name, "exit") == 0;
    if (is_request && strcmp(name, "initialize") == 0)
        return initialize(connection, parameters);
    if (connection->phase != PHASE_RUNNING && !is_request)
        return NULL;
    if (connection->phase == PHASE_NEW)
        return server_refuse(server, ERROR_NOT_INITIALIZED, "initialize must come first");
    if (connection->phase == PHASE_SHUT_DOWN)
        return server_refuse(server, ERROR_INVALID_REQUEST, "the server has been shut down");
    if (is_request && strcmp(name, "shutdown") == 0) {
        connection->phase = PHASE_SHUT_DOWN;
        list_each (Document, document, server->documents)
            if (document->needs_check)
                publish_diagnostics(server, document);
        return NULL;
    }
    for (const Method *method = methods; method < methods + COUNT_OF(methods); method++)
        if (strcmp(method->name, name) == 0 && method->is_notification != is_request)
            return call_method(server, method, parameters);
    return is_request ? server_refuse(server, ERROR_METHOD_NOT_FOUND, "%s is not supported", name) : NULL;
}

static json_t *handle_message(Connection *connection, json_t *message)
{
    json_t *id = json_object_get(message, "id");
    json_t *method = json_object_get(message, "method");
    json_t *parameters = json_object_get(message, "params");
    bool is_response = !method && id && (json_object_get(message, "result") || json_object_get(message, "error"));
    bool has_valid_id = json_is_integer(id) || json_is_string(id);
    bool has_valid_parameters =
        !parameters || json_is_null(parameters) || json_is_object(parameters) || json_is_array(parameters);
    if (has_valid_id)
        connection->id = id;
    if (is_response) {
        connection->id = NULL;
        return NULL;
    }
    if (!json_is_string(method) || (id && !has_valid_id) || !has_valid_parameters ||
        !json_equal(json_object_get(message, "jsonrpc"), json_string("2.0")))
        return server_refuse(connection->server, ERROR_INVALID_REQUEST, "the message is not a JSON-RPC 2.0 request");
    connection->id = id;
    return dispatch(connection, json_string_value(method), parameters);
}

static void receive(Connection *connection)
{
    Server *server = connection->server;
    char *body = NULL;
    size_t length = 0;
    Delivery delivery = inbox_receive(&connection->inbox, server->arena, &body, &length);
    if ((connection->has_ended = delivery == DELIVERY_END))
        return;
    connection->id = json_null();
    json_error_t fault;
    json_t *message = body ? json_loadb(body, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &fault) : NULL;
    if (delivery == DELIVERY_BAD_HEADER)
        server_refuse(server, ERROR_PARSE, "the header has no valid Content-Length");
    else if (delivery == DELIVERY_TOO_LONG)
        server_refuse(server, ERROR_INVALID_REQUEST, "the message is longer than the limit of %d MiB",
                      LIMIT_MESSAGE_MIB);
    else if (!message)
        server_refuse(server, ERROR_PARSE, "the message is not JSON: %s", fault.text);
    answer(connection, message ? handle_message(connection, message) : NULL);
}

/* Documents are checked while no message waits, so a burst of edits costs one check. */
static void step(Connection *connection)
{
    Document *document = connection->server->documents;
    while (document && !document->needs_check)
        document = document->next;
    if (document && connection->phase == PHASE_RUNNING && !inbox_has_input(&connection->inbox))
        publish_diagnostics(connection->server, document);
    else
        receive(connection);
}

static void forget_message(Server *server)
{
    vector_each (i, &server->analyses)
        analysis_end(server->analyses.items[i]);
    shc_command_free(server->command);
    server->command = NULL;
    server->error = NULL;
    server->has_replaced_files = false;
    server->files = (Map){0};
    memset(&server->analyses, 0, sizeof server->analyses);
    arena_reset(server->arena);
}

/* There may be no memory to build this answer in, so it is written by hand. */
static void report_exhaustion(const Connection *connection)
{
    char id[256] = "null";
    char body[512];
    if (!connection->id)
        return;
    size_t length = json_dumpb(connection->id, NULL, 0, JSON_ENCODE_ANY);
    if (length && length < sizeof id)
        id[json_dumpb(connection->id, id, length, JSON_ENCODE_ANY)] = 0;
    snprintf(body, sizeof body, "{\"jsonrpc\":\"2.0\",\"id\":%s,\"error\":{\"code\":%d,\"message\":\"out of memory\"}}",
             id, ERROR_INTERNAL);
    transport_send(body);
}

static void step_guarded(Connection *connection)
{
    connection->id = NULL;
    if (!setjmp(*connection->server->context.unwind)) {
        step(connection);
        return;
    }
    if (!setjmp(*connection->server->context.unwind))
        report_exhaustion(connection);
}

int server_run(Server *server)
{
    jmp_buf unwind;
    context_start(&server->context, &unwind);
    server->arena = &server->context.arena;
    Connection connection = {server};
    while (!connection.has_ended) {
        step_guarded(&connection);
        forget_message(server);
    }
    server->context.unwind = NULL;
    return connection.phase == PHASE_SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
}
