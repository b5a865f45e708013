/* A whole command line: whose syntax it has, its inputs, and the flags that do not go together. */
#include <errno.h>
#include <stdlib.h>

#include "driver/flags/store.h"
#include "support/file.h"
#include "support/words.h"

#define USAGE_HINT " (use --help for usage)"

typedef struct CommandWords {
    const char *const *words;
    size_t count;
    const char *directory;
} CommandWords;

typedef struct OwnedCommand {
    CommandDraft draft; /* first, and its shc_command is first in it */
    char *held;         /* a file's text, which an unwind must not lose */
    bool is_misused;    /* an error now would be one of usage */
} OwnedCommand;

static OwnedCommand *owner_of(const shc_command *command)
{
    return (OwnedCommand *)command;
}

static _Noreturn void refuse(Arguments *arguments, const char *message)
{
    arguments->options->error = message;
    context_unwind(arguments->arena->context, UNWOUND_BY_ERROR);
}

static bool is_called(const char *program, const char *name)
{
    size_t length = strlen(name);
    return strncmp(program, name, length) == 0 &&
           (!program[length] || text_equal_ignoring_case(program + length, ".exe"));
}

static bool has_mode(const CommandWords *line, const char *mode)
{
    return line->count > 1 && strcmp(line->words[1], mode) == 0;
}

static const char *program_of(const CommandWords *line)
{
    return line->count ? path_base_name(line->words[0]) : "shc";
}

static shc_syntax syntax_of(const CommandWords *line)
{
    if (is_called(program_of(line), "dxc") || has_mode(line, "--dxc"))
        return SHC_SYNTAX_DXC;
    if (is_called(program_of(line), "glslc") || has_mode(line, "--glslc"))
        return SHC_SYNTAX_GLSLC;
    return SHC_SYNTAX_GLSLANG;
}

/* glslang takes a .conf file among its inputs. */
static void set_limit_files_aside(Arguments *arguments)
{
    CommandDraft *draft = arguments->draft;
    uint32_t kept = 0;
    vector_each (i, &draft->inputs) {
        if (text_equal_ignoring_case(path_suffix(draft->inputs.items[i].path), "conf"))
            vector_push(arguments->arena, &draft->limit_files, draft->inputs.items[i].path);
        else
            draft->inputs.items[kept++] = draft->inputs.items[i];
    }
    draft->inputs.count = kept;
}

static const char *read_option_file(Arguments *arguments, const char *path)
{
    OwnedCommand *owner = owner_of(&arguments->draft->command);
    size_t length;
    free(owner->held);
    owner->held = NULL;
    owner->held = file_read_input(path_from(arguments->arena, arguments->options->directory, path), &length);
    if (!owner->held)
        refuse(arguments, arena_format(arguments->arena, "cannot read %s: %s", path, file_error(errno)));
    const char *text = file_text(owner->held, length);
    if (!text)
        refuse(arguments, arena_format(arguments->arena, "%s is UTF-16, or no text at all; save it as UTF-8", path));
    return text;
}

/* DXC's @file stands for the words in that file. */
static void append_expanded(Arguments *arguments, WordList *out, const char *word, uint32_t depth)
{
    enum { DEEPEST = 8, MOST_WORDS = 1 << 20 };
    Arena *arena = arguments->arena;
    if (word[0] != '@' || !word[1]) {
        vector_push(arena, out, word);
        return;
    }
    if (depth == DEEPEST || out->count > MOST_WORDS)
        refuse(arguments,
               arena_format(arena,
                            "%s: response files are nested deeper than the limit of %d, or hold more than %d words",
                            word, DEEPEST, MOST_WORDS));
    WordList words = {0};
    if (!words_split(arena, &words, read_option_file(arguments, word + 1), QUOTING_WINDOWS))
        refuse(arguments, arena_format(arena, "%s: a quote is never closed", word + 1));
    vector_each (i, &words)
        append_expanded(arguments, out, words.items[i], depth + 1);
}

static void read_flags(Arguments *arguments, const char *const *words, size_t count)
{
    WordList expanded = {0};
    if (arguments->options->syntax == SHC_SYNTAX_DXC) {
        for (size_t i = 0; i < count; i++)
            append_expanded(arguments, &expanded, words[i], 0);
        words = expanded.items;
        count = expanded.count;
    }
    owner_of(&arguments->draft->command)->is_misused = true;
    options_apply_flags(arguments, words, count);
}

static void read_limits(Arguments *arguments)
{
    vector_each (i, &arguments->draft->limit_files) {
        const char *path = arguments->draft->limit_files.items[i];
        arguments->word = arena_format(arguments->arena, "%s: resource limits", path);
        options_apply_limits(arguments, read_option_file(arguments, path));
    }
}

static void summarize(shc_command *command, const shc_options *options)
{
    const Settings *settings = &options->settings;
    command->preprocesses = options->preprocesses;
    command->makes_spirv = options_make_spirv(options);
    command->links = options->syntax == SHC_SYNTAX_GLSLANG && (options->links || command->makes_spirv);
    command->legalizes = settings->legalize;
    command->for_opengl = settings->target.client == CLIENT_OPENGL;
    command->vulkan_version = settings->target.vulkan_version;
    command->entry_point = settings->entry_name;
    command->prints_listing = options->wants_listing;
}

static const char *glslang_conflict(const CommandDraft *draft)
{
    const shc_command *command = &draft->command;
    if (!command->makes_spirv && (command->output || command->reflection_output || command->depfile))
        return "there is no module to write: add -V or -G" USAGE_HINT;
    if (draft->reads_stdin && draft->inputs.count)
        return "--stdin cannot be used with input files" USAGE_HINT;
    return NULL;
}

static const char *glslc_conflict(const CommandDraft *draft)
{
    const shc_command *command = &draft->command;
    if ((command->depfile || command->depfile_target) && !command->wants_depfile && !command->only_dependencies)
        return "-MF and -MT need -M or -MD";
    vector_each (i, &draft->inputs)
        if (!draft->inputs.items[i].stage && strcmp(path_suffix(draft->inputs.items[i].path), "spvasm") == 0)
            return "shc does not assemble .spvasm files; use spirv-as";
    if (draft->inputs.count == 1)
        return NULL;
    if (!command->separate_outputs && command->encoding != SHC_ENCODING_ASSEMBLY && !command->preprocesses)
        return "several files cannot be linked; use -c to compile each by itself";
    if (command->output || command->depfile || command->reflection_output)
        return "one output file cannot take several inputs";
    return NULL;
}

static const char *conflict_of(Arguments *arguments)
{
    const CommandDraft *draft = arguments->draft;
    if (!draft->inputs.count && !draft->reads_stdin)
        return "no input files" USAGE_HINT;
    if (draft->command.syntax == SHC_SYNTAX_GLSLANG)
        return glslang_conflict(draft);
    if (draft->command.syntax == SHC_SYNTAX_GLSLC)
        return glslc_conflict(draft);
    if (draft->inputs.count > 1)
        return arena_format(arguments->arena, "%s: only one input file can be given", draft->inputs.items[1].path);
    return NULL;
}

/* glslc's -fentry-point holds for the files after it. */
static void give_options(Arguments *arguments, shc_input *input, const char *entry)
{
    input->options = arguments->options;
    if (input->options->syntax != SHC_SYNTAX_GLSLC || entry == input->options->settings.entry_name)
        return;
    const char *flag = arena_format(arguments->arena, "-fentry-point=%s", entry ? entry : "main");
    input->options = shc_options_clone(arguments->options);
    if (!input->options || shc_options_add(input->options, &flag, 1))
        refuse(arguments, "out of memory");
}

static void list_inputs(Arguments *arguments)
{
    CommandDraft *draft = arguments->draft;
    shc_options *options = arguments->options;
    if (draft->reads_stdin)
        vector_push(arguments->arena, &draft->inputs, (shc_input){.path = "-"});
    if (options->syntax == SHC_SYNTAX_GLSLC) { /* each input has the stage and the language that stood before it */
        options->stage = SHC_STAGE_AUTOMATIC;
        options->language = SHC_LANGUAGE_AUTOMATIC;
    }
    vector_each (i, &draft->inputs)
        give_options(arguments, &draft->inputs.items[i],
                     i < draft->entry_names.count ? draft->entry_names.items[i] : NULL);
    draft->command.inputs = draft->inputs.items;
    draft->command.input_count = draft->inputs.count;
}

static void prepare_compile(Arguments *arguments)
{
    shc_command *command = &arguments->draft->command;
    if (options_conflict(arguments->options))
        refuse(arguments, options_conflict(arguments->options));
    owner_of(command)->is_misused = false;
    if (command->syntax == SHC_SYNTAX_GLSLANG)
        set_limit_files_aside(arguments);
    read_limits(arguments);
    summarize(command, arguments->options);
    const char *conflict = conflict_of(arguments);
    if (conflict)
        refuse(arguments, conflict);
    list_inputs(arguments);
}

static void read_command(Arguments *arguments, const void *detail)
{
    const CommandWords *line = detail;
    shc_command *command = &arguments->draft->command;
    command->program = arena_format(arguments->arena, "%s", program_of(line));
    if (line->directory)
        arguments->options->directory = arena_format(arguments->arena, "%s", line->directory);
    size_t skipped = has_mode(line, "--glslc") || has_mode(line, "--dxc") ? 2 : MIN(line->count, 1);
    read_flags(arguments, line->count ? line->words + skipped : NULL, line->count - skipped);

    Text answer = {.arena = arguments->arena};
    flags_answer(&answer, command->request, command->syntax);
    if (command->request == SHC_REQUEST_COMPILE)
        prepare_compile(arguments);
    if (command->request == SHC_REQUEST_COMPILE && arguments->draft->prints_builtins)
        flags_list_builtins(&answer);
    command->answer = answer.length ? text_string(&answer) : NULL;
}

static void point_at_help(Arguments *arguments, const void *detail)
{
    (void)detail;
    arguments->options->error = arena_format(arguments->arena, "%s" USAGE_HINT, arguments->options->error);
}

const shc_command *shc_command_new(const char *const *words, size_t count, const char *directory)
{
    CommandWords line = {words, count, directory};
    OwnedCommand *owner = calloc(1, sizeof *owner);
    shc_options *options = owner ? shc_options_new(syntax_of(&line)) : NULL;
    if (!options) {
        free(owner);
        return NULL;
    }
    shc_command *command = &owner->draft.command;
    *command = (shc_command){.program = "shc", .syntax = options->syntax, .options = options};
    if (options_change(options, &owner->draft, read_command, &line) && owner->is_misused)
        options_change(options, NULL, point_at_help, NULL);
    command->error = options->error;
    free(owner->held);
    return command;
}

void shc_command_free(const shc_command *command)
{
    if (!command)
        return;
    const CommandDraft *draft = &owner_of(command)->draft;
    vector_each (i, &draft->inputs)
        if (draft->inputs.items[i].options != command->options)
            shc_options_free(draft->inputs.items[i].options);
    shc_options_free(command->options);
    free(owner_of(command));
}
