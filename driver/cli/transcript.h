/* What a command has printed, kept until its turn comes. */
#ifndef SHC_DRIVER_CLI_TRANSCRIPT_H
#define SHC_DRIVER_CLI_TRANSCRIPT_H

#include "driver/cli/cli.h"

/* A zeroed one is empty. */
typedef struct Transcript {
    struct TranscriptPiece *first;
    struct TranscriptPiece *last;
} Transcript;

Console transcript_console(Transcript *transcript);
/* Prints it, and empties it. Returns false if some of it could not be written. */
bool transcript_play(Transcript *transcript, Console console);

#endif
