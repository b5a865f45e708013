/* The tables of flags, one for each syntax, and what their actions may call. The tables also give --help and the man
   page. */
#ifndef SHC_DRIVER_FLAGS_FLAGS_H
#define SHC_DRIVER_FLAGS_FLAGS_H

#include "driver/options.h"
#include "driver/shc_command.h"

/* How a flag takes its value. */
typedef enum Form {
    FORM_ALONE,
    FORM_JOINED,   /* -Idir, --name=value */
    FORM_OPTIONAL, /* -V, -V100 */
    FORM_SEPARATE, /* -o file */
    FORM_EITHER,   /* -Idir, -I dir */
} Form;

typedef struct Flag Flag;

/* What the flags say that does not bear on compiling. shc_options_add drops it. */
typedef struct CommandDraft {
    shc_command command;
    VECTOR(shc_input) inputs;
    VECTOR(const char *) entry_names; /* glslc: the -fentry-point that stood before each input */
    VECTOR(const char *) limit_files;
    bool reads_stdin;
    bool prints_builtins;
} CommandDraft;

/* The words of a command line, as a flag's action sees them. They last as long as the options. */
typedef struct Arguments {
    shc_options *options;
    CommandDraft *draft;
    Arena *arena; /* the options' own */
    const char *const *next;
    const char *const *end;
    const char *word;  /* the flag as it was typed */
    const char *value; /* NULL for FORM_ALONE */
} Arguments;

struct Flag {
    const char *names; /* separated by | */
    const char *value; /* how --help shows its value */
    void (*action)(Arguments *arguments, const Flag *flag);
    uint16_t field;  /* an offset into shc_options, or with IN_COMMAND into the CommandDraft */
    uint16_t number; /* for the action: the choice to store, or a resource class */
    uint8_t form;    /* Form */
    const char *help;
};

typedef struct FlagTable {
    const char *program;
    const char *introduction;
    const Flag *flags;
    size_t count;
} FlagTable;

extern const FlagTable glslang_flags, glslc_flags, dxc_flags;
/* Those of shc's own that every syntax takes. */
extern const FlagTable common_flags;
const FlagTable *flags_of(shc_syntax syntax);

enum { IN_COMMAND = 0x8000 };
_Static_assert(sizeof(shc_options) < IN_COMMAND, "an offset leaves that bit free");
#define FIELD(name) offsetof(shc_options, name)
#define COMMAND_FIELD(name) (IN_COMMAND | offsetof(CommandDraft, name))

/* Rows for the plain kinds of flag, which set a field of the options or of the command, and for one with an action. */
#define ROW(...)                                                                                                       \
    {                                                                                                                  \
        __VA_ARGS__                                                                                                    \
    }
#define SWITCH(names, name, help) ROW(names, "", flag_switch_on, FIELD(name), 0, FORM_ALONE, help)
#define CHOICE(names, name, number, help) ROW(names, "", flag_choose, FIELD(name), number, FORM_ALONE, help)
#define STRING(names, form, value, name, help) ROW(names, value, flag_store_string, FIELD(name), 0, form, help)
#define COMMAND_SWITCH(names, name, help) ROW(names, "", flag_switch_on, COMMAND_FIELD(name), 0, FORM_ALONE, help)
#define COMMAND_CHOICE(names, name, number, help)                                                                      \
    ROW(names, "", flag_choose, COMMAND_FIELD(name), number, FORM_ALONE, help)
#define COMMAND_STRING(names, form, value, name, help)                                                                 \
    ROW(names, value, flag_store_string, COMMAND_FIELD(name), 0, form, help)
/* Starts a group in --help and the man page. It has no names, so no word matches it. */
#define HEADING(title) ROW("", "", flag_ignore, 0, 0, FORM_ALONE, title)
#define IGNORED(names, form, value, help) ROW(names, value, flag_ignore, 0, 0, form, help)
#define ACTION(names, form, value, action, number, help) ROW(names, value, action, 0, number, form, help)

/* Actions that several syntaxes share. */
void flag_switch_on(Arguments *arguments, const Flag *flag);
void flag_choose(Arguments *arguments, const Flag *flag);
void flag_store_string(Arguments *arguments, const Flag *flag);
void flag_ignore(Arguments *arguments, const Flag *flag);
void flag_define(Arguments *arguments, const Flag *flag);
void flag_undefine(Arguments *arguments, const Flag *flag);
void flag_include_folder(Arguments *arguments, const Flag *flag);
void flag_target(Arguments *arguments, const Flag *flag);
void flag_glsl_version(Arguments *arguments, const Flag *flag);
void flag_shift(Arguments *arguments, const Flag *flag);
void flag_resource_bindings(Arguments *arguments, const Flag *flag);

/* For actions. Each rejects the command line if the word is missing or malformed. */
_Noreturn void arguments_reject(Arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);
const char *arguments_take(Arguments *arguments, const char *what);
uint32_t arguments_number(Arguments *arguments, const char *word);
/* The index of the flag's value among the choices that --help shows for it, as in "{bin|num|c}". */
uint32_t arguments_choice(Arguments *arguments, const Flag *flag);
void arguments_set_limits(Arguments *arguments, const char *text);

/* read.c: applies each of the remaining words. */
void arguments_read_all(Arguments *arguments);

/* help.c: the text that a request asks for; nothing for one that the program answers itself. */
void flags_answer(Text *text, shc_request request, shc_syntax syntax);
void flags_list_builtins(Text *text);

/* limits.c: the defaults of a syntax. */
void flags_list_limits(Text *text, shc_syntax syntax);

#endif
