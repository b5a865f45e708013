/* The formats of the files that are written. */
#include <errno.h>

#include "driver/cli/cli.h"

static bool write_bytes(Cli *cli, const char *path, const void *bytes, size_t size)
{
    bool is_written = strcmp(path, "-") == 0
                          ? cli->console.write(cli->console.state, STANDARD_OUTPUT, bytes, size)
                          : replace_file(cli->arena, path_from(cli->arena, cli->directory, path), bytes, size);
    return is_written || cli_fail(cli, "cannot write %s: %s", path, file_error(errno));
}

bool write_text(Cli *cli, const char *path, const char *text)
{
    return text ? write_bytes(cli, path, text, strlen(text)) : cli_fail(cli, "out of memory");
}

static bool check_identifier(const Cli *cli, const char *name)
{
    size_t length = strspn(name, "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return (length && !name[length] && *name > '9') || cli_fail(cli, "'%s' cannot name an array in C", name);
}

static void append_words(Text *text, const shc_module *module, size_t per_line, const char *indent)
{
    for (size_t i = 0; i < module->word_count; i++) {
        text_append(text, i == 0 ? "" : i % per_line ? "," : ",\n");
        text_format(text, "%s0x%08x", i % per_line ? "" : indent, module->words[i]);
    }
}

bool write_module(Cli *cli, const char *path, shc_result *result, size_t module, shc_encoding encoding,
                  const char *array_name)
{
    const shc_module *words = shc_result_module(result, module);
    if (encoding == SHC_ENCODING_BINARY)
        return write_bytes(cli, path, words->words, words->word_count * sizeof *words->words);
    if (encoding == SHC_ENCODING_ASSEMBLY)
        return write_text(cli, path, shc_result_text(result, SHC_TEXT_ASSEMBLY, module));
    if (array_name && !check_identifier(cli, array_name))
        return false;
    Text text = {.arena = cli->arena};
    if (encoding == SHC_ENCODING_HEX) {
        text_format(&text, "\t// shc %s\n", shc_version());
        if (array_name)
            text_format(&text, "\t #pragma once\nconst uint32_t %s[] = {\n", array_name);
        append_words(&text, words, 8, "\t");
        text_append(&text, array_name ? "\n};\n" : "\n");
    } else {
        text_append(&text, encoding == SHC_ENCODING_C_LIST ? "{" : "");
        append_words(&text, words, 4, "");
        text_append(&text, encoding == SHC_ENCODING_C_LIST ? "}\n" : "\n");
    }
    return write_text(cli, path, text_string(&text));
}

bool write_byte_header(Cli *cli, const char *path, const shc_module *module, const char *array_name)
{
    enum { BYTES_PER_LINE = 12 };
    if (!check_identifier(cli, array_name))
        return false;
    Text text = {.arena = cli->arena};
    const unsigned char *bytes = (const unsigned char *)module->words;
    text_format(&text, "const unsigned char %s[] = {", array_name);
    for (size_t i = 0; i < module->word_count * sizeof *module->words; i++)
        text_format(&text, "%s%s0x%02x", i ? "," : "", i % BYTES_PER_LINE ? " " : "\n  ", bytes[i]);
    text_append(&text, "\n};\n");
    return write_text(cli, path, text_string(&text));
}

/* No escape lets a line break, a tab or a semicolon through both make and ninja. */
static bool append_make_word(Cli *cli, Text *rule, const char *path)
{
    if (strpbrk(path, "\r\n\t;") || (*path && path[strlen(path) - 1] == '\\'))
        return cli_fail(cli, "a depfile cannot name '%s': it has a character that make cannot read there", path);
    for (const char *at = path; *at; at++) {
        bool is_drive = *at == ':' && at == path + 1 && strchr("/\\", at[1]);
        if (*at == ' ')
            for (const char *before = at; before > path && before[-1] == '\\'; before--)
                text_append_char(rule, '\\');
        text_append(rule, *at == '$' ? "$" : strchr(" #:", *at) && !is_drive ? "\\" : "");
        text_append_char(rule, *at);
    }
    return true;
}

bool append_dependency_rule(Cli *cli, Text *rule, const char *const *targets, size_t target_count,
                            const shc_result *result)
{
    bool reads_stdin = cli->command->input_count == 1 && strcmp(cli->command->inputs->path, "-") == 0;
    for (size_t target = 0; target < target_count; target++) {
        if (!append_make_word(cli, rule, targets[target]))
            return false;
        text_append_char(rule, ':');
        const char *path;
        for (size_t i = reads_stdin; (path = shc_result_dependency(result, i)); i++) {
            text_append_char(rule, ' ');
            if (!append_make_word(cli, rule, path))
                return false;
        }
        text_append_char(rule, '\n');
    }
    return true;
}

bool write_reflection(Cli *cli, shc_result *result)
{
    const char *path = cli->command->reflection_output;
    if (path && shc_result_module(result, 1))
        return cli_fail(cli, "--reflect-json describes one module: compile each stage by itself");
    return !path || write_text(cli, path, shc_result_text(result, SHC_TEXT_REFLECTION, 0));
}
