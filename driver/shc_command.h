/* Whole command lines, for programs that act on them as shc does: which files a command reads, the options that it
   compiles them with, and what it writes. Reading a command compiles nothing and writes nothing. */
#ifndef SHC_COMMAND_H
#define SHC_COMMAND_H

#include "shc.h"

#ifdef __cplusplus
extern "C" {
#endif

/* This struct will not grow. */
typedef struct shc_input {
    const char *path; /* as it was given; "-" is standard input */
    shc_stage stage;  /* these two are for its shc_source */
    shc_language language;
    shc_options *options; /* the command's own, unless a flag applies to only some of the inputs */
} shc_input;

typedef enum shc_request {
    SHC_REQUEST_COMPILE,
    SHC_REQUEST_HELP,
    SHC_REQUEST_MANUAL,
    SHC_REQUEST_VERSION,
    SHC_REQUEST_BARE_VERSION,
    SHC_REQUEST_LIMITS,
    SHC_REQUEST_EXTENSIONS
} shc_request;

/* How a module is written: as bytes, by glslang's -x, by glslc's -mfmt=num and -mfmt=c, or as assembly. */
typedef enum shc_encoding {
    SHC_ENCODING_BINARY,
    SHC_ENCODING_HEX,
    SHC_ENCODING_NUMBERS,
    SHC_ENCODING_C_LIST,
    SHC_ENCODING_ASSEMBLY
} shc_encoding;

/* DXC's -fdiagnostics-format=: a.hlsl:3:7:, a.hlsl(3,7): or a.hlsl +3:7:. */
typedef enum shc_place_form { SHC_PLACE_CLANG, SHC_PLACE_MSVC, SHC_PLACE_VI } shc_place_form;

/* A string is NULL where the command gives none. */
typedef struct shc_command {
    const char *error;   /* why the command cannot be run; then only `program` and `syntax` are of use */
    const char *program; /* the first word, without its folder */
    shc_syntax syntax;
    shc_request request;
    const char *answer; /* text to print first: the help, the manual, the limits, the extensions or the built-ins */

    shc_options *options; /* the command owns them; as with any, #include finds nothing until it is allowed to */
    const shc_input *inputs;
    size_t input_count;

    /* What the options come to. */
    bool preprocesses; /* and does no more */
    bool links;        /* the inputs are one program, and not compiled each by itself */
    bool makes_spirv;
    bool legalizes;
    bool for_opengl;
    uint32_t vulkan_version; /* 100, 110, ...; 0 if none is stated */
    const char *entry_point;

    /* The files to write. */
    const char *output;
    const char *header_output;   /* DXC's -Fh */
    const char *assembly_output; /* DXC's -Fc */
    const char *reflection_output;
    const char *variable_name; /* of the array in a C header */
    const char *depfile;
    const char *depfile_target;
    shc_encoding encoding;
    bool separate_outputs;  /* glslc's -c */
    bool wants_depfile;     /* -MD */
    bool only_dependencies; /* -M */

    /* The tools to run on the module. */
    bool validates;
    const char *optimizer_flags; /* for spirv-opt, with commas between them */

    /* What to print. */
    shc_style style;
    const char *message_output; /* DXC's -Fe */
    shc_place_form place_form;
    uint32_t error_limit; /* 0 for none */
    bool hides_warning_names;
    bool lists_includes;
    bool prints_listing;
    bool prints_assembly;
    bool all_errors;
    bool error_columns;
    bool absolute_paths;
    bool quiet;  /* no file names */
    bool silent; /* no messages either */
} shc_command;

/* Reads a command line. Its first word is the program, which with a leading --glslc or --dxc chooses the syntax. Files
   that hold options, a .conf file or DXC's @file, are read now. Relative paths start at `directory`, or if that is NULL
   at the working folder; they keep their spelling. Returns NULL only if memory runs out. */
SHC_API const shc_command *shc_command_new(const char *const *words, size_t count, const char *directory);
SHC_API void shc_command_free(const shc_command *command);

#ifdef __cplusplus
}
#endif

#endif
