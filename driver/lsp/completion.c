/* Completion of names and of include paths. */
#include <strings.h>
#include <sys/stat.h>

#include "driver/lsp/guess.h"
#include "driver/lsp/project.h"

/* A list that is cut short is marked incomplete, so the editor asks again as the word grows. */
enum { MOST_ITEMS = 1000, MOST_ITEMS_DESCRIBED = 100 };

typedef enum Match { MATCH_PREFIX, MATCH_PREFIX_IN_ANY_CASE, MATCH_SCATTERED, MATCH_NONE } Match;

/* The protocol's CompletionItemKind. */
enum { ITEM_FILE = 17, ITEM_FOLDER = 19 };
static const uint8_t item_kinds[] = {
    [SHC_SYMBOL_VARIABLE] = 6,  [SHC_SYMBOL_CONSTANT] = 21,   [SHC_SYMBOL_PARAMETER] = 6,
    [SHC_SYMBOL_FIELD] = 5,     [SHC_SYMBOL_ENUMERATOR] = 20, [SHC_SYMBOL_FUNCTION] = 3,
    [SHC_SYMBOL_METHOD] = 2,    [SHC_SYMBOL_STRUCT] = 22,     [SHC_SYMBOL_BLOCK] = 8,
    [SHC_SYMBOL_ENUM] = 13,     [SHC_SYMBOL_TYPE] = 7,        [SHC_SYMBOL_TYPE_PARAMETER] = 25,
    [SHC_SYMBOL_NAMESPACE] = 9, [SHC_SYMBOL_MACRO] = 21,      [SHC_SYMBOL_FILE] = ITEM_FILE,
    [SHC_SYMBOL_KEYWORD] = 14,  [SHC_SYMBOL_SWIZZLE] = 5,
};

static Match match_of(const char *name, const char *typed, size_t length)
{
    if (strncmp(name, typed, length) == 0)
        return MATCH_PREFIX;
    if (strncasecmp(name, typed, length) == 0)
        return MATCH_PREFIX_IN_ANY_CASE;
    size_t matched = 0;
    for (; *name && matched < length; name++)
        matched += (*name | ' ') == (typed[matched] | ' ');
    return matched == length ? MATCH_SCATTERED : MATCH_NONE;
}

static json_t *item_json(Server *server, const Analysis *analysis, const shc_symbol *symbol, size_t rank)
{
    char order[16];
    snprintf(order, sizeof order, "%03u", (unsigned)rank);
    json_t *item = json_object();
    json_object_set_new_nocheck(item, "label", json_text(server, symbol->name));
    json_object_set_new_nocheck(item, "kind", json_integer(item_kinds[symbol->kind]));
    json_object_set_new_nocheck(item, "sortText", json_string_nocheck(order));
    const shc_description *description =
        rank < MOST_ITEMS_DESCRIBED ? shc_result_describe(analysis->result, symbol) : NULL;
    if (description && description->declaration)
        json_object_set_new_nocheck(item, "detail", json_text(server, description->declaration));
    if (description && description->comment)
        json_object_set_new_nocheck(item, "documentation", json_text(server, description->comment));
    return item;
}

static json_t *list_json(json_t *items, bool is_incomplete)
{
    return json_pack("{sb so}", "isIncomplete", is_incomplete, "items", items);
}

static json_t *complete_name(const Request *request, const Analysis *analysis, const shc_candidates *candidates)
{
    const char *typed = request->file->text + candidates->word.start;
    size_t length = request->offset - candidates->word.start;
    uint8_t *matches = arena_array(request->server->arena, uint8_t, candidates->count);
    bool has_swizzles = false;
    for (size_t i = 0; i < candidates->count; i++) {
        const shc_symbol *symbol = candidates->symbols[i];
        bool is_operator = strncmp(symbol->name, "operator", strlen("operator")) == 0 &&
                           !is_word_character(symbol->name[strlen(symbol->name) - 1]);
        bool is_reserved = symbol->is_builtin && strncmp(symbol->name, "__", 2) == 0 && !(length && typed[0] == '_');
        matches[i] = is_operator || is_reserved ? MATCH_NONE : match_of(symbol->name, typed, length);
        has_swizzles |= symbol->kind == SHC_SYMBOL_SWIZZLE;
    }
    json_t *items = json_array();
    for (Match match = MATCH_PREFIX; match < MATCH_NONE; match++)
        for (size_t i = 0; i < candidates->count && json_array_size(items) < MOST_ITEMS; i++)
            if (matches[i] == match)
                json_array_append_new(
                    items, item_json(request->server, analysis, candidates->symbols[i], json_array_size(items)));
    /* The swizzles that are offered depend on what has been typed. */
    return list_json(items, has_swizzles || json_array_size(items) > MOST_ITEMS_DESCRIBED);
}

static void add_folder(const Request *request, const char *folder, json_t *range, json_t *items, json_t *seen)
{
    Server *server = request->server;
    WordList names = folder_entries(server, folder);
    for (uint32_t i = 0; i < names.count && json_array_size(items) < MOST_ITEMS; i++) {
        const char *path = path_join(server, folder, names.items[i]);
        struct stat status;
        bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
        const char *label = is_folder ? arena_format(server->arena, "%s/", names.items[i]) : names.items[i];
        bool is_offered = is_folder || (guess_name_kind(path) != NAME_OTHER && strcmp(path, request->file->path) != 0);
        if (!is_offered || json_object_get(seen, label) || json_object_set_new(seen, label, json_true()) != 0)
            continue;
        json_array_append_new(items,
                              json_pack("{ss si s{sO ss}}", "label", label, "kind", is_folder ? ITEM_FOLDER : ITEM_FILE,
                                        "textEdit", "range", range, "newText", label));
    }
}

/* The last step of the path, from the folders that #include would search. */
static json_t *complete_path(const Request *request, shc_range path)
{
    Server *server = request->server;
    const char *text = request->file->text;
    uint32_t step = request->offset;
    while (step > path.start && text[step - 1] != '/')
        step--;
    const char *typed = arena_string(server->arena, text + path.start, step - path.start);
    WordList folders = include_folders(request);
    const char *beside = path_parent(server, request->file->path);
    if (text[path.start - 1] == '"' && request->document->is_file && beside)
        vector_insert(server->arena, &folders, 0, beside);

    json_t *range = range_json(server, request->file, step, request->offset);
    json_t *items = json_array();
    json_t *seen = json_object();
    vector_each (i, &folders)
        add_folder(request, path_canonical(server, folders.items[i], *typed ? typed : "."), range, items, seen);
    return list_json(items, false);
}

/* The triggers for paths and semantics are operators too, after which a list would be in the way. */
static bool is_idle_trigger(const Request *request, const shc_candidates *candidates)
{
    const char *trigger =
        json_string_value(json_object_get(json_object_get(request->parameters, "context"), "triggerCharacter"));
    if (!trigger || candidates->is_path || *trigger == '.' || *trigger == '#')
        return false;
    const char *cursor = request->file->text + request->offset;
    bool follows_scope = request->offset >= 2 && cursor[-1] == ':' && cursor[-2] == ':';
    bool is_semantic =
        *trigger == ':' && candidates->count && candidates->symbols[candidates->count - 1]->kind == SHC_SYMBOL_KEYWORD;
    return !follows_scope && !is_semantic;
}

json_t *on_completion(Request *request)
{
    const Analysis *analysis = analyse(request, SHC_QUERY_COMPLETION);
    const shc_candidates *candidates = shc_result_candidates(analysis->result);
    if (!candidates || is_idle_trigger(request, candidates))
        return list_json(json_array(), false);
    return candidates->is_path ? complete_path(request, candidates->word)
                               : complete_name(request, analysis, candidates);
}
