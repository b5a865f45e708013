/* URIs, paths, and the text of files, with the open documents standing in for what is on the disk. */
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#include "driver/lsp/server.h"

static int hex_value(char digit)
{
    static const char digits[] = "0123456789abcdef";
    const char *found = digit > ' ' ? strchr(digits, digit | ' ') : NULL;
    return found ? (int)(found - digits) : -1;
}

const char *path_of_uri(Server *server, const char *uri)
{
    if (strncasecmp(uri, "file:/", strlen("file:/")) != 0)
        return NULL;
    uri += strlen("file:");
    if (uri[1] == '/') /* the authority */
        uri += 2 + strcspn(uri + 2, "/");
    Text path = {.arena = server->arena};
    while (*uri) {
        bool is_escape = uri[0] == '%' && hex_value(uri[1]) >= 0 && hex_value(uri[2]) >= 0;
        text_append_char(&path, (char)(is_escape ? hex_value(uri[1]) * 16 + hex_value(uri[2]) : *uri));
        uri += is_escape ? 3 : 1;
    }
    return path.length ? text_string(&path) : NULL;
}

bool is_word_character(char character)
{
    char lower = (char)(character | ' ');
    return character == '_' || (character >= '0' && character <= '9') || (lower >= 'a' && lower <= 'z');
}

const char *uri_of(Server *server, const File *file)
{
    if (file->document)
        return file->document->uri;
    Text uri = {.arena = server->arena};
    text_append(&uri, "file://");
    for (const char *at = file->path; *at; at++) {
        if (is_word_character(*at) || strchr("/-.~", *at))
            text_append_char(&uri, *at);
        else
            text_format(&uri, "%%%02X", (unsigned char)*at);
    }
    return text_string(&uri);
}

const char *path_parent(Server *server, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash || !path[1])
        return NULL;
    return arena_string(server->arena, path, MAX((size_t)(slash - path), 1));
}

const char *path_join(Server *server, const char *folder, const char *name)
{
    return arena_format(server->arena, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name);
}

static const char *resolved(Server *server, const char *path)
{
    char buffer[PATH_MAX];
    return realpath(path, buffer) ? arena_string(server->arena, buffer, strlen(buffer)) : NULL;
}

const char *path_canonical(Server *server, const char *directory, const char *path)
{
    path = path_from(server->arena, directory, path);
    const char *whole = resolved(server, path);
    if (whole)
        return whole;
    const char *folder = path_parent(server, path);
    folder = folder ? resolved(server, folder) : NULL;
    return folder ? path_join(server, folder, strrchr(path, '/') + 1) : path;
}

/* Only a regular file: reading a pipe could wait for ever. */
static bool read_from_disk(Server *server, File *file)
{
    struct stat status;
    if (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > (off_t)LIMIT_SOURCE_MIB << 20)
        return false;
    char *text = arena_allocate(server->arena, (size_t)status.st_size + 1);
    FILE *stream = fopen(file->path, "rb");
    if (!stream)
        return false;
    file->length = (uint32_t)fread(text, 1, (size_t)status.st_size, stream);
    file->text = text;
    fclose(stream);
    return true;
}

File *file_at(Server *server, const char *canonical_path)
{
    uint64_t hash = hash_bytes(canonical_path, strlen(canonical_path));
    list_each (File, known, map_get(&server->files, hash).pointer)
        if (strcmp(known->path, canonical_path) == 0)
            return known;
    File *file = arena_new(server->arena, File);
    file->path = arena_string(server->arena, canonical_path, strlen(canonical_path));
    for (const Document *document = server->documents; document && !file->document; document = document->next)
        if (strcmp(document->path, canonical_path) == 0)
            *file =
                (File){.path = file->path, .text = document->text, .length = document->length, .document = document};
    if (!file->document && !read_from_disk(server, file))
        return NULL;
    MapValue *slot = map_slot(server->arena, &server->files, hash);
    file->next = slot->pointer;
    return slot->pointer = file;
}

File *file_named(Server *server, Analysis *analysis, const char *name)
{
    if (!name)
        return NULL;
    MapValue *slot = map_slot(server->arena, &analysis->files, map_key(name));
    if (!slot->pointer)
        slot->pointer = file_at(server, path_canonical(server, analysis->directory, name));
    return slot->pointer;
}

uint32_t file_find_word(const File *file, const char *word, uint32_t from)
{
    size_t length = strlen(word);
    assert(length && from <= file->length);
    for (const char *at = file->text + from; (at = strstr(at, word)); at++)
        if ((at == file->text || !is_word_character(at[-1])) && !is_word_character(at[length]))
            return (uint32_t)(at - file->text);
    return file->length;
}

bool file_has_word(const File *file, const char *word)
{
    return file_find_word(file, word, 0) < file->length;
}
