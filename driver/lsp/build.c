#include "driver/lsp/build.h"

#include <unistd.h>

#include "driver/lsp/database.h"
#include "driver/lsp/guess.h"

/* What the name and the text say, and what a compile_flags.txt adds. */
typedef struct Guess {
    const File *shader;
    shc_language language;
    shc_stage stage;
    const char *directory;
    WordList flags;
} Guess;

static const shc_command *read_command(Server *server, const WordList *words, const char *directory)
{
    shc_command_free(server->command);
    server->command = shc_command_new(words->items, words->count, directory);
    if (!server->command)
        context_unwind(&server->context, UNWOUND_OUT_OF_MEMORY);
    return server->command;
}

static Build build_from(const shc_input *input, const File *shader, const char *directory)
{
    return (Build){
        input->options, {input->path, shader->text, shader->length, input->stage, input->language}, directory};
}

/* Returns why the entry cannot be used, or NULL. */
static const char *use_entry(Server *server, const DatabaseEntry *entry, const File *shader, Build *build)
{
    const shc_command *command = read_command(server, &entry->words, entry->directory);
    if (command->error)
        return command->error;
    for (size_t i = 0; i < command->input_count; i++) {
        const shc_input *input = &command->inputs[i];
        if (command->input_count > 1 &&
            strcmp(path_canonical(server, entry->directory, input->path), shader->path) != 0)
            continue;
        *build = build_from(input, shader, entry->directory);
        build->source.name = shader->path;
        /* Another of the inputs may have the entry point. */
        build->is_fragment = command->links && command->input_count > 1;
        return NULL;
    }
    return "the file is not among the command's inputs";
}

static bool has_flag(const Guess *guess, const char *prefix)
{
    vector_each (i, &guess->flags)
        if (strncmp(guess->flags.items[i], prefix, strlen(prefix)) == 0)
            return true;
    return false;
}

static void add_word(Server *server, WordList *words, bool applies, const char *word)
{
    if (applies)
        vector_push(server->arena, words, word);
}

/* As a library, every function is checked and none need be an entry point. */
static void add_dxc_defaults(Server *server, const Guess *guess, WordList *words)
{
    static const char profiles[SHC_STAGE_MESH + 1][4] = {
        [SHC_STAGE_VERTEX] = "vs",   [SHC_STAGE_TESS_CONTROL] = "hs", [SHC_STAGE_TESS_EVALUATION] = "ds",
        [SHC_STAGE_GEOMETRY] = "gs", [SHC_STAGE_FRAGMENT] = "ps",     [SHC_STAGE_COMPUTE] = "cs",
        [SHC_STAGE_TASK] = "as",     [SHC_STAGE_MESH] = "ms",
    };
    const char *profile = profiles[guess->stage][0] ? profiles[guess->stage] : "lib";
    add_word(server, words, !has_flag(guess, "-T") && !has_flag(guess, "/T"),
             arena_format(server->arena, "-T%s_6_8", profile));
    add_word(server, words, true, "-spirv");
    add_word(server, words, !has_flag(guess, "-fspv-target-env"), "-fspv-target-env=vulkan1.3");
    add_word(server, words, strstr(guess->shader->text, "16_t"), "-enable-16bit-types");
}

static void add_glslc_defaults(Server *server, const Guess *guess, WordList *words)
{
    bool lacks_version = guess->language == SHC_LANGUAGE_GLSL && !glsl_version_of(guess->shader);
    add_word(server, words, !has_flag(guess, "--target-env"), "--target-env=vulkan1.3");
    add_word(server, words, lacks_version && !has_flag(guess, "-std"), "-std=460");
}

/* With no target, glslang checks a shader by OpenGL's rules. */
static void add_glslang_defaults(Server *server, const Guess *guess, WordList *words)
{
    bool is_glsl = guess->language == SHC_LANGUAGE_GLSL;
    bool has_target = has_flag(guess, "-V") || has_flag(guess, "-G") || has_flag(guess, "--target-env") ||
                      has_flag(guess, "--client");
    bool needs_target = !has_target && !(is_glsl && guess_is_for_opengl(guess->shader));
    bool needs_version = is_glsl && guess_is_header(guess->shader) && !glsl_version_of(guess->shader) &&
                         !has_flag(guess, "--glsl-version");
    add_word(server, words, needs_target, "--target-env");
    add_word(server, words, needs_target, "vulkan1.3");
    add_word(server, words, needs_version, "--glsl-version");
    add_word(server, words, needs_version, "460");
    add_word(server, words, needs_version, "-P#extension GL_GOOGLE_include_directive : enable");
}

static bool is_mode(const char *flag)
{
    return strcmp(flag, "--dxc") == 0 || strcmp(flag, "--glslc") == 0;
}

/* Returns why the flags are not of that syntax, or NULL. */
static const char *use_syntax(Server *server, const Guess *guess, shc_syntax syntax, Build *build)
{
    static const struct {
        const char *program;
        void (*add_defaults)(Server *server, const Guess *guess, WordList *words);
    } syntaxes[] = {
        [SHC_SYNTAX_GLSLANG] = {"shc", add_glslang_defaults},
        [SHC_SYNTAX_GLSLC] = {"glslc", add_glslc_defaults},
        [SHC_SYNTAX_DXC] = {"dxc", add_dxc_defaults},
    };
    const File *shader = guess->shader;
    WordList words = {0};
    add_word(server, &words, true, syntaxes[syntax].program);
    syntaxes[syntax].add_defaults(server, guess, &words);
    vector_each (i, &guess->flags)
        add_word(server, &words, !is_mode(guess->flags.items[i]), guess->flags.items[i]);
    add_word(server, &words, true, "shader");
    const shc_command *command = read_command(server, &words, guess->directory);
    if (command->error)
        return arena_format(server->arena, "%s", command->error);

    *build = build_from(&command->inputs[command->input_count - 1], shader, guess->directory);
    build->source.name = shader->path;
    bool is_library = syntax == SHC_SYNTAX_DXC && !guess->stage && !has_flag(guess, "-T");
    bool has_entry = is_library ? strstr(shader->text, "[shader(") != NULL
                                : file_has_word(shader, command->entry_point ? command->entry_point : "main");
    build->is_fragment = !has_entry || guess_is_header(shader);
    bool states_stage = has_flag(guess, "-S") || (syntax == SHC_SYNTAX_GLSLC && strstr(shader->text, "shader_stage"));
    if (syntax != SHC_SYNTAX_DXC && !build->source.stage && !states_stage)
        build->source.stage = guess->stage || strstr(shader->text, "[shader(") ? guess->stage : SHC_STAGE_FRAGMENT;
    if (!build->source.language)
        build->source.language = guess->language;
    return NULL;
}

/* The flags are tried in the syntax that suits the shader best, and then in the others. */
static const char *use_guess(Server *server, const Guess *guess, Build *build)
{
    static const shc_syntax for_hlsl[] = {SHC_SYNTAX_DXC, SHC_SYNTAX_GLSLANG, SHC_SYNTAX_GLSLC};
    static const shc_syntax for_vulkan[] = {SHC_SYNTAX_GLSLC, SHC_SYNTAX_GLSLANG, SHC_SYNTAX_GLSLANG};
    static const shc_syntax for_opengl[] = {SHC_SYNTAX_GLSLANG, SHC_SYNTAX_GLSLC, SHC_SYNTAX_GLSLC};
    if (has_flag(guess, "--dxc") || has_flag(guess, "--glslc"))
        return use_syntax(server, guess, has_flag(guess, "--dxc") ? SHC_SYNTAX_DXC : SHC_SYNTAX_GLSLC, build);
    const shc_syntax *order = for_hlsl;
    if (guess->language == SHC_LANGUAGE_GLSL)
        order = guess_is_for_opengl(guess->shader) || has_flag(guess, "-S") ? for_opengl : for_vulkan;
    const char *first_problem = NULL;
    for (size_t i = 0; i < COUNT_OF(for_hlsl); i++) {
        const char *problem = use_syntax(server, guess, order[i], build);
        if (!problem)
            return NULL;
        first_problem = first_problem ? first_problem : problem;
    }
    return first_problem;
}

const char *flags_file_above(Server *server, const char *path)
{
    while ((path = path_parent(server, path))) {
        const char *flags = path_join(server, path, "compile_flags.txt");
        if (access(flags, F_OK) == 0)
            return flags;
    }
    return NULL;
}

/* One to a line, as clangd reads them. */
static WordList read_flags(Server *server, const char *path)
{
    WordList flags = {0};
    const File *file = file_at(server, path_canonical(server, NULL, path));
    const char *line = file ? file->text : "";
    line += strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (; *(line += strspn(line, " \t\r\n")); line += strcspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        while (line[length - 1] == ' ' || line[length - 1] == '\t')
            length--;
        add_word(server, &flags, line[0] != '#', arena_string(server->arena, line, length));
    }
    return flags;
}

static bool is_on_disk(const File *file)
{
    return !file->document || file->document->is_file;
}

/* Returns whether it was used. */
static bool use_database(Server *server, const File *shader, Build *build, const char **problem)
{
    Databases databases = databases_above(server, shader->path);
    const DatabaseEntry *entry = database_find(&databases, shader->path);
    const char *fault = entry ? use_entry(server, entry, shader, build) : NULL;
    if (fault)
        *problem = arena_format(server->arena, "the command in compile_commands.json is ignored: %s", fault);
    for (uint32_t i = 0; !entry && !*problem && i < databases.count; i++)
        if (databases.items[i]->problem)
            *problem =
                arena_format(server->arena, "%s is ignored: %s", databases.items[i]->path, databases.items[i]->problem);
    return entry && !fault;
}

Build build_of(Server *server, const File *shader)
{
    Build build = {0};
    const char *problem = NULL;
    if (is_on_disk(shader) && use_database(server, shader, &build, &problem))
        return build;
    Guess guess = {shader, guess_language(shader)};
    guess.stage = guess_stage(shader, guess.language);
    const char *flags = is_on_disk(shader) ? flags_file_above(server, shader->path) : NULL;
    if (flags) {
        guess.directory = path_parent(server, flags);
        guess.flags = read_flags(server, flags);
    }
    const char *fault = use_guess(server, &guess, &build);
    if (fault) {
        problem = arena_format(server->arena, "%s is ignored: %s", flags, fault);
        guess.flags.count = 0;
        use_guess(server, &guess, &build);
    }
    if (!build.options) /* only a lack of memory fails the defaults */
        context_unwind(&server->context, UNWOUND_OUT_OF_MEMORY);
    build.problem = problem;
    return build;
}

bool build_has_own(Server *server, const File *file)
{
    if (!is_on_disk(file))
        return true;
    Databases databases = databases_above(server, file->path);
    if (database_find(&databases, file->path))
        return true;
    /* A shader that the build does not compile may be a part of one that it does. */
    vector_each (i, &databases)
        if (databases.items[i]->entries.count)
            return false;
    return !guess_is_header(file);
}
