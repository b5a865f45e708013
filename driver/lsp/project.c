#include "driver/lsp/project.h"

#include <dirent.h>
#include <stdlib.h>

#include "driver/lsp/build.h"
#include "driver/lsp/database.h"
#include "driver/lsp/guess.h"

enum { MOST_FOLDER_ENTRIES = 100000 };

static ProjectFile *first_named(const Project *project, const char *base, size_t length)
{
    return map_get(&project->by_name, hash_bytes(base, length)).pointer;
}

ProjectFile *project_member(const Project *project, const char *canonical_path)
{
    const char *base = path_base_name(canonical_path);
    ProjectFile *member = first_named(project, base, strlen(base));
    while (member && strcmp(member->path, canonical_path) != 0)
        member = member->namesake;
    return member;
}

static ProjectFile *add_member(Project *project, const char *path)
{
    Arena *arena = project->server->arena;
    ProjectFile *member = project_member(project, path);
    if (member)
        return member;
    const char *base = path_base_name(path);
    member = arena_new(arena, ProjectFile);
    MapValue *slot = map_slot(arena, &project->by_name, hash_bytes(base, strlen(base)));
    *member = (ProjectFile){.namesake = slot->pointer, .path = path, .is_shader = guess_name_kind(path) == NAME_SHADER};
    slot->pointer = member;
    vector_push(arena, &project->members, member);
    return member;
}

static int is_shown(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

WordList folder_entries(Server *server, const char *folder)
{
    WordList names = {0};
    struct dirent **entries;
    int count = scandir(folder, &entries, is_shown, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = arena_format(server->arena, "%s", entries[i]->d_name);
        vector_push(server->arena, &names, name);
        free(entries[i]);
    }
    if (count >= 0)
        free((void *)entries);
    return names;
}

/* Breadth first, so that the limit cuts off what lies deepest. Links are not followed, so each path is canonical. */
static void add_tree(Project *project, const char *root)
{
    Server *server = project->server;
    WordList folders = {0};
    vector_push(server->arena, &folders, root);
    for (uint32_t next = 0, seen = 0; next < folders.count && seen < MOST_FOLDER_ENTRIES; next++) {
        WordList names = folder_entries(server, folders.items[next]);
        seen += names.count;
        vector_each (i, &names) {
            const char *path = path_join(server, folders.items[next], names.items[i]);
            struct stat status;
            if (lstat(path, &status) != 0)
                continue;
            if (S_ISDIR(status.st_mode))
                vector_push(server->arena, &folders, path);
            else if (S_ISREG(status.st_mode) && guess_name_kind(path) != NAME_OTHER)
                add_member(project, path);
        }
    }
}

static const char *root_of(Server *server, const File *file)
{
    for (const char *root = server->roots; root && *root; root += strlen(root) + 1)
        if (strncmp(file->path, root, strlen(root)) == 0 && file->path[strlen(root)] == '/')
            return root;
    const char *flags = flags_file_above(server, file->path);
    const char *folder = path_parent(server, flags ? flags : file->path);
    return folder ? folder : "/";
}

static void add_include(Project *project, ProjectFile *includer, const char *name, ProjectFiles *unread)
{
    Arena *arena = project->server->arena;
    const char *end = name + strcspn(name, "\">\r\n");
    const char *base = end;
    while (base > name && base[-1] != '/' && base[-1] != '\\')
        base--;
    for (ProjectFile *header = first_named(project, base, (size_t)(end - base)); header; header = header->namesake) {
        if (!header->includers.count && !header->is_shader)
            vector_push(arena, unread, header);
        vector_push(arena, &includer->includes, header);
        vector_push(arena, &header->includers, includer);
    }
}

/* Reads only what a shader reaches, and so not an engine's C++ headers. */
static void link_members(Project *project)
{
    ProjectFiles unread = {0};
    vector_each (i, &project->members)
        if (project->members.items[i]->is_shader)
            vector_push(project->server->arena, &unread, project->members.items[i]);
    vector_each (next, &unread) {
        ProjectFile *member = unread.items[next];
        const File *file = member->file = file_at(project->server, member->path);
        for (uint32_t at = 0; file && (at = file_find_word(file, "include", at)) < file->length; at++) {
            const char *opening = file->text + at + strlen("include");
            opening += strspn(opening, " \t");
            if (*opening == '"' || *opening == '<')
                add_include(project, member, opening + 1, &unread);
        }
    }
}

Project *project_around(Server *server, const File *file)
{
    Project *project = arena_new(server->arena, Project);
    project->server = server;
    list_each (const Document, document, server->documents)
        add_member(project, document->path)->is_shader |= guess_name_kind(document->path) != NAME_HEADER;
    add_member(project, file->path);
    if (!file->document || file->document->is_file) {
        Databases databases = databases_above(server, file->path);
        vector_each (i, &databases) {
            vector_each (j, &databases.items[i]->entries) {
                ProjectFile *member =
                    add_member(project, arena_format(server->arena, "%s", databases.items[i]->entries.items[j].path));
                member->is_shader = member->is_built = true;
            }
        }
        add_tree(project, root_of(server, file));
    }
    link_members(project);
    return project;
}

static ProjectFiles search_from(Project *project, ProjectFile *start, bool goes_up)
{
    ProjectFiles found = {0};
    start->search = ++project->searches;
    vector_push(project->server->arena, &found, start);
    vector_each (next, &found) {
        const ProjectFiles *edges = goes_up ? &found.items[next]->includers : &found.items[next]->includes;
        vector_each (i, edges) {
            if (edges->items[i]->search != project->searches)
                vector_push(project->server->arena, &found, edges->items[i]);
            edges->items[i]->search = project->searches;
        }
    }
    return found;
}

ProjectFiles project_reached_from(Project *project, ProjectFile *member)
{
    return search_from(project, member, false);
}

/* The lower the better; or RANK_COUNT for what is not compiled. */
enum { RANK_COUNT = 4 };

static uint32_t rank_of(const ProjectFile *member)
{
    if (!member->file || !member->is_shader || (!member->is_built && guess_is_header(member->file)))
        return RANK_COUNT;
    return (member->is_built ? 0U : 2U) + (member->file->document ? 0U : 1U);
}

ProjectFiles project_shaders_reaching(Project *project, const File *file)
{
    ProjectFiles shaders = {0};
    ProjectFile *start = project_member(project, file->path);
    ProjectFiles above = start ? search_from(project, start, true) : (ProjectFiles){0};
    for (uint32_t rank = 0; rank < RANK_COUNT; rank++)
        vector_each (i, &above)
            if (rank_of(above.items[i]) == rank)
                vector_push(project->server->arena, &shaders, above.items[i]);
    return shaders;
}
