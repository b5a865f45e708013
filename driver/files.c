#include "driver/files.h"

#include <errno.h>
#include <stdlib.h>

/* The path without its "." and "folder/.." steps, which names the same file unless a folder is a link. */
static const Name *normalized(Context *context, const char *path)
{
    Text text = {.arena = &context->arena};
    uint32_t fixed = 0; /* the length of a leading run of "/" and "../" */
    while (*path) {
        size_t length = strcspn(path, "/");
        bool is_up = length == 2 && strncmp(path, "..", 2) == 0;
        if (is_up && text.length > fixed) {
            for (text.length--; text.length > fixed && text.bytes[text.length - 1] != '/';)
                text.length--;
        } else if (length > 1 || (length == 1 && *path != '.') || (length == 0 && text.length == 0)) {
            text_append_bytes(&text, path, length);
            text_append_char(&text, '/');
            fixed = is_up || length == 0 ? text.length : fixed;
        }
        path += length + (path[length] == '/');
    }
    return name_of(context, text_string(&text));
}

static MapValue *identity_slot(Includes *includes, const Name *identity)
{
    return map_slot(&includes->context->arena, &includes->identities, map_key(identity));
}

static SourceFile *depend_on(Includes *includes, SourceFile *file)
{
    vector_push(&includes->context->arena, includes->read, file->name);
    return file;
}

/* A callback's sources are told apart by their names. */
static SourceFile *take_from_callback(Includes *includes, const char *name, const shc_source *found)
{
    MapValue *slot = identity_slot(includes, normalized(includes->context, name));
    if (!slot->pointer)
        slot->pointer = depend_on(includes, source_add_file(includes->context, name, found->text, found->length));
    return slot->pointer;
}

static SourceFile *ask_callback(Includes *includes, const shc_include *include)
{
    const shc_options *options = includes->options;
    shc_source found = {.name = include->name};
    if (!options->includer || !options->includer(options->includer_user, include, &found))
        return NULL;
    return take_from_callback(includes, found.name, &found);
}

/* For what has no size to go by, such as a pipe or a file that is being written. */
static SourceFile *read_to_end(Includes *includes, const char *path, const char *full_path)
{
    size_t length;
    includes->held = file_read(full_path, &length);
    if (!includes->held && errno == ENOMEM)
        context_unwind(includes->context, UNWOUND_OUT_OF_MEMORY);
    SourceFile *file = includes->held ? source_add_file(includes->context, path, includes->held, length) : NULL;
    free(includes->held);
    includes->held = NULL;
    return file;
}

static SourceFile *read_by_size(Includes *includes, const char *path, const char *full_path, const FileStatus *status)
{
    Context *context = includes->context;
    size_t size = (size_t)status->size;
    if (!includes->cache) {
        char *text = arena_allocate(&context->arena, size + 1);
        return file_read_exactly(full_path, text, size) ? source_adopt_file(context, path, text, size) : NULL;
    }
    vector_reserve(&context->arena, includes->cached, 1); /* so that nothing unwinds before the file has an owner */
    CachedFile *cached = file_cache_read(includes->cache, full_path, status);
    if (!cached)
        return NULL;
    vector_push(&context->arena, includes->cached, cached);
    SourceFile *file = source_adopt_file(context, path, cached->text, size);
    file->scanned = file_cache_tokens(includes->cache, cached);
    return file;
}

/* A file that another path has led to is the same source if the two differ only in spelling. Otherwise it is an alias
   of that source: one file for #pragma once, but with its own folder to include from. */
static SourceFile *reach_again(Includes *includes, SourceFile *first, const char *path)
{
    Context *context = includes->context;
    if (normalized(context, path) == normalized(context, first->name))
        return first;
    SourceFile *file = depend_on(includes, source_adopt_file(context, path, first->text, first->length));
    file->alias = first;
    file->scanned = first->scanned;
    return file;
}

static SourceFile *read_from_disk(Includes *includes, const char *path, const char *full_path)
{
    FileStatus status;
    if (!file_status(full_path, &status))
        return NULL;
    MapValue *first =
        identity_slot(includes, name_intern(includes->context, (const char *)status.identity, sizeof status.identity));
    if (first->pointer)
        return reach_again(includes, first->pointer, path);
    bool has_size = status.is_regular && status.size <= (uint64_t)LIMIT_SOURCE_MIB << 20;
    SourceFile *file = has_size ? read_by_size(includes, path, full_path, &status) : NULL;
    if (!file)
        file = read_to_end(includes, path, full_path);
    return first->pointer = file ? depend_on(includes, file) : NULL;
}

static SourceFile *open_path(Includes *includes, const char *path)
{
    const shc_options *options = includes->options;
    const char *full_path = path_from(&includes->context->arena, options->directory, path);
    shc_source found = {0};
    if (options->file_reader && options->file_reader(options->file_reader_user, full_path, &found))
        return take_from_callback(includes, path, &found);
    return options->includes_files ? read_from_disk(includes, path, full_path) : NULL;
}

static const Name *joined(Context *context, const char *folder, size_t folder_length, const char *name)
{
    Text path = {.arena = &context->scratch};
    text_append_bytes(&path, folder, folder_length);
    text_append(&path, folder_length ? "/" : "");
    text_append(&path, name);
    for (uint32_t at = 0; at < path.length; at++)
        if (path.bytes[at] == '\\')
            path.bytes[at] = '/';
    return name_of(context, text_string(&path));
}

/* Each path is tried once in a compile. */
static SourceFile *open_in(Includes *includes, const char *folder, size_t folder_length, const char *name)
{
    Context *context = includes->context;
    const Name *path = joined(context, folder, folder_length, name);
    MapValue *slot = map_slot(&context->arena, &includes->paths, map_key(path));
    if (!slot->pointer) {
        SourceFile *file = open_path(includes, path->text);
        slot->constant = file ? (const void *)file : path;
    }
    if (slot->constant != path)
        return slot->pointer;
    vector_push(&context->arena, includes->missing, path->text);
    return NULL;
}

static SourceFile *open_beside(Includes *includes, const SourceFile *file, const char *name)
{
    size_t length = strlen(file->name);
    while (length && !strchr("/\\", file->name[length - 1]))
        length--;
    if (length)
        return open_in(includes, file->name, MAX(length - 1, 1), name);
    return open_in(includes, ".", includes->options->syntax == SHC_SYNTAX_GLSLC ? 0 : 1, name);
}

/* A quoted name is sought beside each includer, innermost first, and then like a bracketed one in the -I folders.
   glslc looks beside only the innermost. */
static SourceFile *search_files(Includes *includes, const char *name, bool is_system, const SourceFile *from)
{
    const shc_options *options = includes->options;
    if (path_is_absolute(name))
        return open_in(includes, "", 0, name);
    SourceFile *file = NULL;
    uint32_t includer_count = options->syntax == SHC_SYNTAX_GLSLC ? 1 : LIMIT_INCLUDE_DEPTH;
    for (uint32_t depth = 0; !is_system && from && !file && depth < includer_count; depth++) {
        file = open_beside(includes, from, name);
        from = map_get(&includes->parents, map_key(from)).constant;
    }
    for (uint32_t i = 0; !file && i < options->include_folders.count; i++)
        file = open_in(includes, options->include_folders.items[i], strlen(options->include_folders.items[i]), name);
    return file;
}

static SourceFile *find_include(void *state, const char *name, bool is_system, const SourceFile *from, uint32_t depth)
{
    Includes *includes = state;
    Arena *arena = &includes->context->arena;
    const char *reason = NULL;
    SourceFile *file = ask_callback(includes, &(shc_include){name, from->name, is_system, depth, &reason});
    includes->reason = !file && reason ? arena_string(arena, reason, strlen(reason)) : NULL;
    uint32_t earlier_missing = includes->missing->count;
    if (!file && (includes->options->includes_files || includes->options->file_reader))
        file = search_files(includes, name, is_system, from);
    else if (!file)
        vector_push(arena, includes->missing, arena_string(arena, name, strlen(name)));
    if (file)
        includes->missing->count = earlier_missing;
    if (file && file != from)
        map_slot(arena, &includes->parents, map_key(file))->constant = from;
    return file;
}

Includer includes_includer(Includes *includes)
{
    return (Includer){find_include, includes, &includes->reason};
}
