#include "driver/lsp/database.h"

#include <stdlib.h>

static WordList words_of(Arena *arena, const json_t *entry)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    const char *command = json_string_value(json_object_get(entry, "command"));
    WordList words = {0};
    if (!arguments && command)
        words_split(arena, &words, command, QUOTING_POSIX);
    for (size_t i = 0; i < json_array_size(arguments); i++)
        if (json_is_string(json_array_get(arguments, i)))
            vector_push(arena, &words, json_string_value(json_array_get(arguments, i)));
    return words;
}

/* The plain name of the compiler that the word runs, such as "dxc" for /opt/bin/dxc-3.7; or NULL. */
static const char *compiler_named(const char *word)
{
    static const char *const compilers[] = {"shc", "glslangValidator", "glslang", "glslc", "dxc"};
    const char *base = path_base_name(word);
    for (size_t i = 0; i < COUNT_OF(compilers) && word[0] != '-'; i++) {
        size_t length = strlen(compilers[i]);
        if (strncmp(base, compilers[i], length) != 0)
            continue;
        const char *rest = base + length + strspn(base + length, "-.0123456789");
        if (!*rest || text_equal_ignoring_case(rest, "exe"))
            return compilers[i];
    }
    return NULL;
}

static bool ends_command(const char *word)
{
    return strcmp(word, "&&") == 0 || strcmp(word, "||") == 0 || strcmp(word, ";") == 0 || strcmp(word, "|") == 0 ||
           word[0] == '>';
}

static const char *keep(Database *database, const char *string)
{
    return arena_string(&database->memory.arena, string, strlen(string));
}

/* What comes before the compiler, such as `cmake -E env`, is dropped. A command with no shader compiler is a C++
 * file's. */
static void add_entry(Server *server, Database *database, const json_t *item)
{
    const char *file = json_string_value(json_object_get(item, "file"));
    const char *directory = json_string_value(json_object_get(item, "directory"));
    WordList words = words_of(server->arena, item);
    uint32_t first = 0;
    while (first < words.count && !compiler_named(words.items[first]))
        first++;
    if (!file || first == words.count)
        return;
    Arena *arena = &database->memory.arena;
    directory = path_canonical(server, path_parent(server, database->path), directory ? directory : ".");
    DatabaseEntry entry = {keep(database, path_canonical(server, directory, file)), keep(database, directory)};
    vector_push(arena, &entry.words, compiler_named(words.items[first]));
    for (uint32_t i = first + 1; i < words.count && !ends_command(words.items[i]); i++) {
        const char *word = keep(database, words.items[i]);
        vector_push(arena, &entry.words, word);
    }
    vector_push(arena, &database->entries, entry);
}

static void load(Server *server, Database *database)
{
    context_release(&database->memory);
    context_start(&database->memory, server->context.unwind);
    memset(&database->entries, 0, sizeof database->entries);
    database->problem = "it cannot be read, or is too large";
    const File *file = file_at(server, path_canonical(server, NULL, database->path));
    if (!file)
        return;
    size_t mark = strncmp(file->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t fault;
    const json_t *list = json_loadb(file->text + mark, file->length - mark, 0, &fault);
    for (size_t i = 0; i < json_array_size(list); i++)
        add_entry(server, database, json_array_get(list, i));
    if (!list)
        database->problem = arena_format(&database->memory.arena, "line %d: %s", fault.line, fault.text);
    else
        database->problem = json_is_array(list) ? NULL : "it is not an array of commands";
}

static bool is_unchanged(const struct stat *then, const struct stat *now)
{
#ifdef __APPLE__
    bool has_same_time = memcmp(&then->st_mtimespec, &now->st_mtimespec, sizeof now->st_mtimespec) == 0;
#else
    bool has_same_time = then->st_mtim.tv_sec == now->st_mtim.tv_sec && then->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
#endif
    return has_same_time && then->st_size == now->st_size && then->st_ino == now->st_ino;
}

static Database *database_at(Server *server, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    Database *database = server->databases;
    while (database && strcmp(database->path, path) != 0)
        database = database->next;
    if (!database) {
        Database draft = {.next = server->databases};
        replace_string(server, &draft.path, path);
        if (!(database = malloc(sizeof draft)))
            context_unwind(&server->context, UNWOUND_OUT_OF_MEMORY);
        *database = draft;
        server->databases = database;
    }
    if (!is_unchanged(&database->status, &status)) {
        database->status = status;
        load(server, database);
    }
    return database;
}

Databases databases_above(Server *server, const char *path)
{
    static const char *const names[] = {"compile_commands.json", "build/compile_commands.json"};
    Databases databases = {0};
    while ((path = path_parent(server, path))) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const Database *database = database_at(server, path_join(server, path, names[i]));
            if (database)
                vector_push(server->arena, &databases, database);
        }
    }
    return databases;
}

const DatabaseEntry *database_find(const Databases *databases, const char *path)
{
    vector_each (i, databases)
        vector_each (j, &databases->items[i]->entries)
            if (strcmp(databases->items[i]->entries.items[j].path, path) == 0)
                return &databases->items[i]->entries.items[j];
    return NULL;
}

void databases_free(Server *server)
{
    for (Database *database; (database = server->databases);) {
        server->databases = database->next;
        context_release(&database->memory);
        free(database->path);
        free(database);
    }
}
