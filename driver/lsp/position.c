/* Between the library's byte offsets and the protocol's lines and UTF-16 code units. */
#include "driver/lsp/server.h"

/* A byte that is not UTF-8 counts as one character, which is right for Latin-1. */
static size_t character_length(const char *text)
{
    return (unsigned char)*text < 0x80 ? 1 : MAX(text_utf8_length(text), 1);
}

static uint32_t code_units(size_t bytes)
{
    return bytes == 4 ? 2 : 1;
}

uint32_t utf16_length(const char *text, size_t length)
{
    uint32_t units = 0;
    for (size_t at = 0, bytes; at < length; at += bytes) {
        bytes = character_length(text + at);
        units += code_units(bytes);
    }
    return units;
}

static uint32_t line_end(const char *text, uint32_t length, uint32_t offset)
{
    for (;; offset++) {
        offset += (uint32_t)strcspn(text + offset, "\r\n");
        if (text[offset] || offset == length)
            return offset;
    }
}

static uint32_t past_line_end(const char *text, uint32_t end)
{
    return end + (text[end] == '\r' && text[end + 1] == '\n' ? 2 : 1);
}

/* An editor does not show a file's byte order mark. One that sends it counts it. */
static void find_line_starts(Server *server, File *file)
{
    bool hides_mark = !file->document && strncmp(file->text, "\xef\xbb\xbf", 3) == 0;
    vector_push(server->arena, &file->line_starts, hides_mark ? 3 : 0);
    for (uint32_t offset = 0; (offset = line_end(file->text, file->length, offset)) < file->length;) {
        offset = past_line_end(file->text, offset);
        vector_push(server->arena, &file->line_starts, offset);
    }
}

EditorPosition position_at(Server *server, File *file, uint32_t offset)
{
    if (!file->line_starts.count)
        find_line_starts(server, file);
    const uint32_t *starts = file->line_starts.items;
    offset = MAX(MIN(offset, file->length), starts[0]);
    /* A brace that recovery supplies may lie inside a CRLF, where there is no position. */
    offset -= offset && file->text[offset - 1] == '\r' && file->text[offset] == '\n';
    uint32_t line = 0;
    for (uint32_t high = file->line_starts.count; line + 1 < high;) {
        uint32_t middle = line + (high - line) / 2;
        *(starts[middle] <= offset ? &line : &high) = middle;
    }
    if (file->last_offset <= starts[line] || file->last_offset > offset) {
        file->last_offset = starts[line];
        file->last_character = 0;
    }
    file->last_character += utf16_length(file->text + file->last_offset, offset - file->last_offset);
    file->last_offset = offset;
    return (EditorPosition){line, file->last_character};
}

static json_t *position_json(EditorPosition position)
{
    return json_pack("{sI sI}", "line", (json_int_t)position.line, "character", (json_int_t)position.character);
}

json_t *range_json(Server *server, File *file, uint32_t start, uint32_t end)
{
    json_t *first = position_json(position_at(server, file, start));
    return json_pack("{so so}", "start", first, "end", position_json(position_at(server, file, end)));
}

json_t *location_json(Server *server, File *file, uint32_t start, uint32_t end)
{
    return json_pack("{ss so}", "uri", uri_of(server, file), "range", range_json(server, file, start, end));
}

bool position_read(const char *text, uint32_t length, const json_t *position, uint32_t *offset)
{
    const json_t *line = json_object_get(position, "line");
    const json_t *character = json_object_get(position, "character");
    if (!json_is_integer(line) || !json_is_integer(character) || json_integer_value(line) < 0 ||
        json_integer_value(character) < 0)
        return false;
    uint32_t at = 0;
    for (json_int_t lines = json_integer_value(line); lines && at < length; lines--) {
        at = line_end(text, length, at);
        at = at < length ? past_line_end(text, at) : at;
    }
    uint32_t end = line_end(text, length, at);
    for (json_int_t units = json_integer_value(character); units > 0 && at < end;) {
        size_t bytes = character_length(text + at);
        units -= code_units(bytes);
        at += (uint32_t)bytes;
    }
    *offset = at;
    return true;
}
