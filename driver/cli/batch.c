/* Runs a batch. Each thread takes the next command that is left, and keeps what it prints. Whichever thread then finds
   the next command in the list's order finished prints that, so no thread ever waits for another. */
#include "driver/cli/batch.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "driver/cli/transcript.h"

enum { MOST_THREADS = 256 };

typedef struct Job {
    Transcript transcript;
    int status;
    atomic_bool is_done;
} Job;

typedef struct Batch {
    Cli cli; /* for the batch's own messages */
    CommandList list;
    size_t thread_count;
    char *list_text;
    Job *jobs; /* one for each command */
    atomic_size_t started;
    atomic_size_t finished;
    atomic_size_t printed;
    atomic_bool is_printing; /* the thread that set it owns the console, and the fields below */
    bool shows_progress;
    int status;
} Batch;

bool is_batch(const char *const *words, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (strcmp(words[i], "--batch") == 0)
            return true;
    return false;
}

static void print(Batch *batch, const char *text)
{
    Console console = batch->cli.console;
    if (*text)
        console.write(console.state, STANDARD_ERROR, text, strlen(text));
}

static void erase_progress(Batch *batch)
{
    print(batch, batch->shows_progress ? "\r\033[K" : "");
}

static void show_progress(Batch *batch)
{
    char line[64];
    if (!batch->shows_progress)
        return;
    snprintf(line, sizeof line, "\r[%lu/%lu]", (unsigned long)batch->finished,
             (unsigned long)batch->list.commands.count);
    print(batch, line);
}

static bool has_job_to_print(Batch *batch)
{
    size_t next = batch->printed;
    return next < batch->list.commands.count && batch->jobs[next].is_done;
}

static void print_finished(Batch *batch)
{
    do {
        if (atomic_exchange(&batch->is_printing, true))
            return; /* that thread looks again when it is through */
        for (; has_job_to_print(batch); batch->printed++) {
            Job *job = &batch->jobs[batch->printed];
            if (job->transcript.first)
                erase_progress(batch);
            if (!transcript_play(&job->transcript, batch->cli.console))
                job->status = MAX(job->status, EXIT_USAGE);
            batch->status = MAX(batch->status, job->status);
        }
        show_progress(batch);
        batch->is_printing = false;
    } while (has_job_to_print(batch));
}

static void run_job(Batch *batch, const ListedCommand *listed, Job *job)
{
    Cli cli = {
        .command = shc_command_new(listed->words.items, listed->words.count, listed->directory),
        .directory = listed->directory,
        .console = transcript_console(&job->transcript),
        .session = batch->cli.session,
        .list_path = batch->list.path,
        .list_line = listed->line,
    };
    job->status = cli_run(&cli);
    shc_command_free(cli.command);
}

static void work(void *state)
{
    Batch *batch = state;
    for (size_t index; (index = batch->started++) < batch->list.commands.count;) {
        run_job(batch, &batch->list.commands.items[index], &batch->jobs[index]);
        batch->finished++;
        batch->jobs[index].is_done = true;
        print_finished(batch);
    }
}

static bool read_thread_count(Batch *batch, const char *number)
{
    char *end;
    unsigned long count = strtoul(number, &end, 10);
    if (*end || count < 1 || count > MOST_THREADS)
        return cli_fail(&batch->cli, "-j: expected a number from 1 to %d, not '%s'", MOST_THREADS, number);
    batch->thread_count = count;
    return true;
}

static bool read_arguments(Batch *batch, const char *const *words, size_t count)
{
    CommandList *list = &batch->list;
    vector_push(list->arena, &list->launcher, words[0]);
    for (size_t i = 1; i < count; i++) {
        const char *word = words[i], *value = i + 1 < count ? words[i + 1] : "";
        if (i == 1 && (strcmp(word, "--glslc") == 0 || strcmp(word, "--dxc") == 0)) {
            vector_push(list->arena, &list->launcher, word);
        } else if (strcmp(word, "--batch") == 0 && !list->path) {
            list->path = value;
            i++;
        } else if (strncmp(word, "-j", 2) != 0) {
            return cli_fail(&batch->cli, "%s: --batch takes one list, and no flag but -j; put the others in the list",
                            word);
        } else if (!read_thread_count(batch, word[2] ? word + 2 : value)) {
            return false;
        } else {
            i += !word[2];
        }
    }
    return (list->path && *list->path) || cli_fail(&batch->cli, "--batch: expected <file> after it");
}

static bool read_list(Batch *batch)
{
    CommandList *list = &batch->list;
    size_t length;
    if (!(batch->list_text = file_read_input(list->path, &length)))
        return cli_fail(&batch->cli, "cannot read %s: %s", list->path, file_error(errno));
    if (length > (size_t)LIMIT_SOURCE_MIB << 20)
        return cli_fail(&batch->cli, "%s is larger than the limit of %d MiB", list->path, LIMIT_SOURCE_MIB);
    const char *text = file_text(batch->list_text, length);
    if (!text)
        return cli_fail(&batch->cli, "%s is UTF-16, or no text at all; save it as UTF-8", list->path);
    return command_list_read(list, text) ||
           cli_fail(&batch->cli, "%s:%u: %s", list->path, list->error_line, list->error);
}

static int run(Batch *batch, const char *const *words, size_t count)
{
    if (!read_arguments(batch, words, count) || !read_list(batch))
        return EXIT_USAGE;
    size_t job_count = batch->list.commands.count;
    batch->jobs = arena_array(batch->cli.arena, Job, job_count);
    batch->shows_progress = is_terminal(STANDARD_ERROR);
    size_t thread_count = batch->thread_count ? batch->thread_count : MIN(processor_count(), MOST_THREADS);
    run_on_threads(MIN(thread_count, job_count), work, batch);
    erase_progress(batch);
    return batch->status;
}

static int run_guarded(Batch *batch, Context *context, const char *const *words, size_t count)
{
    jmp_buf unwind;
    context_start(context, &unwind);
    batch->cli.arena = batch->list.arena = &context->arena;
    if (!setjmp(unwind))
        return run(batch, words, count);
    print(batch, "shc: error: out of memory\n");
    return EXIT_USAGE;
}

int run_batch(const char *const *words, size_t count, Console console)
{
    const shc_command own = {.program = path_base_name(words[0])};
    Batch batch = {.cli = {.command = &own, .console = console, .session = shc_session_new(0)}};
    Context context;
    int status = run_guarded(&batch, &context, words, count);
    context_release(&context);
    free(batch.list_text);
    shc_session_free(batch.cli.session);
    return status;
}
