/* SHA-256 (FIPS 180-4), for keys that are stored and so must never collide. */
#ifndef SHC_SUPPORT_DIGEST_H
#define SHC_SUPPORT_DIGEST_H

#include "support/attributes.h"

enum { DIGEST_SIZE = 32, DIGEST_BLOCK = 64 };

typedef struct Digest {
    uint32_t state[8];
    uint64_t length; /* in bytes */
    uint8_t block[DIGEST_BLOCK];
} Digest;

Digest digest_start(void);
void digest_bytes(Digest *digest, const void *bytes, size_t count);
void digest_number(Digest *digest, uint64_t number);
/* With its terminator, so that "ab", "c" differs from "a", "bc". */
void digest_string(Digest *digest, const char *string);
void digest_finish(Digest *digest, uint8_t hash[DIGEST_SIZE]);

#endif
