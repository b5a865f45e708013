/* The document's outline, and the colours of its names. */
#include <stdlib.h>

#include "driver/lsp/server.h"

typedef enum TokenType {
    TOKEN_NAMESPACE,
    TOKEN_TYPE,
    TOKEN_STRUCT,
    TOKEN_INTERFACE,
    TOKEN_ENUM,
    TOKEN_TYPE_PARAMETER,
    TOKEN_PARAMETER,
    TOKEN_VARIABLE,
    TOKEN_PROPERTY,
    TOKEN_ENUM_MEMBER,
    TOKEN_FUNCTION,
    TOKEN_METHOD,
    TOKEN_MACRO,
    TOKEN_STRING,
    TOKEN_COMMENT,
} TokenType;

enum { MODIFIER_DECLARATION = 1, MODIFIER_READONLY = 2, MODIFIER_DEFAULT_LIBRARY = 4 };

json_t *semantic_token_legend(void)
{
    return json_pack("{s[sssssssssssssss] s[sss]}", "tokenTypes", "namespace", "type", "struct", "interface", "enum",
                     "typeParameter", "parameter", "variable", "property", "enumMember", "function", "method", "macro",
                     "string", "comment", "tokenModifiers", "declaration", "readonly", "defaultLibrary");
}

static const struct {
    uint8_t outline; /* the protocol's SymbolKind */
    uint8_t token;   /* TokenType */
} kinds[SHC_SYMBOL_SWIZZLE + 1] = {
    [SHC_SYMBOL_VARIABLE] = {13, TOKEN_VARIABLE},
    [SHC_SYMBOL_CONSTANT] = {14, TOKEN_VARIABLE},
    [SHC_SYMBOL_PARAMETER] = {13, TOKEN_PARAMETER},
    [SHC_SYMBOL_FIELD] = {8, TOKEN_PROPERTY},
    [SHC_SYMBOL_ENUMERATOR] = {22, TOKEN_ENUM_MEMBER},
    [SHC_SYMBOL_FUNCTION] = {12, TOKEN_FUNCTION},
    [SHC_SYMBOL_METHOD] = {6, TOKEN_METHOD},
    [SHC_SYMBOL_STRUCT] = {23, TOKEN_STRUCT},
    [SHC_SYMBOL_BLOCK] = {11, TOKEN_INTERFACE},
    [SHC_SYMBOL_ENUM] = {10, TOKEN_ENUM},
    [SHC_SYMBOL_TYPE] = {5, TOKEN_TYPE},
    [SHC_SYMBOL_TYPE_PARAMETER] = {26, TOKEN_TYPE_PARAMETER},
    [SHC_SYMBOL_NAMESPACE] = {3, TOKEN_NAMESPACE},
    [SHC_SYMBOL_MACRO] = {14, TOKEN_MACRO},
    [SHC_SYMBOL_FILE] = {1, TOKEN_STRING},
};

/* The outline. */

typedef struct OutlineEntry {
    const shc_symbol *symbol;
    size_t order;
} OutlineEntry;

static int compare_entries(const void *left, const void *right)
{
    const OutlineEntry *one = left;
    const OutlineEntry *other = right;
    if (one->symbol->extent.start != other->symbol->extent.start)
        return one->symbol->extent.start < other->symbol->extent.start ? -1 : 1;
    return one->order < other->order ? -1 : 1;
}

static json_t *name_json(Server *server, const shc_symbol *symbol)
{
    return json_text(server, *symbol->name ? symbol->name : "(unnamed)");
}

static json_t *tree_json(const Request *request, const Analysis *analysis, const shc_symbol *symbol)
{
    Server *server = request->server;
    shc_range whole = symbol->extent;
    shc_range name = symbol->name_range;
    if (name.file != whole.file || name.start < whole.start || name.end > whole.end) /* it is in a macro's body */
        name = whole;
    const shc_description *description = shc_result_describe(analysis->result, symbol);
    json_t *detail = description && description->declaration ? json_text(server, description->declaration) : NULL;
    json_t *range = range_json(server, request->file, whole.start, whole.end);
    return json_pack("{so si so* so so s[]}", "name", name_json(server, symbol), "kind",
                     kinds[symbol->first->kind].outline, "detail", detail, "range", range, "selectionRange",
                     range_json(server, request->file, name.start, name.end), "children");
}

static json_t *flat_json(const Request *request, const shc_symbol *symbol)
{
    Server *server = request->server;
    return json_pack("{so si so so*}", "name", name_json(server, symbol), "kind", kinds[symbol->first->kind].outline,
                     "location", location_json(server, request->file, symbol->extent.start, symbol->extent.end),
                     "containerName", symbol->parent ? name_json(server, symbol->parent) : NULL);
}

json_t *on_document_symbols(Request *request)
{
    Server *server = request->server;
    Analysis *analysis = analyse(request, SHC_QUERY_INDEX);
    VECTOR(OutlineEntry) entries = {0};
    const shc_symbol *symbol;
    for (size_t i = 0; (symbol = shc_result_symbol(analysis->result, i)); i++) {
        bool is_scope = symbol->kind == SHC_SYMBOL_STRUCT || symbol->kind == SHC_SYMBOL_ENUM ||
                        symbol->kind == SHC_SYMBOL_BLOCK || symbol->kind == SHC_SYMBOL_NAMESPACE;
        if (!symbol->is_local && (*symbol->name || is_scope) &&
            file_named(server, analysis, symbol->extent.file) == request->file)
            vector_push(server->arena, &entries, (OutlineEntry){symbol, i});
    }
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(OutlineEntry), compare_entries);

    json_t *top = json_array();
    Map children = {0};
    vector_each (i, &entries) {
        symbol = entries.items[i].symbol;
        json_t *json = server->takes_symbol_trees ? tree_json(request, analysis, symbol) : flat_json(request, symbol);
        json_t *siblings = map_get(&children, map_key(symbol->parent)).pointer;
        json_array_append_new(siblings ? siblings : top, json);
        map_slot(server->arena, &children, map_key(symbol))->pointer = json_object_get(json, "children");
    }
    return top;
}

/* Semantic tokens. */

typedef struct Painter {
    const Request *request;
    json_t *data;
    EditorPosition previous;
    uint32_t end; /* of the latest token; tokens may not overlap */
} Painter;

static void paint(Painter *painter, uint32_t start, uint32_t end, TokenType type, uint32_t modifiers)
{
    File *file = painter->request->file;
    if (start < painter->end || start >= end || end > file->length)
        return;
    EditorPosition position = position_at(painter->request->server, file, start);
    uint32_t lines = position.line - painter->previous.line;
    uint32_t numbers[] = {lines, position.character - (lines ? 0 : painter->previous.character),
                          utf16_length(file->text + start, end - start), type, modifiers};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        json_array_append_new(painter->data, json_integer(numbers[i]));
    painter->previous = position;
    painter->end = end;
}

/* Each line of the document's inactive regions that start before `limit` is a comment, which editors dim. */
static void dim_regions(Painter *painter, Analysis *analysis, size_t *next, uint32_t limit)
{
    const Request *request = painter->request;
    const shc_range *region;
    for (; (region = shc_result_inactive_region(analysis->result, *next)); ++*next) {
        if (file_named(request->server, analysis, region->file) != request->file)
            continue;
        if (region->start > limit)
            return;
        for (uint32_t start = region->start, end; start < MIN(region->end, request->file->length); start = end + 1) {
            end = start + (uint32_t)strcspn(request->file->text + start, "\r\n");
            paint(painter, start, end, TOKEN_COMMENT, 0);
        }
    }
}

json_t *on_semantic_tokens(Request *request)
{
    Analysis *analysis = analyse(request, SHC_QUERY_INDEX);
    Painter painter = {request, json_array()};
    size_t next_region = 0;
    const shc_occurrence *occurrence;
    for (size_t i = 0; (occurrence = shc_result_occurrence(analysis->result, i)); i++) {
        if (occurrence->is_pasted || file_named(request->server, analysis, occurrence->range.file) != request->file)
            continue;
        const shc_symbol *symbol = occurrence->symbol;
        bool is_constant = symbol->kind == SHC_SYMBOL_CONSTANT || symbol->kind == SHC_SYMBOL_ENUMERATOR;
        uint32_t modifiers = (occurrence->is_declaration ? MODIFIER_DECLARATION : 0) |
                             (is_constant ? MODIFIER_READONLY : 0) |
                             (symbol->is_builtin ? MODIFIER_DEFAULT_LIBRARY : 0);
        dim_regions(&painter, analysis, &next_region, occurrence->range.start);
        paint(&painter, occurrence->range.start, occurrence->range.end, kinds[symbol->kind].token, modifiers);
    }
    dim_regions(&painter, analysis, &next_region, UINT32_MAX);
    return json_pack("{so}", "data", painter.data);
}
