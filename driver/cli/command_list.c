/* Reads a batch's list of commands. */
#include "driver/cli/batch.h"

bool command_list_fail(CommandList *list, uint32_t line, const char *error)
{
    if (!list->error) {
        list->error = error;
        list->error_line = line;
    }
    return false;
}

bool command_list_knows(const CommandList *list, const char *program)
{
    static const char names[][20] = {"shc", "glslang", "glslangValidator", "glslc", "dxc"};
    const char *name = path_base_name(program);
    size_t length = strlen(name);
    if (text_equal_ignoring_case(path_suffix(name), "exe"))
        length -= strlen(".exe");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strlen(names[i]) == length && strncmp(name, names[i], length) == 0)
            return true;
    return strcmp(name, path_base_name(list->launcher.items[0])) == 0;
}

/* A line that names no program is the arguments of the one that runs the batch. */
static WordList with_program(CommandList *list, WordList words)
{
    if (command_list_knows(list, words.items[0]))
        return words;
    bool has_mode = strcmp(words.items[0], "--glslc") == 0 || strcmp(words.items[0], "--dxc") == 0;
    for (uint32_t i = has_mode ? 1 : list->launcher.count; i--;)
        vector_insert(list->arena, &words, 0, list->launcher.items[i]);
    return words;
}

static bool read_lines(CommandList *list, const char *text)
{
    for (uint32_t line = 1; *text; line++) {
        size_t length = strcspn(text, "\r\n");
        WordList words = {0};
        if (!words_split(list->arena, &words, arena_string(list->arena, text, length), NATIVE_QUOTING))
            return command_list_fail(list, line, "a quote is never closed");
        if (words.count) {
            ListedCommand command = {with_program(list, words), NULL, line};
            vector_push(list->arena, &list->commands, command);
        }
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    return true;
}

bool command_list_read(CommandList *list, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    bool is_json = first == '[' || first == '{' || text_equal_ignoring_case(path_suffix(list->path), "json");
    return is_json ? compile_commands_read(list, text) : read_lines(list, text);
}
