#include "support/words.h"

#include "support/text.h"

#define BLANKS " \t\r\n"

typedef struct WordReader {
    const char *at;
    char quote; /* the one that is open, or 0 */
    Text word;
} WordReader;

static void take_posix(WordReader *reader)
{
    char character = *reader->at++, next = *reader->at;
    bool escapes = character == '\\' && next && (!reader->quote || (reader->quote == '"' && strchr("\"\\$`", next)));
    if (escapes)
        text_append_char(&reader->word, *reader->at++);
    else if (character == reader->quote)
        reader->quote = 0;
    else if (!reader->quote && (character == '"' || character == '\''))
        reader->quote = character;
    else
        text_append_char(&reader->word, character);
}

/* Before a quote, each pair of backslashes is one, and an odd one makes the quote a character. */
static void take_windows(WordReader *reader)
{
    size_t backslashes = strspn(reader->at, "\\");
    if (reader->at[backslashes] != '"') {
        text_append_bytes(&reader->word, reader->at, MAX(backslashes, 1));
        reader->at += MAX(backslashes, 1);
        return;
    }
    text_append_bytes(&reader->word, reader->at, backslashes / 2);
    if (backslashes % 2)
        text_append_char(&reader->word, '"');
    else
        reader->quote = reader->quote ? '\0' : '"';
    reader->at += backslashes + 1;
}

bool words_split(Arena *arena, WordList *words, const char *text, Quoting quoting)
{
    while (*(text += strspn(text, BLANKS))) {
        if (*text == '#') {
            text += strcspn(text, "\r\n");
            continue;
        }
        WordReader reader = {.at = text, .word.arena = arena};
        while (*reader.at && (reader.quote || !strchr(BLANKS, *reader.at)))
            (quoting == QUOTING_POSIX ? take_posix : take_windows)(&reader);
        if (reader.quote)
            return false;
        const char *word = text_string(&reader.word);
        vector_push(arena, words, word);
        text = reader.at;
    }
    return true;
}

void words_append(Text *line, const char *word)
{
    bool is_quoted = !*word || word[strcspn(word, " \t\r\n\"'#$&()*;<>?`|")];
    text_append(line, line->length ? " " : "");
    text_append(line, is_quoted ? "\"" : "");
    for (const char *at = word; *at; at++) {
        char after_backslashes = at[strspn(at, "\\")];
        bool is_escaped = is_quoted && (after_backslashes == '"' || !after_backslashes);
        text_format(line, "%s%c", is_escaped ? "\\" : "", *at);
    }
    text_append(line, is_quoted ? "\"" : "");
}
