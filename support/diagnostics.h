/* Errors, warnings and their notes. They are collected here and put in source order when a unit ends. */
#ifndef SHC_SUPPORT_DIAGNOSTICS_H
#define SHC_SUPPORT_DIAGNOSTICS_H

#include <stdarg.h>

#include "support/source.h"
#include "support/warning.h"

/* A caution is a warning that -Werror does not make an error. It is for shaders that glslang, glslc or DXC accept
   silently, so that a build which passes with them passes with shc. */
typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_CAUTION } Severity;

/* An edit that mends an error: `text` in the place of `length` bytes, or inserted if that is 0. */
typedef struct Fix {
    Location at;
    uint32_t length;
    const char *text;
} Fix;

typedef struct Diagnostic {
    Severity severity;
    WarningName name;
    Location at;
    const char *token; /* the offending token or name; may be empty */
    const char *message;
    const char *linking;     /* the stage or stages being linked, or NULL for a compile error */
    struct Diagnostic *next; /* its notes */
    const Fix *fix;
    const struct Diagnostic *as_detected; /* for a missing token, the error at the token that came instead */
    bool names_unknown;                   /* it says that nothing declares its token */
} Diagnostic;

typedef struct Diagnostics {
    VECTOR(Diagnostic *) reported;
    uint32_t error_count;
    const char *linking; /* copied into each diagnostic */
    Diagnostic *latest;  /* where the next note attaches; NULL if that one was dropped */
    bool drops_warnings;
    bool warnings_fail;                   /* -Werror */
    WarningPolicy policy;                 /* the command line's */
    VECTOR(WarningPolicy) later_policies; /* the pragmas', by location */
} Diagnostics;

void report_list(Context *context, Severity severity, Location at, const char *token, const char *format,
                 va_list arguments) PRINTF_LIKE(5, 0);
void report(Context *context, Severity severity, Location at, const char *token, const char *format, ...)
    PRINTF_LIKE(5, 6);
/* Printed as `ERROR: file:line: 'token' : message`. */
void report_error(Context *context, Location at, const char *token, const char *format, ...) PRINTF_LIKE(4, 5);
void report_warning(Context *context, Location at, const char *token, const char *format, ...) PRINTF_LIKE(4, 5);
/* A warning that -Wno-NAME turns off. */
void report_named_warning(Context *context, WarningName name, Location at, const char *token, const char *format, ...)
    PRINTF_LIKE(5, 6);
/* A caution for code that glslang compiles, and drivers may run, although spirv-val rejects the module. */
void report_invalid_module(Context *context, Location at, const char *token, const char *reason);
/* Attaches a note to the latest error or warning. */
void report_note(Context *context, Location at, const char *format, ...) PRINTF_LIKE(3, 4);
/* Call right after an error about a name that nothing declares. A suggestion, unless NULL, gives a note and a fix. */
void report_unknown_name(Context *context, const char *suggestion);
/* Reports an unrecoverable error, such as an exceeded limit, and unwinds to the library's entry point. */
_Noreturn void report_fatal(Context *context, Location at, const char *token, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Orders the diagnostics from index `first` on by location, stably, with those that have none last. */
void diagnostics_sort(Context *context, uint32_t first);

#endif
