/* Options, and the tables of flags that set them. One table for each syntax also gives --help and the man page. */
#ifndef SHC_DRIVER_OPTIONS_H
#define SHC_DRIVER_OPTIONS_H

#include "ast/settings.h"
#include "driver/shc.h"
#include "sema/link/query.h"
#include "support/context.h"

typedef struct Input {
    const char *path;
    shc_stage stage;
    shc_language language;
} Input;

typedef enum Request {
    REQUEST_COMPILE,
    REQUEST_HELP,
    REQUEST_MANUAL,
    REQUEST_VERSION,
    REQUEST_BARE_VERSION,
    REQUEST_LIMITS,
    REQUEST_EXTENSIONS
} Request;
typedef enum Encoding { ENCODING_BINARY, ENCODING_HEX, ENCODING_NUMBERS, ENCODING_C_LIST, ENCODING_ASSEMBLY } Encoding;
typedef enum Style { STYLE_AUTOMATIC, STYLE_PLAIN, STYLE_PRETTY, STYLE_JSON } Style;
typedef enum Optimization { OPTIMIZE_NOTHING, OPTIMIZE_SPEED, OPTIMIZE_SIZE } Optimization;

/* What only the command line acts on. */
typedef struct Command {
    VECTOR(Input) inputs;
    VECTOR(const char *) limit_files;
    const char *output;
    const char *header_output;   /* DXC's -Fh */
    const char *assembly_output; /* DXC's -Fc */
    const char *reflection_output;
    const char *variable_name;
    const char *depfile;
    const char *depfile_target;
    uint32_t request;      /* Request */
    uint32_t encoding;     /* Encoding */
    uint32_t style;        /* Style */
    uint32_t optimization; /* Optimization */
    bool reads_stdin;
    bool separate_outputs; /* glslc's -c */
    bool wants_depfile;
    bool only_dependencies;
    bool validates;
    bool preserves_bindings;
    bool prints_listing;
    bool prints_assembly;
    bool prints_builtins;
    bool all_errors;
    bool error_columns;
    bool absolute_paths;
    bool quiet;
    bool silent;
} Command;

struct shc_options {
    Context context;
    jmp_buf unwind;
    const char *error;
    shc_syntax syntax;
    Settings settings; /* as the flags left them: options_settle completes a copy */
    shc_stage stage;
    shc_language language;
    bool is_library; /* DXC's lib profiles */
    bool has_profile;
    bool wants_spirv;              /* DXC's -spirv */
    const char *module_entry_name; /* DXC's -fspv-entrypoint-name */
    bool links;
    bool preprocesses;
    bool dumps_trees;
    bool drops_warnings;
    bool warnings_fail;
    bool strips_debug;
    bool queries;
    QueryOptions query;
    VECTOR(const char *) include_folders;
    bool includes_files;
    shc_include_callback *includer;
    void *includer_user;
    Command command;
};

/* How a flag takes its value. */
typedef enum Form {
    FORM_ALONE,
    FORM_JOINED,   /* -Idir, --name=value */
    FORM_OPTIONAL, /* -V, -V100 */
    FORM_SEPARATE, /* -o file */
    FORM_EITHER,
} Form;

typedef struct Flag Flag;

/* The words of a command line, as a flag's action sees them. */
typedef struct Arguments {
    shc_options *options;
    const char *const *next;
    const char *const *end;
    const char *word;  /* the flag as it was typed */
    const char *value; /* the options' own copy; NULL for FORM_ALONE */
} Arguments;

struct Flag {
    const char *names; /* separated by | */
    const char *value; /* how --help shows its value */
    void (*action)(Arguments *arguments, const Flag *flag);
    uint16_t field; /* an offset into shc_options */
    uint16_t number;
    uint8_t form; /* Form */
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

#define FIELD(name) offsetof(shc_options, name)
/* Rows for the plain kinds of flag, and for one with an action of its own. */
#define SWITCH(names, name, help)                                                                                      \
    {                                                                                                                  \
        names, "", flag_switch_on, FIELD(name), 0, FORM_ALONE, help                                                    \
    }
#define CHOICE(names, name, number, help)                                                                              \
    {                                                                                                                  \
        names, "", flag_choose, FIELD(name), number, FORM_ALONE, help                                                  \
    }
#define STRING(names, form, value, name, help)                                                                         \
    {                                                                                                                  \
        names, value, flag_store_string, FIELD(name), 0, form, help                                                    \
    }
#define IGNORED(names, form, value, help)                                                                              \
    {                                                                                                                  \
        names, value, flag_ignore, 0, 0, form, help                                                                    \
    }
#define ACTION(names, form, value, action, number, help)                                                               \
    {                                                                                                                  \
        names, value, action, 0, number, form, help                                                                    \
    }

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
void arguments_set_limits(Arguments *arguments, const char *text);
/* A stage by its file suffix or by glslc's name for it; STAGE_COUNT if there is none. */
Stage stage_of_word(const char *word);

/* Starts options in memory of the caller's. Release their context when done. */
void options_start(shc_options *options, shc_syntax syntax);
/* Why the flags do not go together, or NULL. */
const char *options_conflict(const shc_options *options);
bool options_make_spirv(const shc_options *options);
/* The settings for one compile: the flags', with the defaults that depend on other flags and on the language. */
Settings options_settle(Context *context, const shc_options *options, Language language);

static inline shc_stage public_stage(Stage stage)
{
    return stage == STAGE_COUNT ? SHC_STAGE_AUTOMATIC : (shc_stage)(stage + 1);
}

static inline Stage internal_stage(shc_stage stage)
{
    return stage >= SHC_STAGE_VERTEX && stage <= SHC_STAGE_MESH ? (Stage)(stage - 1) : STAGE_COUNT;
}

#endif
