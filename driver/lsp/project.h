/* The shaders and headers around a file, and which of them include which. The graph comes from the text of the
   #include lines and goes by base names, so it has too many edges; an analysis then shows what is really read. */
#ifndef SHC_DRIVER_LSP_PROJECT_H
#define SHC_DRIVER_LSP_PROJECT_H

#include "driver/lsp/server.h"

typedef struct ProjectFile ProjectFile;
typedef VECTOR(ProjectFile *) ProjectFiles;

struct ProjectFile {
    ProjectFile *namesake; /* the next with the same hash of its base name */
    const char *path;
    File *file; /* NULL unless a shader reaches it */
    bool is_shader;
    bool is_built; /* a compilation database has it */
    ProjectFiles includes;
    ProjectFiles includers;
    uint32_t search;   /* the latest that came by */
    uint32_t readings; /* for the caller to count with */
};

typedef struct Project {
    Server *server;
    ProjectFiles members;
    Map by_name;
    uint32_t searches;
} Project;

/* The names in a folder, in order, but for hidden ones. */
WordList folder_entries(Server *server, const char *folder);
/* The workspace folder that has the file, the shaders of its databases, and the open documents. */
Project *project_around(Server *server, const File *file);
/* NULL if it has none. */
ProjectFile *project_member(const Project *project, const char *canonical_path);
/* The shaders that are the file or may include it. Those that the build compiles come first, and then the open ones. */
ProjectFiles project_shaders_reaching(Project *project, const File *file);
/* The member and all that it may include. */
ProjectFiles project_reached_from(Project *project, ProjectFile *member);

#endif
