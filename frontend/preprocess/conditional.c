/* #if and its relatives. A group that is left out is passed over with no tokens made of it. */
#include "ast/index_log.h"
#include "frontend/preprocess/preprocessor.h"

static Conditional *open_conditional(Preprocessor *preprocessor, Location at, bool taken)
{
    if (preprocessor->conditionals.count >= LIMIT_NESTING)
        report_fatal(preprocessor->context, at, "#if", "conditionals are nested deeper than the limit of %d",
                     LIMIT_NESTING);
    vector_push(&preprocessor->context->arena, &preprocessor->conditionals, (Conditional){.at = at, .taken = taken});
    return &vector_last(&preprocessor->conditionals);
}

static bool read_condition(Preprocessor *preprocessor, const char *directive)
{
    Token token;
    int64_t value;
    preprocessor_next(preprocessor, &token);
    if (condition_evaluate(preprocessor, &token, &value)) {
        directive_expect_end(preprocessor, directive, &token);
        return value != 0;
    }
    /* Like glslang, read the group of a faulty condition. */
    directive_skip_rest(preprocessor);
    return true;
}

/* Notes the start of another group of the innermost conditional. */
static Conditional *continue_conditional(Preprocessor *preprocessor, Location at, const char *directive, bool is_else)
{
    if (!preprocessor->conditionals.count) {
        report_error(preprocessor->context, at, directive, "there is no #if before it");
        return NULL;
    }
    Conditional *conditional = &vector_last(&preprocessor->conditionals);
    if (conditional->has_else)
        report_error(preprocessor->context, at, directive, "cannot follow #else");
    conditional->has_else |= is_else;
    conditional->guard = NULL;
    if (is_else)
        directive_end(preprocessor, directive);
    return conditional;
}

/* Past a directive's # and the blanks after it. In a skipped group glslang takes `##else` for `#else`, and shaders
   rely on it. */
static const char *past_hash(const Preprocessor *preprocessor, const char *cursor)
{
    bool may_repeat = !preprocessor->is_hlsl && !preprocessor->settings->pedantic;
    do
        cursor = scan_past_blanks(cursor + 1, preprocessor->file.limit, false);
    while (may_repeat && *cursor == '#');
    return cursor;
}

/* Goes on to the next group that is chosen, or to the #endif, of the innermost conditional. Returns the location of
   that directive. */
static Location skip_to_chosen_group(Preprocessor *preprocessor)
{
    OpenFile *file = &preprocessor->file;
    uint32_t depth = preprocessor->conditionals.count;
    assert(depth > 0);
    while ((file->cursor = scan_to_directive(file->cursor, file->limit)) != file->limit) {
        Location at = reader_location(preprocessor, file->cursor);
        Lexeme word = {.end = past_hash(preprocessor, file->cursor)};
        file->cursor = word.end;
        if (scan_token(file->cursor, file->limit, &word) != TOKEN_NAME)
            continue;
        file->cursor = word.end;

        bool is_else = lexeme_spells(word, "else");
        if (lexeme_spells(word, "if") || lexeme_spells(word, "ifdef") || lexeme_spells(word, "ifndef")) {
            open_conditional(preprocessor, at, true);
        } else if (lexeme_spells(word, "endif")) {
            directive_endif(preprocessor, at);
            if (preprocessor->conditionals.count < depth)
                return at;
        } else if (is_else || lexeme_spells(word, "elif")) {
            Conditional *conditional = continue_conditional(preprocessor, at, is_else ? "#else" : "#elif", is_else);
            if (!conditional->taken && (is_else || read_condition(preprocessor, "#elif"))) {
                conditional->taken = true;
                return at;
            }
        }
    }
    Location end = reader_location(preprocessor, file->limit);
    conditionals_finish(preprocessor, end);
    return end;
}

static void skip_groups(Preprocessor *preprocessor)
{
    Location start = reader_location(preprocessor, preprocessor->file.cursor);
    index_skipped_group(preprocessor->context, start, skip_to_chosen_group(preprocessor));
}

void directive_if(Preprocessor *preprocessor, Location at)
{
    if (!open_conditional(preprocessor, at, read_condition(preprocessor, "#if"))->taken)
        skip_groups(preprocessor);
}

static void test_definition(Preprocessor *preprocessor, Location at, const char *directive, bool wanted)
{
    Token token;
    reader_next(preprocessor, &token);
    if (token.kind != TOKEN_NAME) {
        report_error(preprocessor->context, at, directive, "a macro's name must follow");
        open_conditional(preprocessor, at, true);
        return;
    }
    directive_end(preprocessor, directive);
    const Macro *macro = macro_of(preprocessor, token.name);
    index_macro(preprocessor->context, token.name, token.at, macro ? macro->at : NO_LOCATION, NO_LOCATION);
    Conditional *conditional = open_conditional(preprocessor, at, (macro != NULL) == wanted);
    if (!wanted && at == reader_location(preprocessor, preprocessor->file.first_token)) {
        conditional->guard = token.name;
        conditional->file = preprocessor->file.segment.file;
    }
    if (!conditional->taken)
        skip_groups(preprocessor);
}

void directive_ifdef(Preprocessor *preprocessor, Location at)
{
    test_definition(preprocessor, at, "#ifdef", true);
}

void directive_ifndef(Preprocessor *preprocessor, Location at)
{
    test_definition(preprocessor, at, "#ifndef", false);
}

void directive_elif(Preprocessor *preprocessor, Location at)
{
    if (continue_conditional(preprocessor, at, "#elif", false))
        skip_groups(preprocessor);
}

void directive_else(Preprocessor *preprocessor, Location at)
{
    if (continue_conditional(preprocessor, at, "#else", true))
        skip_groups(preprocessor);
}

void directive_endif(Preprocessor *preprocessor, Location at)
{
    if (!preprocessor->conditionals.count) {
        report_error(preprocessor->context, at, "#endif", "there is no #if before it");
        return;
    }
    Conditional conditional = vector_pop(&preprocessor->conditionals);
    directive_end(preprocessor, "#endif");
    const OpenFile *file = &preprocessor->file;
    if (conditional.guard && conditional.file == file->segment.file &&
        scan_past_blanks(file->cursor, file->limit, true) == file->limit)
        map_slot(&preprocessor->context->arena, &preprocessor->guards, map_key(conditional.file))->pointer =
            conditional.guard;
}

void conditionals_finish(Preprocessor *preprocessor, Location end)
{
    if (!preprocessor->conditionals.count)
        return;
    report_error(preprocessor->context, end, "", "missing #endif");
    report_note(preprocessor->context, vector_last(&preprocessor->conditionals).at, "the conditional starts here");
    preprocessor->conditionals.count = 0;
}
