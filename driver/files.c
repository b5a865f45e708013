#include "driver/files.h"

#include <errno.h>
#include <stdlib.h>

#include "support/file.h"

/* The path without its "." and "folder/.." steps, so that two spellings of it are one file for #pragma once. */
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

static MapValue *file_slot(Includes *includes, const char *name)
{
    Context *context = includes->context;
    return map_slot(&context->arena, &includes->files, map_key(normalized(context, name)));
}

static SourceFile *add_file(Includes *includes, const char *name, const char *text, size_t length)
{
    SourceFile *file = source_add_file(includes->context, name, text, length);
    vector_push(&includes->context->arena, includes->read, file->name);
    return file;
}

static SourceFile *ask_callback(Includes *includes, const shc_include *include)
{
    const shc_options *options = includes->options;
    shc_source found = {.name = include->name};
    if (!options->includer || !options->includer(options->includer_user, include, &found))
        return NULL;
    MapValue *slot = file_slot(includes, found.name);
    if (!slot->pointer)
        slot->pointer = add_file(includes, found.name, found.text, found.length);
    return slot->pointer;
}

static SourceFile *open_in(Includes *includes, const char *folder, size_t folder_length, const char *name)
{
    Context *context = includes->context;
    char *path = arena_format(&context->arena, "%.*s%s%s", (int)folder_length, folder, folder_length ? "/" : "", name);
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    MapValue *slot = file_slot(includes, path);
    if (slot->pointer)
        return slot->pointer;
    const shc_options *options = includes->options;
    const char *full_path = path_from(&context->arena, options->directory, path);
    shc_source found = {0};
    if (options->file_reader && options->file_reader(options->file_reader_user, full_path, &found))
        return slot->pointer = add_file(includes, path, found.text, found.length);
    vector_push(&context->arena, includes->missing, path);
    if (!options->includes_files)
        return NULL;
    size_t length;
    includes->held = file_read(full_path, &length);
    if (!includes->held && errno == ENOMEM)
        context_unwind(context, UNWOUND_OUT_OF_MEMORY);
    if (includes->held)
        slot->pointer = add_file(includes, path, includes->held, length);
    free(includes->held);
    includes->held = NULL;
    return slot->pointer;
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

/* A quoted name is sought beside each includer, innermost first, and then like a bracketed one in the -I folders. */
static SourceFile *search_files(Includes *includes, const char *name, bool is_system, const SourceFile *from)
{
    const shc_options *options = includes->options;
    if (path_is_absolute(name))
        return open_in(includes, "", 0, name);
    SourceFile *file = NULL;
    for (uint32_t depth = 0; !is_system && from && !file && depth < LIMIT_INCLUDE_DEPTH; depth++) {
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
