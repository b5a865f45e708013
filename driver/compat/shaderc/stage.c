/* Finds a shader's stage: from its shaderc_shader_kind, or from `#pragma shader_stage(vertex)`. */
#include <stdlib.h>
#include <string.h>

#include "driver/compat/shaderc/options.h"

typedef struct ShaderKindRow {
    shc_stage stage;
    uint8_t forced;   /* shaderc_shader_kind */
    uint8_t fallback; /* likewise */
    char pragma[12];
} ShaderKindRow;

#define CLASSIC(index) shaderc_vertex_shader + (index), shaderc_glsl_default_vertex_shader + (index)
#define RAY(index) shaderc_raygen_shader + (index), shaderc_glsl_default_raygen_shader + (index)
#define MESH(index) shaderc_task_shader + (index), shaderc_glsl_default_task_shader + (index)

static const ShaderKindRow kinds[] = {
    {SHC_STAGE_VERTEX, CLASSIC(0), "vertex"},
    {SHC_STAGE_FRAGMENT, CLASSIC(1), "fragment"},
    {SHC_STAGE_COMPUTE, CLASSIC(2), "compute"},
    {SHC_STAGE_GEOMETRY, CLASSIC(3), "geometry"},
    {SHC_STAGE_TESS_CONTROL, CLASSIC(4), "tesscontrol"},
    {SHC_STAGE_TESS_EVALUATION, CLASSIC(5), "tesseval"},
    {SHC_STAGE_RAY_GENERATION, RAY(0), "raygen"},
    {SHC_STAGE_ANY_HIT, RAY(1), "anyhit"},
    {SHC_STAGE_CLOSEST_HIT, RAY(2), "closest"},
    {SHC_STAGE_MISS, RAY(3), "miss"},
    {SHC_STAGE_INTERSECTION, RAY(4), "intersect"},
    {SHC_STAGE_CALLABLE, RAY(5), "callable"},
    {SHC_STAGE_TASK, MESH(0), "task"},
    {SHC_STAGE_MESH, MESH(1), "mesh"},
};

static const ShaderKindRow *row_of_kind(shaderc_shader_kind kind)
{
    for (const ShaderKindRow *row = kinds; row < kinds + COUNT_OF(kinds); row++)
        if (kind == row->forced || kind == row->fallback)
            return row;
    return NULL;
}

shc_stage shaderc_stage_of_kind(shaderc_shader_kind kind)
{
    const ShaderKindRow *row = row_of_kind(kind);
    return row ? row->stage : SHC_STAGE_AUTOMATIC;
}

bool shaderc_kind_is_forced(shaderc_shader_kind kind)
{
    const ShaderKindRow *row = row_of_kind(kind);
    return row && kind == row->forced;
}

static const ShaderKindRow *row_of_pragma(const char *word, size_t length)
{
    for (const ShaderKindRow *row = kinds; row < kinds + COUNT_OF(kinds); row++)
        if (strlen(row->pragma) == length && strncmp(row->pragma, word, length) == 0)
            return row;
    return NULL;
}

/* What follows the word and any blanks before it; NULL if the text is NULL or starts with something else. */
static const char *after_word(const char *text, const char *word)
{
    if (!text)
        return NULL;
    text += strspn(text, " \t");
    return strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

typedef struct LinePlace {
    const char *name;
    size_t name_length;
    long number;
} LinePlace;

/* The place of the next line, which `#line 3 "name"` may set. */
static LinePlace place_after(const char *line, LinePlace place)
{
    const char *operands = after_word(line, "#line");
    place.number++;
    if (!operands)
        return place;
    char *rest;
    place.number = strtol(operands, &rest, 10);
    const char *name = after_word(rest, "\"");
    return name ? (LinePlace){name, strcspn(name, "\"\n"), place.number} : place;
}

bool shaderc_read_stage_pragmas(const char *text, const char *name, shc_stage *stage, Bytes *log)
{
    const ShaderKindRow *first = NULL;
    LinePlace place = {name, strlen(name), 1};
    for (const char *line = text; *line; place = place_after(line, place), line = next_line(line)) {
        const char *word = after_word(after_word(after_word(line, "#pragma"), "shader_stage"), "(");
        if (!word)
            continue;
        word += strspn(word, " \t");
        size_t length = strcspn(word, ") \t\n");
        const ShaderKindRow *row = row_of_pragma(word, length);
        if (!row || (first && row != first)) {
            bytes_format(log, "%.*s:%ld: error: '#pragma' : shader_stage(%.*s) %s\n", (int)place.name_length,
                         place.name, place.number, (int)length, word,
                         row ? "conflicts with an earlier one" : "names no stage");
            return false;
        }
        first = row;
        *stage = row->stage;
    }
    return true;
}
