/* Makes the text that is compiled for a shader. Each shader of a program has its own preamble, where a compile has one
   set of flags, so the preamble goes into the text: after the #version line, and before a #line that undoes it. */
#include <stdlib.h>
#include <string.h>

#include "driver/compat/glslang/shader.h"

typedef struct VersionLine {
    const char *end; /* just after it; the start of the code if there is none */
    long version;    /* 0 if there is none */
} VersionLine;

static const char *after_blanks_and_comments(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n");
        const char *end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
        if (end)
            text = end + 2;
        else if (strncmp(text, "//", 2) == 0)
            text += strcspn(text, "\r\n");
        else
            return text;
    }
}

/* The first line end that is not within a comment. */
static const char *line_end(const char *text)
{
    for (; *text && *text != '\n' && strncmp(text, "//", 2) != 0; text++) {
        const char *end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
        if (end)
            text = end + 1;
    }
    return text + strcspn(text, "\n");
}

static VersionLine find_version(const char *code)
{
    const char *hash = after_blanks_and_comments(code);
    const char *word = *hash == '#' ? hash + 1 + strspn(hash + 1, " \t") : "";
    if (strncmp(word, "version", strlen("version")) != 0)
        return (VersionLine){code, 0};
    const char *end = line_end(word);
    return (VersionLine){end + (*end == '\n'), strtol(word + strlen("version"), NULL, 10)};
}

static bool is_hlsl(const glslang_shader_t *shader)
{
    return shader->input.language == GLSLANG_SOURCE_HLSL;
}

static int imposed_version(const glslang_shader_t *shader, VersionLine stated)
{
    if (is_hlsl(shader))
        return 0;
    if (shader->glsl_version)
        return shader->glsl_version;
    return shader->input.force_default_version_and_profile || !stated.version ? shader->input.default_version : 0;
}

void assemble_shader_text(glslang_shader_t *shader)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *code = bytes_string(&shader->code);
    if (strncmp(code, byte_order_mark, strlen(byte_order_mark)) == 0)
        code += strlen(byte_order_mark);
    VersionLine stated = find_version(code);
    shader->imposed_version = imposed_version(shader, stated);

    Bytes *text = &shader->text;
    bytes_free(text);
    text->has_failed = shader->code.has_failed || shader->preamble.has_failed;
    bytes_append(text, code, (size_t)(stated.end - code));
    if (shader->preamble.length) {
        size_t line = 1;
        for (const char *at = code; at < stated.end; at++)
            line += *at == '\n';
        /* Before GLSL 3.30, but not in ESSL, #line numbers its own line and not the next. */
        long version = shader->imposed_version ? shader->imposed_version : stated.version;
        bool numbers_own_line = !is_hlsl(shader) && version > 100 && version < 300;
        bytes_format(text, "\n%s\n#line %zu\n", shader->preamble.data, line - numbers_own_line);
    }
    bytes_append(text, stated.end, strlen(stated.end));
}
