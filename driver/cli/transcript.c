#include "driver/cli/transcript.h"

#include <stdlib.h>

typedef struct TranscriptPiece {
    struct TranscriptPiece *next;
    Channel channel;
    size_t size;
    char bytes[];
} TranscriptPiece;

static bool record(void *state, Channel channel, const void *bytes, size_t size)
{
    Transcript *transcript = state;
    TranscriptPiece *piece = malloc(sizeof *piece + size);
    if (!piece)
        return false;
    *piece = (TranscriptPiece){.channel = channel, .size = size};
    memcpy(piece->bytes, bytes, size);
    *(transcript->last ? &transcript->last->next : &transcript->first) = piece;
    transcript->last = piece;
    return true;
}

Console transcript_console(Transcript *transcript)
{
    return (Console){record, transcript};
}

bool transcript_play(Transcript *transcript, Console console)
{
    bool is_written = true;
    for (TranscriptPiece *piece = transcript->first, *next; piece; piece = next) {
        next = piece->next;
        is_written &= console.write(console.state, piece->channel, piece->bytes, piece->size);
        free(piece);
    }
    *transcript = (Transcript){0};
    return is_written;
}
