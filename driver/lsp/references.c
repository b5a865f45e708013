/* Finds a symbol's references in every shader of the project that could have one, and renames it. */
#include <stdlib.h>

#include "driver/lsp/project.h"

/* How many shaders a header is read through, while some of its uses of the name are left out by #if. */
enum { MOST_READINGS = 8 };

typedef struct Reference {
    File *file;
    uint32_t start;
    uint32_t end;
    bool is_declaration;
} Reference;

typedef struct Search {
    Request *request;
    Server *server;
    const char *name;
    VECTOR(Reference) found;
    Map known;            /* a byte of a File's text to whether the reference there is a declaration, plus one */
    const char *obstacle; /* to renaming, or NULL */
    uint32_t own_count;   /* of the references in the document's own analysis */
    uint32_t own_errors;
} Search;

static void note_obstacle(Search *search, File *file, uint32_t offset, const char *what)
{
    Server *server = search->server;
    if (!search->obstacle)
        search->obstacle = arena_format(server->arena, "at %s:%u, %s", path_base_name(file->path),
                                        position_at(server, file, offset).line + 1, what);
}

static bool is_same_place(const shc_occurrence *one, const shc_occurrence *other)
{
    return other && one->range.start == other->range.start && one->range.file == other->range.file && !other->is_pasted;
}

static void add_references(Search *search, Analysis *analysis, const shc_symbol *symbol)
{
    Server *server = search->server;
    const shc_occurrence *occurrence;
    for (size_t i = 0; (occurrence = shc_result_occurrence(analysis->result, i)); i++) {
        File *file =
            is_same_symbol(occurrence->symbol, symbol) ? file_named(server, analysis, occurrence->range.file) : NULL;
        if (!file || occurrence->range.end > file->length)
            continue;
        Reference reference = {file, occurrence->range.start, occurrence->range.end, occurrence->is_declaration};
        if (occurrence->is_pasted)
            note_obstacle(search, file, reference.start, "a macro makes the name with ##");
        else if (is_same_place(occurrence, shc_result_occurrence(analysis->result, i + 1)) ||
                 (i && is_same_place(occurrence, shc_result_occurrence(analysis->result, i - 1))))
            note_obstacle(search, file, reference.start, "a macro or a template uses the name for something else too");
        uint64_t *known = &map_slot(server->arena, &search->known, map_key(file->text + reference.start))->number;
        if (!*known)
            vector_push(server->arena, &search->found, reference);
        *known = MAX(*known, 1U + reference.is_declaration);
    }
}

/* In another shader, the symbol is the one that shares a declaration. */
static const shc_symbol *counterpart(Search *search, Analysis *analysis)
{
    const shc_occurrence *occurrence;
    for (size_t i = 0; (occurrence = shc_result_occurrence(analysis->result, i)); i++) {
        if (!occurrence->is_declaration || strcmp(occurrence->symbol->name, search->name) != 0)
            continue;
        const File *file = file_named(search->server, analysis, occurrence->range.file);
        if (file && occurrence->range.start < file->length &&
            map_get(&search->known, map_key(file->text + occurrence->range.start)).number > 1)
            return occurrence->symbol;
    }
    return NULL;
}

static bool hides_name(Search *search, Analysis *analysis, const File *file)
{
    const shc_range *region;
    for (size_t i = 0; (region = shc_result_inactive_region(analysis->result, i)); i++)
        if (file_named(search->server, analysis, region->file) == file && region->start < file->length &&
            file_find_word(file, search->name, region->start) < region->end)
            return true;
    return false;
}

static void count_readings(Search *search, Project *project, Analysis *analysis)
{
    const char *name;
    for (size_t i = 0; (name = shc_result_dependency(analysis->result, i)); i++) {
        const File *file = file_named(search->server, analysis, name);
        ProjectFile *member = file ? project_member(project, file->path) : NULL;
        if (member && member->readings < MOST_READINGS)
            member->readings = i && hides_name(search, analysis, file) ? member->readings + 1 : MOST_READINGS;
    }
}

static bool may_add_references(Project *project, ProjectFile *shader)
{
    ProjectFiles reached = project_reached_from(project, shader);
    vector_each (i, &reached)
        if (reached.items[i]->readings < MOST_READINGS)
            return true;
    return false;
}

/* Only a shader that reaches a file with the name in it, which no earlier one has shown whole, is analysed. */
static void search_project(Search *search, Analysis *own, const File *declaring)
{
    Project *project = project_around(search->server, declaring);
    vector_each (i, &project->members) {
        ProjectFile *member = project->members.items[i];
        member->readings = member->file && file_has_word(member->file, search->name) ? 0 : MOST_READINGS;
    }
    count_readings(search, project, own);
    /* A header sees what its includers have declared before it, so the document's own shaders count too. */
    const File *starts[] = {declaring, search->request->file};
    for (size_t start = 0; start < COUNT_OF(starts) - (declaring == search->request->file); start++) {
        ProjectFiles shaders = project_shaders_reaching(project, starts[start]);
        vector_each (i, &shaders) {
            if (!may_add_references(project, shaders.items[i]))
                continue;
            Analysis *analysis = analyse_shader(search->server, shaders.items[i]->file, (shc_query){SHC_QUERY_INDEX});
            const shc_symbol *symbol = counterpart(search, analysis);
            if (symbol) {
                add_references(search, analysis, symbol);
                count_readings(search, project, analysis);
            }
            analysis_end(analysis);
        }
    }
}

static int compare_references(const void *left, const void *right)
{
    const Reference *one = left;
    const Reference *other = right;
    if (one->file != other->file)
        return strcmp(one->file->path, other->file->path);
    return one->start < other->start ? -1 : one->start > other->start;
}

static uint32_t error_count(const Analysis *analysis)
{
    uint32_t count = 0;
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(analysis->result, i)); i++)
        count += diagnostic->severity == SHC_ERROR;
    return count;
}

static Search search_for(Request *request, Analysis *analysis, const shc_symbol *symbol)
{
    Search search = {request, request->server, symbol->name};
    add_references(&search, analysis, symbol);
    search.own_count = search.found.count;
    search.own_errors = error_count(analysis);
    const File *declaring = file_named(request->server, analysis, symbol->name_range.file);
    if (declaring && !symbol->is_local && symbol->kind != SHC_SYMBOL_FILE)
        search_project(&search, analysis, declaring);
    if (search.found.count)
        qsort(search.found.items, search.found.count, sizeof(Reference), compare_references);
    return search;
}

json_t *on_references(Request *request)
{
    request->needs_every_body = true;
    Analysis *analysis = analyse(request, SHC_QUERY_INDEX);
    const shc_occurrence *chosen = occurrence_at(request, analysis);
    json_t *locations = json_array();
    if (!chosen)
        return locations;
    bool omits_declarations =
        json_is_false(json_object_get(json_object_get(request->parameters, "context"), "includeDeclaration"));
    Search search = search_for(request, analysis, chosen->symbol);
    vector_each (i, &search.found) {
        const Reference *reference = &search.found.items[i];
        if (!reference->is_declaration || !omits_declarations)
            json_array_append_new(locations,
                                  location_json(request->server, reference->file, reference->start, reference->end));
    }
    return locations;
}

/* Renaming. */

static const shc_occurrence *renamable_at(Request *request, Analysis *analysis)
{
    const shc_occurrence *chosen = occurrence_at(request, analysis);
    if (!chosen)
        server_refuse(request->server, ERROR_REQUEST_FAILED, "there is no symbol here to rename");
    else if (chosen->symbol->is_builtin || chosen->symbol->kind == SHC_SYMBOL_FILE)
        server_refuse(request->server, ERROR_REQUEST_FAILED, "'%s' is not declared in the shader",
                      chosen->symbol->name);
    return request->server->error ? NULL : chosen;
}

json_t *on_prepare_rename(Request *request)
{
    const shc_occurrence *chosen = renamable_at(request, analyse(request, SHC_QUERY_INDEX));
    return chosen ? range_json(request->server, request->file, chosen->range.start, chosen->range.end) : NULL;
}

static bool is_identifier(const char *name)
{
    bool is_valid = *name && (*name < '0' || *name > '9');
    for (; *name; name++)
        is_valid &= is_word_character(*name);
    return is_valid;
}

/* Gives the files their new text, for this message only. Moves the request's cursor to the same reference in it. */
static void rename_in_memory(Search *search, const char *name)
{
    uint32_t cursor = search->request->offset;
    for (uint32_t i = 0; i < search->found.count;) {
        File *file = search->found.items[i].file;
        Text text = {.arena = search->server->arena};
        uint32_t copied = 0;
        for (; i < search->found.count && search->found.items[i].file == file; i++) {
            const Reference *reference = &search->found.items[i];
            text_append_bytes(&text, file->text + copied, reference->start - copied);
            if (file == search->request->file && reference->start == cursor)
                search->request->offset = text.length;
            text_append(&text, name);
            copied = reference->end;
        }
        text_append_bytes(&text, file->text + copied, file->length - copied);
        *file = (File){file->next, file->path, text_string(&text), text.length, file->document, .is_replaced = true};
    }
    search->server->has_replaced_files = true;
}

/* The compiler judges the new name: a keyword or a clash gives an error, and shadowing changes the references. */
static const char *why_name_fails(Search *search, const char *name)
{
    rename_in_memory(search, name);
    Analysis *analysis = analyse(search->request, SHC_QUERY_INDEX);
    if (error_count(analysis) > search->own_errors)
        return "the shader would no longer compile";
    const shc_occurrence *chosen = occurrence_at(search->request, analysis);
    Search after = {search->request, search->server, name};
    if (chosen)
        add_references(&after, analysis, chosen->symbol);
    return after.found.count == search->own_count ? NULL : "the name would hide another, or be hidden by one";
}

json_t *on_rename(Request *request)
{
    Server *server = request->server;
    const char *name = json_string_value(json_object_get(request->parameters, "newName"));
    if (!name || !is_identifier(name))
        return server_refuse(server, ERROR_INVALID_PARAMETERS, "the new name must be an identifier");
    request->needs_every_body = true;
    Analysis *analysis = analyse(request, SHC_QUERY_INDEX);
    const shc_occurrence *chosen = renamable_at(request, analysis);
    if (!chosen)
        return NULL;
    request->offset = chosen->range.start;
    Search search = search_for(request, analysis, chosen->symbol);
    json_t *changes = json_object();
    vector_each (i, &search.found) {
        const Reference *reference = &search.found.items[i];
        const char *uri = uri_of(server, reference->file);
        if (!json_object_get(changes, uri))
            json_object_set_new(changes, uri, json_array());
        json_array_append_new(json_object_get(changes, uri),
                              json_pack("{so ss}", "range",
                                        range_json(server, reference->file, reference->start, reference->end),
                                        "newText", name));
    }
    const char *obstacle = search.obstacle ? search.obstacle : why_name_fails(&search, name);
    if (obstacle)
        return server_refuse(server, ERROR_REQUEST_FAILED, "'%s' cannot be renamed to '%s': %s", search.name, name,
                             obstacle);
    return json_pack("{so}", "changes", changes);
}
