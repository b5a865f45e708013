/* Diagnostics as text: one line each as glslang or glslc prints them, with the source as clang does, or as JSON.
   It uses only the public headers, and both the library (for SHC_TEXT_LOG) and the program are built with it. */
#ifndef SHC_DRIVER_LOG_LOG_H
#define SHC_DRIVER_LOG_LOG_H

#include "driver/shc_command.h"
#include "support/text.h"

typedef struct LogPrinter {
    Text text;
    shc_syntax syntax;   /* whose form the plain style has */
    shc_style style;     /* automatic counts as plain */
    const char *program; /* stands for the place of a message that has none */
    shc_place_form place_form;
    bool names_warnings; /* as in [-Wmacro-redefined] */
    bool has_colour;
    bool has_columns;     /* in glslang's form */
    bool all_errors;      /* -C: places are exact, where otherwise the plain style has glslang's */
    bool has_opened_json; /* the caller closes the array */
    const char *(*spell_file)(void *user, const char *name); /* may be NULL */
    void *user;
} LogPrinter;

/* Appends it with its notes. */
void log_diagnostic(LogPrinter *printer, const shc_diagnostic *diagnostic);

#endif
