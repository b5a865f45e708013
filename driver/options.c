/* The parts of shc_options that need no flags, and the names of stages. */
#include "driver/options.h"

void options_start(shc_options *options, shc_syntax syntax)
{
    *options = (shc_options){.syntax = syntax};
    settings_start(&options->settings);
    if (syntax == SHC_SYNTAX_DXC)
        options->warning_policy.levels[WARNING_NOT_IN_DXC] = WARNING_IS_OFF;
}

void shc_options_set_includer(shc_options *options, shc_include_callback *callback, void *user)
{
    options->includer = callback;
    options->includer_user = user;
}

void shc_options_set_file_reader(shc_options *options, shc_file_callback *callback, void *user)
{
    options->file_reader = callback;
    options->file_reader_user = user;
}

const char *shc_options_include_folder(const shc_options *options, size_t index)
{
    return index < options->include_folders.count ? options->include_folders.items[index] : NULL;
}

void shc_options_include_files(shc_options *options)
{
    options->includes_files = true;
}

Stage stage_of_word(const char *word)
{
    static const char long_names[][12] = {"vertex", "tesscontrol", "tesseval", "geometry", "fragment", "compute"};
    for (Stage stage = 0; stage < COUNT_OF(long_names); stage++)
        if (strcmp(word, long_names[stage]) == 0)
            return stage;
    return stage_of_suffix(word);
}

const char *shc_stage_name(shc_stage stage)
{
    return internal_stage(stage) == STAGE_COUNT ? NULL : stage_name(internal_stage(stage));
}

const char *shc_stage_suffix(shc_stage stage)
{
    return internal_stage(stage) == STAGE_COUNT ? NULL : stage_suffix(internal_stage(stage));
}
