/* shc-lsp, the language server that `shc --lsp` runs: a client of libshc that speaks the Language Server Protocol on
   standard input and output.

   It keeps only the open documents, the compilation databases and a session of the library. Each request analyses its
   shader afresh, and all else, JSON values included, lives in an arena that is reset after each message. */
#ifndef SHC_DRIVER_LSP_SERVER_H
#define SHC_DRIVER_LSP_SERVER_H

#include <jansson.h>

#include "driver/shc_command.h"
#include "driver/shc_index.h"
#include "support/context.h"
#include "support/file.h"
#include "support/words.h"

/* A file that the editor has open. Its strings are from malloc. */
typedef struct Document {
    struct Document *next;
    char *uri;
    char *path; /* canonical; made up from the URI if that is no file's */
    bool is_file;
    shc_language language; /* what the editor takes it for */
    char *text;
    uint32_t length;
    json_int_t version;
    bool needs_check;
    shc_memo *memo;     /* or NULL */
    char *dependencies; /* the base name of each file that its last check read, between slashes; or NULL */

    /* For a header, the shader that it is checked through, and how that one's build spells its name. */
    bool has_sought_includer;
    char *includer;
    char *spelling;
} Document;

/* A file's text for the length of one message: the editor's, or else the disk's. */
typedef struct File {
    struct File *next; /* with the same hash */
    const char *path;  /* canonical */
    const char *text;  /* followed by a zero */
    uint32_t length;
    const Document *document; /* or NULL */
    bool is_replaced;         /* the text is a trial's */
    Words line_starts;        /* filled on first need */
    uint32_t last_offset;     /* the latest conversion, from which the next on its line goes on */
    uint32_t last_character;
} File;

/* One run of the front end. */
typedef struct Analysis {
    shc_result *result;
    const char *directory; /* where its relative names start */
    const char *problem;   /* why the build's own flags could not be used, or NULL */
    shc_language language;
    Map files; /* from a name in the result to its File */
} Analysis;

typedef struct Server {
    Context context;
    Arena *arena;
    shc_session *session;
    Document *documents; /* the latest edited first */
    struct Database *databases;
    char *roots; /* the workspace's folders, each ending in a zero, and then another zero; or NULL */
    bool takes_markdown;
    bool takes_label_offsets;
    bool takes_symbol_trees;
    bool watches_files;

    /* Of the current message. */
    Map files;
    bool has_replaced_files;
    VECTOR(Analysis *) analyses;
    const shc_command *command;
    int error_code; /* set by server_refuse */
    const char *error;
} Server;

/* A request about one document, and perhaps a position in it. */
typedef struct Request {
    Server *server;
    json_t *parameters;
    Document *document;
    File *file;
    uint32_t offset;
    bool needs_every_body; /* so no memo may be used */
} Request;

enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_METHOD_NOT_FOUND = -32601,
    ERROR_INVALID_PARAMETERS = -32602,
    ERROR_INTERNAL = -32603,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_REQUEST_FAILED = -32803,
};

/* protocol.c */

/* Answers messages until `exit` or the end of the input, and returns the exit status. */
int server_run(Server *server);
/* Makes the request fail, and returns NULL. */
json_t *server_refuse(Server *server, int code, const char *format, ...) PRINTF_LIKE(3, 4);
void server_notify(Server *server, const char *method, json_t *parameters);
/* A JSON string. Bytes that are not UTF-8, as in a Latin-1 comment, become U+FFFD. */
json_t *json_text(Server *server, const char *text);

/* document.c */

Document *document_find(const Server *server, const char *uri);
/* Replaces a string from malloc with a copy, or with NULL. */
void replace_string(Server *server, char **slot, const char *string);
json_t *on_open(Request *request);
json_t *on_change(Request *request);
json_t *on_close(Request *request);
/* Something on the disk may have changed: a save, or a change that the editor has seen. */
json_t *on_disk_change(Request *request);
void documents_free(Server *server);

/* files.c */

/* NULL for a URI that is no file's. */
const char *path_of_uri(Server *server, const char *uri);
const char *uri_of(Server *server, const File *file);
/* Absolute and without links, as far as the file or its folder exists. */
const char *path_canonical(Server *server, const char *directory, const char *path);
/* "/a" of "/a/b"; NULL for the root. */
const char *path_parent(Server *server, const char *path);
const char *path_join(Server *server, const char *folder, const char *name);
/* NULL if it cannot be read. */
File *file_at(Server *server, const char *canonical_path);
/* What the analysis calls by that name, which may be NULL. */
File *file_named(Server *server, Analysis *analysis, const char *name);
/* The offset of the next whole word, from `from` on; or the file's length. */
uint32_t file_find_word(const File *file, const char *word, uint32_t from);
bool file_has_word(const File *file, const char *word);
bool is_word_character(char character);

/* position.c. A position counts lines, which end in LF, CRLF or CR, and UTF-16 code units. */

typedef struct EditorPosition {
    uint32_t line;
    uint32_t character;
} EditorPosition;

EditorPosition position_at(Server *server, File *file, uint32_t offset);
json_t *range_json(Server *server, File *file, uint32_t start, uint32_t end);
json_t *location_json(Server *server, File *file, uint32_t start, uint32_t end);
/* False if it is no position. One past the end of its line or of the file stands for that end. */
bool position_read(const char *text, uint32_t length, const json_t *position, uint32_t *offset);
uint32_t utf16_length(const char *text, size_t length);

/* analysis.c */

/* Analyses a file as a shader of its own. The analysis lasts for the message, unless it is ended sooner. */
Analysis *analyse_shader(Server *server, const File *shader, shc_query query);
/* Analyses the request's document, through a file that includes it if it is a header, with the cursor at its offset. */
Analysis *analyse(const Request *request, shc_query_kind kind);
void analysis_end(Analysis *analysis);
/* The name under which the analysis read the file, or NULL. */
const char *analysis_spelling(Server *server, const Analysis *analysis, const File *file);
/* Where the document's build looks for includes. */
WordList include_folders(const Request *request);

/* diagnostics.c */

void publish_diagnostics(Server *server, Document *document);
/* NULL if it does not concern the document: a warning in a header, or a fault of a header's includer. */
json_t *diagnostic_json(const Request *request, Analysis *analysis, const shc_diagnostic *diagnostic);

/* navigation.c */

/* The occurrence under the request's cursor, or NULL. */
const shc_occurrence *occurrence_at(const Request *request, Analysis *analysis);
/* For two symbols of one analysis. */
bool is_same_symbol(const shc_symbol *one, const shc_symbol *other);

/* The features. Each returns its request's result; NULL is JSON's null. */

json_t *on_code_action(Request *request);
json_t *on_hover(Request *request);
json_t *on_definition(Request *request);
json_t *on_declaration(Request *request);
json_t *on_highlight(Request *request);
json_t *on_references(Request *request);
json_t *on_prepare_rename(Request *request);
json_t *on_rename(Request *request);
json_t *on_completion(Request *request);
json_t *on_signature_help(Request *request);
json_t *on_document_symbols(Request *request);
json_t *on_semantic_tokens(Request *request);
json_t *semantic_token_legend(void);

#endif
