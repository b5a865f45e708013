/* What the libraries that stand in for other compilers share: a growing string, and lists of flags kept in one.

   They are clients of shc.h, so they have no arena and nothing unwinds. Instead a Bytes remembers that memory ran out
   and ignores later appends, so that a function checks once, at its end. */
#ifndef SHC_DRIVER_COMPAT_LAYER_H
#define SHC_DRIVER_COMPAT_LAYER_H

#include "driver/shc.h"
#include "support/attributes.h"

/* Marks the functions of an interface. Every other symbol is hidden. */
#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

/* The bound of a compiler object's shc_session. The program has not asked for one, so it is below the default. */
enum { COMPILER_SESSION_BYTES = 32 << 20 };

/* Start with {0}. */
typedef struct Bytes {
    char *data; /* followed by a zero; NULL until the first append */
    size_t length;
    size_t capacity;
    bool has_failed;
} Bytes;

/* Makes room for `count` more bytes and gives their start, or NULL. bytes_set_length then takes them in. */
char *bytes_reserve(Bytes *bytes, size_t count);
void bytes_set_length(Bytes *bytes, size_t length);
void bytes_append(Bytes *bytes, const void *data, size_t count);
/* Appends the other's contents, and takes on its failure. */
void bytes_join(Bytes *bytes, const Bytes *other);
void bytes_format(Bytes *bytes, const char *format, ...) PRINTF_LIKE(2, 3);
/* Replaces the contents. NULL counts as empty. */
void bytes_assign(Bytes *bytes, const char *string);
/* Never NULL. */
const char *bytes_string(const Bytes *bytes);
bool bytes_equal(const Bytes *left, const Bytes *right);
/* Leaves it empty, and ready for use. */
void bytes_free(Bytes *bytes);

/* Appends one word of a command line, with its terminating zero. */
void flags_add(Bytes *flags, const char *format, ...) PRINTF_LIKE(2, 3);
/* Pointers into the flags, from malloc; NULL if memory runs out. */
const char **flags_to_words(const Bytes *flags, size_t *count);
/* NULL if memory runs out. Options with a bad flag are returned too: compiling with them reports it. */
shc_options *flags_to_options(const Bytes *flags, shc_syntax syntax);
/* Whether a message from shc_options_add or its kin, which may be NULL, says that memory ran out. */
bool is_memory_error(const char *error);

/* A row of a table from the bits of an interface's mask to flags. */
typedef struct BitFlag {
    uint32_t bit;
    char flag[36];
} BitFlag;

void flags_add_bits(Bytes *flags, uint32_t mask, const BitFlag *table, size_t count);

/* The minor version in a VK_API_VERSION_1_x; 0 for any other number. */
uint32_t vulkan_minor_version(uint32_t version);
/* What follows the place and the severity in glslang's messages, and so in shaderc's: "'x' : undeclared identifier",
   and a line end. */
void append_glslang_message(Bytes *log, const shc_diagnostic *diagnostic);

#endif
