/* What a file's name and text tell of it, where no command does. */
#ifndef SHC_DRIVER_LSP_GUESS_H
#define SHC_DRIVER_LSP_GUESS_H

#include "driver/lsp/server.h"

typedef enum NameKind { NAME_OTHER, NAME_SHADER, NAME_HEADER } NameKind;

NameKind guess_name_kind(const char *path);
/* Never SHC_LANGUAGE_AUTOMATIC. */
shc_language guess_language(const File *file);
/* For HLSL it is SHC_STAGE_AUTOMATIC unless there is a `main` whose stage is plain. */
shc_stage guess_stage(const File *file, shc_language language);
/* Whether it is meant to be included, and not compiled. */
bool guess_is_header(const File *file);
/* Whether GLSL uses what only OpenGL has. */
bool guess_is_for_opengl(const File *file);
/* The number after #version, or 0. */
long glsl_version_of(const File *file);

#endif
