/* Searches for the edit that lets the parser go on, by running its automaton on a copy of its stack. */
#include "frontend/repair.h"

enum { TRIAL_DEPTH = 160, CONVINCING_TOKENS = 6, TOKENS_IN_SHORT_STATEMENT = 2, MOST_DELETED = 12 };

/* A stack that shares its lower part with the parser's, which may be very deep. */
typedef struct Trial {
    const Grammar *grammar;
    const ParserState *shared;
    uint32_t shared_count;
    uint32_t own_count;
    ParserState own[TRIAL_DEPTH];
} Trial;

typedef struct RepairSearch {
    const Grammar *grammar;
    ParserStack stack;
    const Lookahead *ahead;
    Repair best;
    uint32_t best_reach;
} RepairSearch;

static ParserState top_of(const Trial *trial)
{
    return trial->own_count ? trial->own[trial->own_count - 1] : trial->shared[trial->shared_count - 1];
}

static void pop(Trial *trial, uint32_t count)
{
    uint32_t own = MIN(count, trial->own_count);
    assert(count - own < trial->shared_count);
    trial->own_count -= own;
    trial->shared_count -= count - own;
}

/* Reduces, and shifts the token. After a failure the trial is of no further use. */
static bool feed(Trial *trial, int code)
{
    while (trial->own_count < TRIAL_DEPTH) {
        ParserAction action = trial->grammar->action(top_of(trial), code);
        if (action.shifts_to) {
            trial->own[trial->own_count++] = action.shifts_to;
            return true;
        }
        if (!action.rule)
            return false;
        pop(trial, action.rule_length);
        ParserState next = trial->grammar->after_reduction(top_of(trial), action.rule);
        trial->own[trial->own_count++] = next;
    }
    return false;
}

static Trial start_trial(const Grammar *grammar, ParserStack stack)
{
    return (Trial){.grammar = grammar, .shared = stack.states, .shared_count = stack.count};
}

bool parser_accepts(const Grammar *grammar, ParserStack stack, int code)
{
    Trial trial = start_trial(grammar, stack);
    return feed(&trial, code);
}

/* A trial runs no actions, so a name further on may be that of a struct which the lexer has not heard of yet. */
static bool feed_foreseen(Trial *trial, const Lookahead *ahead, uint32_t index)
{
    const Grammar *grammar = trial->grammar;
    int code = ahead->codes[index];
    bool precedes_name = index + 1 < ahead->count && ahead->codes[index + 1] == grammar->name;
    bool starts_declaration = index && ahead->codes[index - 1] == ';' && code == grammar->name && precedes_name;
    return feed(trial, starts_declaration ? grammar->type_name : code);
}

/* How many of the tokens ahead the parser passes after the edit. */
static uint32_t reach_of(const RepairSearch *search, Repair repair)
{
    Trial trial = start_trial(search->grammar, search->stack);
    pop(&trial, repair.retaken != 0);
    const int edits[] = {repair.retaken, repair.inserted[0], repair.inserted[1], repair.replacement};
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        if (edits[i] && !feed(&trial, edits[i]))
            return 0;
    uint32_t index = repair.deleted + (repair.replacement != 0);
    while (index < search->ahead->count && feed_foreseen(&trial, search->ahead, index))
        index++;
    return index;
}

/* Of edits that reach equally far, the one that is considered first wins. */
static void consider(RepairSearch *search, Repair repair)
{
    uint32_t reach = search->best_reach < search->ahead->count ? reach_of(search, repair) : 0;
    if (reach > search->best_reach) {
        search->best = repair;
        search->best_reach = reach;
    }
}

static void consider_insertions(RepairSearch *search, const int *codes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        consider(search, (Repair){.inserted = {codes[i]}});
}

/* `vec5 v;` has a type that is not known, and in `a = b <newline> c = d;` HLSL's lexer has taken b for one. */
static void consider_renaming(RepairSearch *search, RepairHints hints)
{
    const Grammar *grammar = search->grammar;
    if (hints.can_retake && !hints.previous_is_known && !hints.starts_line)
        consider(search, (Repair){.retaken = grammar->type_name});
    if (search->ahead->codes[0] == grammar->name && search->ahead->count > 1 &&
        search->ahead->codes[1] == grammar->name)
        consider(search, (Repair){.replacement = grammar->type_name});
}

static void consider_edits(RepairSearch *search, RepairHints hints)
{
    const Grammar *grammar = search->grammar;
    const int closers[] = {')', ']', grammar->close_angle, ';', '}'};
    const int others[] = {',', grammar->name, grammar->type_name, '=', '(', '{', '[', ':', '.',
                          '?', '+',           grammar->while_word};
    if (grammar->is_type)
        consider(search, (Repair){.inserted = {grammar->close_angle, grammar->is_type}});
    if (hints.lacks_open_brace)
        consider(search, (Repair){.inserted = {'{'}});
    consider_renaming(search, hints);
    if (hints.starts_line)
        consider(search, (Repair){.inserted = {';'}});
    consider_insertions(search, closers, COUNT_OF(closers));
    consider_insertions(search, others, COUNT_OF(others));
    for (size_t i = 0; hints.can_retake && i < COUNT_OF(closers); i++)
        consider(search, (Repair){.retaken = grammar->name, .inserted = {closers[i]}});
    for (size_t i = 0; hints.can_retake && i < COUNT_OF(others); i++)
        consider(search, (Repair){.retaken = grammar->name, .inserted = {others[i]}});
    if (search->ahead->codes[0])
        consider(search, (Repair){.deleted = 1});
    for (size_t i = 0; i < COUNT_OF(closers); i++) {
        consider(search, (Repair){.inserted = {closers[i], ';'}});
        consider(search, (Repair){.inserted = {grammar->name, closers[i]}});
        if (search->ahead->codes[0])
            consider(search, (Repair){.inserted = {closers[i]}, .deleted = 1});
    }
}

/* Such as the `(binding = 0)` that is left of a layout qualifier. */
static void consider_dropping_group(RepairSearch *search)
{
    const Lookahead *ahead = search->ahead;
    uint32_t depth = 0;
    for (uint32_t i = 0; ahead->codes[0] == '(' && i < MIN(ahead->count, MOST_DELETED); i++) {
        depth += (ahead->codes[i] == '(') - (ahead->codes[i] == ')');
        if (!depth) {
            consider(search, (Repair){.deleted = i + 1});
            return;
        }
    }
}

/* An edit must get past the end of the statement and a token more, or a good way into a long one. */
static uint32_t convincing_reach(const Lookahead *ahead)
{
    uint32_t end = 0;
    while (end < ahead->count && ahead->codes[end] != ';' && ahead->codes[end] != '{' && ahead->codes[end] != '}')
        end++;
    return MIN(MIN(end + 2, CONVINCING_TOKENS), ahead->count);
}

bool find_repair(const Grammar *grammar, ParserStack stack, const Lookahead *ahead, RepairHints hints, Repair *repair)
{
    assert(ahead->count > 0);
    RepairSearch search = {grammar, stack, ahead};
    consider_edits(&search, hints);
    consider_dropping_group(&search);
    *repair = search.best;
    /* The next line may lack its semicolon too. */
    if (hints.starts_line && repair->inserted[0] == ';' && search.best_reach >= TOKENS_IN_SHORT_STATEMENT)
        return true;
    return search.best_reach >= MIN(convincing_reach(ahead) + search.best.deleted, ahead->count);
}

/* Whatever can end a phrase comes before whatever can start one, so that closing always comes to an end. */
int find_closer(const Grammar *grammar, ParserStack stack)
{
    const int preferred[] = {
        ')', ']',           grammar->close_angle, grammar->is_value,   grammar->is_type, '}', ';', '{',
        ':', grammar->name, grammar->type_name,   grammar->while_word, grammar->step,    '(', '=', grammar->if_word};
    for (size_t i = 0; i < COUNT_OF(preferred); i++)
        if (preferred[i] && parser_accepts(grammar, stack, preferred[i]))
            return preferred[i];
    return 0;
}
