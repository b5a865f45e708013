/* Reads a compile_commands.json: an array of objects, each with a "directory", and "arguments" or a "command". It knows
   just enough JSON for that, so that the compiler needs no library for it. */
#include <stdlib.h>

#include "driver/cli/batch.h"

typedef struct DatabaseReader {
    CommandList *list;
    const char *at;
    uint32_t line;
} DatabaseReader;

static bool fail(DatabaseReader *reader, const char *expected)
{
    CommandList *list = reader->list;
    return command_list_fail(list, reader->line, arena_format(list->arena, "expected %s", expected));
}

static char peek(DatabaseReader *reader)
{
    for (; *reader->at && strchr(" \t\r\n", *reader->at); reader->at++)
        reader->line += *reader->at == '\n';
    return *reader->at;
}

static bool take(DatabaseReader *reader, char character)
{
    bool is_there = peek(reader) == character;
    reader->at += is_there;
    return is_there;
}

/* The four digits of \u00e9; 0 if they are not there. */
static uint32_t take_code_unit(DatabaseReader *reader)
{
    char digits[5] = {0};
    if (strncmp(reader->at, "\\u", 2) != 0 || strspn(reader->at + 2, "0123456789abcdefABCDEF") < 4)
        return 0;
    memcpy(digits, reader->at + 2, 4);
    reader->at += 6;
    return (uint32_t)strtoul(digits, NULL, 16);
}

static void append_utf8(Text *text, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text_append_char(text, (char)(leads[following] | code >> 6 * following));
    while (following--)
        text_append_char(text, (char)(0x80 | (code >> 6 * following & 0x3f)));
}

static bool read_escape(DatabaseReader *reader, Text *text)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = reader->at[1] ? strchr(letters, reader->at[1]) : NULL;
    if (letter) {
        text_append_char(text, meanings[letter - letters]);
        reader->at += 2;
        return true;
    }
    uint32_t code = take_code_unit(reader);
    if ((code & 0xfc00) == 0xd800) { /* a surrogate pair */
        uint32_t low = take_code_unit(reader);
        code = (low & 0xfc00) == 0xdc00 ? 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff) : 0;
    }
    append_utf8(text, code);
    return code || fail(reader, "the escape of a character");
}

static bool read_string(DatabaseReader *reader, const char **string)
{
    if (!take(reader, '"'))
        return fail(reader, "a string");
    Text text = {.arena = reader->list->arena};
    do {
        size_t length = strcspn(reader->at, "\"\\\n");
        text_append_bytes(&text, reader->at, length);
        reader->at += length;
    } while (*reader->at == '\\' && read_escape(reader, &text));
    *string = text_string(&text);
    if (*reader->at != '"' || reader->list->error)
        return fail(reader, "the end of the string");
    reader->at++;
    return true;
}

/* The value of a key that means nothing here. Only its brackets and strings are checked. */
static bool skip_value(DatabaseReader *reader)
{
    const char *ignored;
    for (size_t depth = 0;;) {
        char next = peek(reader);
        if (!next)
            return fail(reader, "more before the end of the file");
        if (!depth && strchr(",]}", next))
            return true;
        depth += (next == '[' || next == '{') - (next == ']' || next == '}');
        if (next != '"')
            reader->at++;
        else if (!read_string(reader, &ignored))
            return false;
    }
}

typedef bool ItemReader(DatabaseReader *reader, ListedCommand *command);

/* An array or an object, as `brackets` says. */
static bool read_items(DatabaseReader *reader, const char *brackets, ItemReader *read_item, ListedCommand *command)
{
    if (!take(reader, brackets[0]))
        return fail(reader, brackets[0] == '[' ? "an array" : "an object");
    if (take(reader, brackets[1]))
        return true;
    do {
        if (!read_item(reader, command))
            return false;
    } while (take(reader, ','));
    return take(reader, brackets[1]) || fail(reader, "a comma or a closing bracket");
}

static bool read_argument(DatabaseReader *reader, ListedCommand *command)
{
    const char *word = NULL;
    if (!read_string(reader, &word))
        return false;
    vector_push(reader->list->arena, &command->words, word);
    return true;
}

/* Where an entry has both, its "arguments" count. */
static bool read_member(DatabaseReader *reader, ListedCommand *command)
{
    const char *key = "", *line = "";
    if (!read_string(reader, &key) || !(take(reader, ':') || fail(reader, "a colon")))
        return false;
    if (strcmp(key, "directory") == 0)
        return read_string(reader, &command->directory);
    if (strcmp(key, "arguments") == 0) {
        command->words.count = 0;
        return read_items(reader, "[]", read_argument, command);
    }
    if (strcmp(key, "command") != 0 || command->words.count)
        return skip_value(reader);
    return read_string(reader, &line) && (words_split(reader->list->arena, &command->words, line, NATIVE_QUOTING) ||
                                          fail(reader, "the command's closing quote"));
}

static bool read_entry(DatabaseReader *reader, ListedCommand *unused)
{
    (void)unused;
    CommandList *list = reader->list;
    peek(reader);
    ListedCommand command = {.line = reader->line};
    if (!read_items(reader, "{}", read_member, &command))
        return false;
    if (!command.words.count)
        return command_list_fail(list, command.line, "the entry has neither \"arguments\" nor a \"command\"");
    /* A relative directory starts at the list's own. */
    const char *folder = arena_string(list->arena, list->path, (size_t)(path_base_name(list->path) - list->path));
    if (command.directory)
        command.directory = path_from(list->arena, folder, command.directory);
    if (command_list_knows(list, command.words.items[0]))
        vector_push(list->arena, &list->commands, command);
    return true;
}

bool compile_commands_read(CommandList *list, const char *text)
{
    DatabaseReader reader = {list, text, 1};
    return read_items(&reader, "[]", read_entry, NULL) && (!peek(&reader) || fail(&reader, "nothing after the array"));
}
