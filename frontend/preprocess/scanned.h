/* A file's plain tokens, scanned once for all the compiles of a session. Scanning from one place always gives the same
   token, so the reader may take the one that follows its cursor from here whenever there is one. */
#ifndef SHC_FRONTEND_PREPROCESS_SCANNED_H
#define SHC_FRONTEND_PREPROCESS_SCANNED_H

#include "frontend/preprocess/plain.h"

/* A PlainToken by its offsets. Its gap starts where the one before it ends. */
typedef struct ScannedToken {
    uint32_t start;
    uint32_t end;
    uint32_t name; /* of a TOKEN_NAME: its number among the file's distinct names, so that each is interned once */
    uint8_t kind;
    uint8_t gap;
} ScannedToken;

/* The first token only says where the text starts, and the last ends past every offset. */
typedef struct ScannedFile {
    uint32_t name_count;
    ScannedToken tokens[];
} ScannedFile;

#endif
