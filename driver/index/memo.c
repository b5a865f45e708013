#include "driver/index/memo.h"

#include <stdlib.h>

#include "driver/options.h"
#include "frontend/preprocess/token.h"

enum { NO_FILE = UINT32_MAX, SHORTEST_BODY = sizeof ";/**/" };

/* A function's body that could be left out. Its locations are the same in each check that has the same text before. */
typedef struct MemoBody {
    Location first; /* of the declaration */
    Location named_at;
    Location open; /* the braces */
    Location close;
    Location depends_until; /* the end of the top-level declaration, since a method sees the members after it */
    uint32_t file;
    uint32_t offset;
    uint32_t line_ends;
    bool is_reached;
} MemoBody;

typedef VECTOR(MemoBody) MemoBodies;

/* As much of a file as was read before the last body. */
typedef struct MemoFile {
    const char *name;
    const char *text;
    uint32_t length;
    bool is_whole;
} MemoFile;

struct shc_memo {
    Context memory;
    bool is_filled;
    uint8_t key[DIGEST_SIZE];
    VECTOR(MemoFile) files;
    Words found;       /* the file that each #include gave, after the source; or NO_FILE */
    MemoBodies bodies; /* in order */
};

typedef struct FoundFile {
    const SourceFile *file;
    Location before; /* the start of the segment that had the #include */
} FoundFile;

struct MemoRun {
    Index *index;
    shc_memo *memo;
    uint8_t key[DIGEST_SIZE];
    bool has_cursor;
    bool is_whole; /* nothing is left out */
    bool is_stale;
    bool has_patch_function; /* which a string names, and no call */
    VECTOR(FoundFile) found;
    uint32_t file_count; /* of the memo's that have been compared */
    const SourceFile *edited;
    MemoBodies bodies;
};

shc_memo *shc_memo_new(void)
{
    return calloc(1, sizeof(shc_memo));
}

static void forget(shc_memo *memo)
{
    context_release(&memo->memory);
    *memo = (shc_memo){0};
}

void shc_memo_free(shc_memo *memo)
{
    if (memo)
        forget(memo);
    free(memo);
}

MemoRun *memo_start(Index *index, const shc_options *options)
{
    const shc_query *query = index->query;
    if (!query->memo)
        return NULL;
    MemoRun *run = arena_new(index->arena, MemoRun);
    *run = (MemoRun){index, query->memo, .has_cursor = query_has_cursor(query)};
    Digest digest = digest_start();
    options_digest(options, &digest);
    digest_number(&digest, (uint64_t)options->syntax << 32 | index->unit->dialect.stage << 2 | index->is_hlsl << 1 |
                               query->is_fragment);
    digest_string(&digest, query->file ? query->file : "");
    digest_finish(&digest, run->key);
    run->is_whole = !run->memo->is_filled || memcmp(run->key, run->memo->key, DIGEST_SIZE) != 0;
    return run;
}

/* Using a memo. */

static void blank(char *text, const MemoBody *body)
{
    char *start = text + body->offset;
    size_t length = body->close - body->open + 1;
    memset(start, ' ', length);
    memset(start + strlen(";/*"), '\n', body->line_ends);
    start[0] = ';';
    start[1] = start[length - 1] = '/';
    start[2] = start[length - 2] = '*';
}

/* What stands at a cursor depends on no other body, reached or not. */
static void blank_bodies(const MemoRun *run, SourceFile *file, uint32_t number)
{
    char *text = NULL;
    vector_each (i, &run->memo->bodies) {
        const MemoBody *body = &run->memo->bodies.items[i];
        if (body->file != number || (body->is_reached && !run->has_cursor))
            continue;
        text = text ? text : arena_string(run->index->arena, file->text, file->length);
        blank(text, body);
    }
    if (text)
        *file = (SourceFile){.name = file->name, .text = text, .length = file->length, .alias = file->alias};
}

static bool has_same_text(const MemoFile *known, const SourceFile *file)
{
    bool has_length = known->is_whole ? file->length == known->length : file->length >= known->length;
    return has_length && memcmp(file->text, known->text, known->length) == 0;
}

void memo_take_file(MemoRun *run, SourceFile *file, bool is_edited)
{
    const shc_memo *memo = run->memo;
    const SourceMap *map = &run->index->context->sources;
    uint32_t turn = run->found.count;
    vector_push(run->index->arena, &run->found,
                (FoundFile){file, map->segments.count ? vector_last(&map->segments).start : NO_LOCATION});
    run->edited = is_edited && !run->edited ? file : run->edited;
    if (run->is_whole || turn >= memo->found.count)
        return;
    uint32_t number = memo->found.items[turn];
    bool is_new = number == run->file_count;
    if (!file || number == NO_FILE)
        run->is_stale = file || number != NO_FILE;
    else
        run->is_stale = strcmp(file->name, memo->files.items[number].name) != 0 ||
                        (is_new && !has_same_text(&memo->files.items[number], file));
    if (run->is_stale)
        context_unwind(run->index->context, UNWOUND_BY_ERROR);
    if (is_new)
        blank_bodies(run, file, run->file_count++);
}

/* The body whose declaration has the location, or NULL. */
static MemoBody *body_around(const MemoBodies *bodies, Location at)
{
    uint32_t low = 0;
    for (uint32_t high = bodies->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (bodies->items[middle].close < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low < bodies->count && bodies->items[low].first <= at ? &bodies->items[low] : NULL;
}

/* A call, a prototype or a second definition of a function that was blanked; or a note that points at one. */
static bool needs_blanked_body(const MemoRun *run)
{
    const Diagnostics *diagnostics = &run->index->context->diagnostics;
    vector_each (i, &diagnostics->reported) {
        list_each (const Diagnostic, message, diagnostics->reported.items[i]) {
            const MemoBody *body = body_around(&run->memo->bodies, message->at);
            if (body && !body->is_reached)
                return true;
        }
    }
    const IndexLog *log = &run->index->log;
    vector_each (i, &log->mentions) {
        const Mention *mention = &log->mentions.items[i];
        if (mention->kind != MENTION_FUNCTION)
            continue;
        const MemoBody *meant = body_around(&run->memo->bodies, mention->function->at);
        const MemoBody *declared = body_around(&run->memo->bodies, mention->at);
        declared = declared && declared->named_at == mention->at ? declared : NULL;
        if (meant != declared && ((meant && !meant->is_reached) || (declared && !declared->is_reached)))
            return true;
    }
    return false;
}

/* Making one. */

/* An entry point is reached with no call, and a function that is defined outside its struct has no prototype form. */
static bool may_be_left_out(const MemoRun *run, const Decl *function)
{
    const Settings *settings = run->index->settings;
    const Name *name = function->path->name;
    bool is_special = function->attributes || function->annotations || function->path->next || name_is(name, "main") ||
                      (settings->entry_name && name_is(name, settings->entry_name)) ||
                      (settings->source_entry_name && name_is(name, settings->source_entry_name));
    list_each (const QualifierSyntax, qualifier, function->type->qualifiers)
        is_special |= qualifier->word == WORD_EXPORT;
    return !is_special && !settings->entries.count && !settings->no_link && !settings->keep_uncalled;
}

static void take_bodies(MemoRun *run, const Decl *declaration, Location depends_until)
{
    const Stmt *body = declaration->body;
    if (declaration->kind == DECL_TEMPLATE)
        return;
    list_each (const Attribute, attribute, body ? declaration->attributes : NULL)
        run->has_patch_function |= text_equal_ignoring_case(attribute->name->text, "patchconstantfunc");
    bool is_in_order = body && declaration->first < body->at && body->at < body->last &&
                       (!run->bodies.count || vector_last(&run->bodies).close < declaration->first);
    if (is_in_order && may_be_left_out(run, declaration))
        vector_push(run->index->arena, &run->bodies,
                    (MemoBody){declaration->first, declaration->path->at, body->at, body->last, depends_until});
    const RecordSyntax *record = declaration->type && !body ? declaration->type->record : NULL;
    list_each (const Decl, member, record ? record->members : declaration->members)
        take_bodies(run, member, depends_until);
}

void memo_take_declaration(MemoRun *run, const Decl *declaration)
{
    if (!run->has_cursor)
        take_bodies(run, declaration, declaration->last);
}

/* Whether the text has no directive but whole conditionals, so that blanking it changes nothing after it. */
static bool is_self_contained(const char *text, const char *end, const char *limit)
{
    uint32_t depth = 0;
    while ((text = memchr(text, '#', (size_t)(end - text)))) {
        Lexeme word = {.start = scan_past_blanks(++text, limit, false)};
        word.end = word.start + cursor_word_length(word.start);
        bool continues = lexeme_spells(word, "else") || lexeme_spells(word, "elif") || lexeme_spells(word, "endif");
        if (continues ? !depth : strncmp(word.start, "if", 2) != 0)
            return false;
        depth += !continues - lexeme_spells(word, "endif");
    }
    return !depth;
}

/* Sets where the body lies in its file. False if it cannot be blanked there. */
static bool locate(const MemoRun *run, MemoBody *body, const Map *readings)
{
    const Index *index = run->index;
    Spot open = index_spot(index, body->open);
    Spot close = index_spot(index, body->close);
    if (open.file != close.file || close.offset - open.offset != body->close - body->open || open.file == run->edited ||
        map_get(readings, map_key(source_identity(open.file))).number != 1 ||
        source_macro_call(index->context, body->open) || source_macro_call(index->context, body->close))
        return false;
    const char *start = open.file->text + open.offset;
    const char *end = open.file->text + close.offset;
    for (const char *at = start; at < end; at++)
        body->line_ends += *at == '\n' || (*at == '\r' && at[1] != '\n');
    body->offset = open.offset;
    return *start == '{' && *end == '}' && body->close - body->open >= SHORTEST_BODY + body->line_ends &&
           is_self_contained(start, end, open.file->text + open.file->length);
}

/* Bodies count only before the first error, and before the part of the edited file that follows its includes. */
static Location first_unsettled(const MemoRun *run)
{
    const Context *context = run->index->context;
    Location limit = NO_LOCATION;
    vector_each (i, &context->sources.segments)
        if (context->sources.segments.items[i].file == run->edited)
            limit = context->sources.segments.items[i].start;
    vector_each (i, &run->bodies)
        if (run->bodies.items[i].open < limit && index_spot(run->index, run->bodies.items[i].open).file == run->edited)
            limit = run->bodies.items[i].first;
    vector_each (i, &context->diagnostics.reported) {
        const Diagnostic *diagnostic = context->diagnostics.reported.items[i];
        if (diagnostic->severity == SEVERITY_ERROR && diagnostic->at != NO_LOCATION)
            limit = MIN(limit, diagnostic->at);
    }
    return limit;
}

/* Through one of these, a body could change what follows it. */
static bool has_hidden_effects(const MemoRun *run)
{
    static const char words[][20] = {"__COUNTER__", "_Pragma"};
    vector_each (i, &run->index->context->sources.files)
        for (size_t word = 0; word < COUNT_OF(words); word++)
            if (strstr(run->index->context->sources.files.items[i]->text, words[word]))
                return true;
    return false;
}

/* How often each file was read from its start. */
static Map count_readings(const MemoRun *run)
{
    const SourceMap *map = &run->index->context->sources;
    Map readings = {0};
    vector_each (i, &map->segments) {
        const SourceSegment *segment = &map->segments.items[i];
        if (segment->offset == byte_order_mark_length(segment->file->text))
            map_slot(run->index->arena, &readings, map_key(source_identity(segment->file)))->number++;
    }
    return readings;
}

static void keep_blankable_bodies(MemoRun *run)
{
    Location limit = run->has_patch_function || has_hidden_effects(run) ? NO_LOCATION : first_unsettled(run);
    Map readings = count_readings(run);
    uint32_t count = 0;
    vector_each (i, &run->bodies)
        if (run->bodies.items[i].depends_until < limit && locate(run, &run->bodies.items[i], &readings))
            run->bodies.items[count++] = run->bodies.items[i];
    run->bodies.count = count;
}

/* A body with a warning or a note stays too. Callers mostly follow their callees, so going backwards seldom takes two
 * passes. */
static void mark_reached_bodies(MemoRun *run)
{
    const Index *index = run->index;
    vector_each (i, &index->context->diagnostics.reported) {
        list_each (const Diagnostic, message, index->context->diagnostics.reported.items[i]) {
            MemoBody *body = body_around(&run->bodies, message->at);
            if (body)
                body->is_reached = true;
        }
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = index->log.mentions.count; i--;) {
            const Mention *mention = &index->log.mentions.items[i];
            MemoBody *callee =
                mention->kind == MENTION_FUNCTION ? body_around(&run->bodies, mention->function->at) : NULL;
            if (!callee || callee->is_reached || mention->at == callee->named_at)
                continue;
            const MemoBody *caller = body_around(&run->bodies, mention->at);
            callee->is_reached = !caller || caller->is_reached || mention->at < caller->open;
            has_changed |= callee->is_reached;
        }
    }
}

/* A file to one more than the number of its bytes that were read up to the location. */
static Map lengths_read(const MemoRun *run, Location until)
{
    const SourceMap *map = &run->index->context->sources;
    Map lengths = {0};
    for (uint32_t i = 0; i < map->segments.count && map->segments.items[i].start <= until; i++) {
        const SourceSegment *segment = &map->segments.items[i];
        Location end = i + 1 < map->segments.count ? MIN(segment[1].start, until + 1) : until + 1;
        uint64_t *length = &map_slot(run->index->arena, &lengths, map_key(segment->file))->number;
        *length = MAX(*length, MIN(segment->offset + (end - segment->start), segment->file->length) + 1U);
    }
    return lengths;
}

static void fill(MemoRun *run)
{
    shc_memo *memo = run->memo;
    Arena *arena = &memo->memory.arena;
    Location until = run->bodies.count ? vector_last(&run->bodies).depends_until : NO_LOCATION;
    Map lengths = lengths_read(run, until);
    Map numbers = {0};
    for (uint32_t i = 0; i < run->found.count && run->found.items[i].before <= until; i++) {
        const SourceFile *file = run->found.items[i].file;
        uint64_t length = map_get(&lengths, map_key(file)).number;
        if (file && !length && !file->alias) /* it is read only later */
            break;
        uint64_t *number = &map_slot(run->index->arena, &numbers, map_key(file))->number;
        if (file && !*number) {
            length = length ? length - 1 : file->length;
            MemoFile known = {arena_format(arena, "%s", file->name), arena_string(arena, file->text, length),
                              (uint32_t)length, length == file->length};
            vector_push(arena, &memo->files, known);
            *number = memo->files.count;
        }
        vector_push(arena, &memo->found, file ? (uint32_t)*number - 1 : NO_FILE);
    }
    vector_each (i, &run->bodies) {
        MemoBody body = run->bodies.items[i];
        body.file = (uint32_t)map_get(&numbers, map_key(index_spot(run->index, body.open).file)).number - 1;
        vector_push(arena, &memo->bodies, body);
    }
    memcpy(memo->key, run->key, DIGEST_SIZE);
    memo->is_filled = memo->bodies.count > 0;
}

bool memo_finish(MemoRun *run)
{
    if (!run->is_whole) {
        bool is_of_use = !run->is_stale && (run->has_cursor || (!run->has_patch_function && !needs_blanked_body(run)));
        if (!is_of_use)
            forget(run->memo);
        return is_of_use;
    }
    if (run->has_cursor)
        return true;
    forget(run->memo);
    context_start(&run->memo->memory, run->index->context->unwind);
    if (run->bodies.count)
        keep_blankable_bodies(run);
    if (run->bodies.count) {
        mark_reached_bodies(run);
        fill(run);
    }
    return true;
}
