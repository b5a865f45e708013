/* What a hover shows of an entity: its declaration on one line, its comment, and a constant's value. */
#include "driver/index/state.h"
#include "frontend/preprocess/token.h"

enum { LONGEST_DECLARATION = 1000 };

typedef struct Copier {
    Text text;
    const SourceFile *file;
    uint32_t depth;     /* of brackets */
    bool keeps_bodies;  /* a macro's braces are shown whole */
    bool ends_at_comma; /* which would start the next declarator */
} Copier;

static const char *past_braces(const char *cursor, const char *limit)
{
    Lexeme lexeme = {.end = cursor};
    for (uint32_t depth = 1; depth;) {
        TokenKind kind = scan_token(scan_past_blanks(lexeme.end, limit, true), limit, &lexeme);
        depth = kind == TOKEN_END ? 0 : depth + (kind == '{') - (kind == '}');
    }
    return lexeme.end;
}

/* Appends the tokens between two offsets, with one space for whatever lay between them. */
static void copy_tokens(Copier *copier, uint32_t start, uint32_t end)
{
    const char *limit = copier->file->text + copier->file->length;
    const char *stop = copier->file->text + end;
    Lexeme lexeme = {.end = copier->file->text + start};
    for (;;) {
        const char *previous = lexeme.end;
        TokenKind kind = scan_token(scan_past_blanks(previous, limit, true), limit, &lexeme);
        if (lexeme.start != previous && copier->text.length)
            text_append_char(&copier->text, ' ');
        if (kind == TOKEN_END || lexeme.start >= stop || (kind == ',' && !copier->depth && copier->ends_at_comma))
            return;
        if (copier->text.length > LONGEST_DECLARATION) {
            text_append(&copier->text, "...");
            return;
        }
        if (kind == '{' && !copier->keeps_bodies) {
            if (lexeme.end >= stop)
                return;
            lexeme.end = past_braces(lexeme.end, limit);
            text_append(&copier->text, "{...}");
            continue;
        }
        copier->depth += (kind == '(' || kind == '[') - ((kind == ')' || kind == ']') && copier->depth);
        text_append_bytes(&copier->text, lexeme.start, (size_t)(lexeme.end - lexeme.start));
    }
}

static const char *written_declaration(const Index *index, const Entity *entity)
{
    Spot start = index_written_spot(index, entity->first);
    bool is_macro = entity->visible.kind == SHC_SYMBOL_MACRO;
    Copier copier = {.text.arena = index->arena, .file = start.file, .keeps_bodies = is_macro};
    if (index_spot(index, entity->head_last).file != start.file)
        return NULL;
    Spot gap = index_written_spot(index, entity->gap);
    Spot name = index_written_spot(index, entity->at);
    if (gap.file == start.file && name.file == start.file && !index_is_from_macro(index, entity->at) &&
        !source_macro_call(index->context, entity->at)) {
        copy_tokens(&copier, start.offset, gap.offset);
        start = name;
        copier.ends_at_comma = !copier.depth;
    }
    copy_tokens(&copier, start.offset,
                is_macro ? index_directive_end(start) : index_token_end(index, entity->head_last));
    Text *text = &copier.text;
    while (text->length &&
           (text->bytes[text->length - 1] == ' ' || (text->bytes[text->length - 1] == ';' && !is_macro)))
        text->length--;
    return text_string(text);
}

static const char *builtin_declaration(const Index *index, const Entity *entity)
{
    const char *(*spell)(Arena *, const Type *) = index->is_hlsl ? type_hlsl_spelling : type_glsl_spelling;
    const CallTypes *call = entity->call;
    const Type *type = entity->symbol ? entity->symbol->type : entity->type;
    type = call ? call->result : type;
    if (!type || entity->visible.kind == SHC_SYMBOL_TYPE || entity->visible.kind == SHC_SYMBOL_NAMESPACE)
        return NULL;
    Text text = {.arena = index->arena};
    text_format(&text, "%s %s%s", spell(index->arena, type), entity->name->text, call ? "(" : "");
    for (uint32_t i = 0; call && i < call->count; i++)
        text_format(&text, "%s%s", i ? ", " : "", spell(index->arena, call->arguments[i]));
    text_append(&text, call ? ")" : "");
    return text_string(&text);
}

/* Comments. */

static const char *line_start(const char *text, const char *at)
{
    while (at > text && !is_line_end(at[-1]))
        at--;
    return at == text ? at + byte_order_mark_length(text) : at;
}

static const char *past_spaces(const char *at)
{
    return at + strspn(at, " \t");
}

/* The start of the comment lines that end just above the line; the line itself if there are none. */
static const char *comment_above(const char *text, const char *line)
{
    const char *first = line;
    for (bool is_in_block = false; line > text + byte_order_mark_length(text);) {
        const char *end = line - 1 - (line - 1 > text && line[-1] == '\n' && line[-2] == '\r');
        line = line_start(text, end);
        const char *start = past_spaces(line);
        while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        is_in_block |= end - start >= 2 && end[-2] == '*' && end[-1] == '/';
        const char *opening = is_in_block ? "/*" : "//";
        if (strncmp(start, opening, 2) == 0) {
            first = line;
            is_in_block = false;
            continue;
        }
        for (const char *at = start; at + 1 < end; at++)
            is_in_block &= at[0] != '/' || at[1] != '*'; /* a comment after code is that code's */
        if (!is_in_block)
            break;
    }
    return first;
}

/* Strips each line's margin and delimiters, which may be Doxygen's. */
static const char *comment_text(Arena *arena, const char *start, const char *end)
{
    Text text = {.arena = arena};
    while (start < end) {
        const char *line_end = MIN(start + strcspn(start, "\r\n"), end);
        const char *last = line_end;
        start = past_spaces(start);
        start += strspn(start, "/*");
        start += *start == '!' || *start == '<';
        start += *start == ' ';
        while (last > start && strchr(" \t", last[-1]))
            last--;
        if (last - start >= 2 && last[-2] == '*' && last[-1] == '/')
            while (last > start && strchr(" \t*/", last[-1]))
                last--;
        if (last > start)
            text_append_bytes(&text, start, (size_t)(last - start));
        if (text.length)
            text_append_char(&text, '\n');
        start = *line_end ? scan_past_line_end(line_end) : end;
    }
    while (text.length && text.bytes[text.length - 1] == '\n')
        text.length--;
    return text.length ? text_string(&text) : NULL;
}

static const char *comment_after(Arena *arena, const SourceFile *file, uint32_t offset)
{
    const char *limit = file->text + file->length;
    const char *start = file->text + offset;
    start += strspn(start, " \t,;");
    if (strncmp(start, "//", 2) == 0)
        return comment_text(arena, start, scan_to_line_end(start, limit));
    const char *end = strncmp(start, "/*", 2) == 0 ? scan_block_comment(start + 2, limit) : NULL;
    return end && is_line_end(*past_spaces(end)) ? comment_text(arena, start, end) : NULL;
}

static const char *comment_of(const Index *index, const Entity *entity)
{
    Spot start = index_written_spot(index, entity->first);
    if (index_spot(index, entity->last).file != start.file)
        return NULL;
    bool is_macro = entity->visible.kind == SHC_SYMBOL_MACRO;
    uint32_t end = is_macro ? index_directive_end(start) : index_token_end(index, entity->last);
    const char *text = start.file->text;
    const char *line = line_start(text, text + start.offset);
    bool is_one_line = text + end <= line + strcspn(line, "\r\n");
    const char *comment = is_one_line ? comment_after(index->arena, start.file, end) : NULL;
    if (comment || past_spaces(line) != text + start.offset)
        return comment;
    return comment_text(index->arena, comment_above(text, line), line);
}

/* Values. */

static void append_constant(Text *text, Constant value)
{
    if (scalar_is_float(value.scalar))
        text_append_double(text, 'g', value.scalar == SCALAR_DOUBLE ? 15 : 7, value.real);
    else if (value.scalar == SCALAR_BOOL)
        text_append(text, value.natural ? "true" : "false");
    else if (scalar_is_signed(value.scalar))
        text_append_integer(text, value.integer);
    else
        text_format(text, "%llu", (unsigned long long)value.natural);
}

static const char *value_of(const Index *index, const Symbol *symbol)
{
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || !symbol->value ||
        (symbol->type->kind != TYPE_SCALAR && symbol->type->kind != TYPE_VECTOR))
        return NULL;
    Text text = {.arena = index->arena};
    for (uint32_t i = 0; i < symbol->type->rows; i++) {
        text_append(&text, i ? ", " : "");
        append_constant(&text, symbol->value[i]);
    }
    return text_string(&text);
}

const shc_description *index_describe(Index *index, Entity *entity)
{
    shc_description *description = &entity->description;
    if (entity->is_described)
        return description;
    if (entity->at != NO_LOCATION)
        description->declaration = written_declaration(index, entity);
    else if (!description->declaration)
        description->declaration = builtin_declaration(index, entity);
    for (const Entity *each = entity; each && each->at && !description->comment; each = each->redeclaration)
        description->comment = comment_of(index, each);
    description->value = value_of(index, entity->symbol);
    entity->is_described = true;
    return description;
}
