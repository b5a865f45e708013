/* Making, changing, cloning and freeing options. A clone is made by repeating the original's changes, so it needs no
   knowledge of the fields. */
#include "driver/flags/store.h"

#include <stdlib.h>

/* One call's flags, or the text of a .conf file. */
typedef struct OptionsStep {
    const char *const *flags;
    size_t count;
    const char *limits;
} OptionsStep;

struct OptionsStore {
    shc_options options;
    Context context;
    VECTOR(OptionsStep) history;
};

shc_options *shc_options_new(shc_syntax syntax)
{
    OptionsStore *store = calloc(1, sizeof *store);
    if (!store)
        return NULL;
    context_start(&store->context, NULL);
    options_start(&store->options, syntax);
    store->options.store = store;
    return &store->options;
}

void shc_options_free(shc_options *options)
{
    if (!options)
        return;
    context_release(&options->store->context);
    free(options->store);
}

const char *options_change(shc_options *options, CommandDraft *draft, OptionsChange *change, const void *detail)
{
    assert(options->store);
    Context *context = &options->store->context;
    jmp_buf unwind;
    context->unwind = &unwind;
    if (!setjmp(unwind))
        change(&(Arguments){.options = options, .draft = draft, .arena = &context->arena}, detail);
    else if (!options->error)
        options->error = "out of memory";
    context->unwind = NULL;
    return options->error;
}

static const char *keep(Arguments *arguments, const char *text)
{
    return text ? arena_string(arguments->arena, text, strlen(text)) : NULL;
}

void options_apply_flags(Arguments *arguments, const char *const *flags, size_t count)
{
    const char **kept = arena_array(arguments->arena, const char *, count);
    for (size_t i = 0; i < count; i++)
        kept[i] = keep(arguments, flags[i]);
    vector_push(arguments->arena, &arguments->options->store->history, (OptionsStep){kept, count, NULL});
    arguments->next = kept;
    arguments->end = kept + count;
    arguments_read_all(arguments);
}

void options_apply_limits(Arguments *arguments, const char *text)
{
    OptionsStep step = {.limits = keep(arguments, text)};
    vector_push(arguments->arena, &arguments->options->store->history, step);
    arguments_set_limits(arguments, text);
}

static void take_step(Arguments *arguments, const void *detail)
{
    const OptionsStep *step = detail;
    arguments->word = "resource limits";
    if (step->limits)
        options_apply_limits(arguments, step->limits);
    else
        options_apply_flags(arguments, step->flags, step->count);
}

const char *shc_options_add(shc_options *options, const char *const *flags, size_t count)
{
    return options_change(options, &(CommandDraft){0}, take_step, &(OptionsStep){flags, count, NULL});
}

const char *shc_options_set_limits(shc_options *options, const char *text)
{
    return options_change(options, NULL, take_step, &(OptionsStep){.limits = text});
}

static void set_directory(Arguments *arguments, const void *directory)
{
    arguments->options->directory = keep(arguments, directory);
}

const char *shc_options_set_directory(shc_options *options, const char *directory)
{
    return options_change(options, NULL, set_directory, directory);
}

static void copy_from(Arguments *arguments, const void *detail)
{
    const shc_options *original = detail;
    shc_options *options = arguments->options;
    for (uint32_t i = 0; !original->error && i < original->store->history.count; i++)
        take_step(arguments, &original->store->history.items[i]);
    options->stage = original->stage;
    options->language = original->language;
    options->directory = keep(arguments, original->directory);
    options->includes_files = original->includes_files;
    options->borrows_sources = original->borrows_sources;
    shc_options_set_includer(options, original->includer, original->includer_user);
    shc_options_set_file_reader(options, original->file_reader, original->file_reader_user);
    options->error = keep(arguments, original->error);
}

shc_options *shc_options_clone(const shc_options *options)
{
    shc_options *clone = shc_options_new(options->syntax);
    if (clone && options_change(clone, &(CommandDraft){0}, copy_from, options) && !options->error) {
        shc_options_free(clone);
        return NULL;
    }
    return clone;
}

void options_digest(const shc_options *options, Digest *digest)
{
    assert(options->store);
    vector_each (i, &options->store->history) {
        const OptionsStep *step = &options->store->history.items[i];
        if (step->limits)
            digest_string(digest, step->limits);
        for (size_t at = 0; at < step->count; at++)
            digest_string(digest, step->flags[at]);
    }
}
