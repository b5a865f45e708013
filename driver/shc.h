/* libshc: compiles HLSL and GLSL to SPIR-V.

   There is nothing to initialize and no global state. Any number of threads may compile at once, and may share one
   shc_options as long as none changes it. A compile needs at most 512 KiB of stack.

   Later releases add functions, enumerators, flags, and fields at the end of the structs that the library hands out
   by pointer. So reach those through the pointers, and never copy one or step from one to the next. */
#ifndef SHC_H
#define SHC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(SHC_BUILDING) && defined(__GNUC__) && !defined(_WIN32)
#define SHC_API __attribute__((visibility("default")))
#else
#define SHC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.1.0". */
SHC_API const char *shc_version(void);

/* Sources */

typedef enum shc_stage {
    SHC_STAGE_AUTOMATIC, /* from the flags, or else from the name's suffix */
    SHC_STAGE_VERTEX,
    SHC_STAGE_TESS_CONTROL,
    SHC_STAGE_TESS_EVALUATION,
    SHC_STAGE_GEOMETRY,
    SHC_STAGE_FRAGMENT,
    SHC_STAGE_COMPUTE,
    SHC_STAGE_RAY_GENERATION,
    SHC_STAGE_INTERSECTION,
    SHC_STAGE_ANY_HIT,
    SHC_STAGE_CLOSEST_HIT,
    SHC_STAGE_MISS,
    SHC_STAGE_CALLABLE,
    SHC_STAGE_TASK,
    SHC_STAGE_MESH
} shc_stage;

/* Such as "tessellation control" and "tesc"; NULL for what is not a stage. */
SHC_API const char *shc_stage_name(shc_stage stage);
SHC_API const char *shc_stage_suffix(shc_stage stage);

typedef enum shc_language { SHC_LANGUAGE_AUTOMATIC, SHC_LANGUAGE_GLSL, SHC_LANGUAGE_HLSL } shc_language;

/* The library copies what it needs. This struct will not grow. */
typedef struct shc_source {
    const char *name; /* for messages, and for finding the stage and the language */
    const char *text; /* UTF-8; need not end in a zero */
    size_t length;
    shc_stage stage;
    shc_language language;
} shc_source;

/* Options */

typedef struct shc_options shc_options;

/* Whose flags, and whose conventions, the options follow. */
typedef enum shc_syntax { SHC_SYNTAX_GLSLANG, SHC_SYNTAX_GLSLC, SHC_SYNTAX_DXC } shc_syntax;

/* NULL if memory runs out. */
SHC_API shc_options *shc_options_new(shc_syntax syntax);
/* A copy that lives and changes on its own; NULL if memory runs out. */
SHC_API shc_options *shc_options_clone(const shc_options *options);
SHC_API void shc_options_free(shc_options *options);

/* Adds flags, exactly as the command line takes them: {"-V", "-DLIGHTS=4", "--target-env", "vulkan1.3"}. Those that
   name files to read or write, or programs to run, are accepted and have no effect. Returns NULL, or a message that
   says what is wrong and that lasts as long as the options. Options that gave a message compile nothing. */
SHC_API const char *shc_options_add(shc_options *options, const char *const *flags, size_t count);
/* Sets resource limits from the text of a .conf file. Returns as shc_options_add does. */
SHC_API const char *shc_options_set_limits(shc_options *options, const char *text);
/* Spares a compile copying the sources that it is given. Each text must then be followed by a zero, and must stay as
   it is until the result is freed. */
SHC_API void shc_options_borrow_sources(shc_options *options);

typedef struct shc_include {
    const char *name;     /* between the quotes or the angle brackets */
    const char *includer; /* the name of the source that has the directive */
    bool is_system;       /* in angle brackets */
    uint32_t depth;       /* 1 for a directive in the main source */
    const char **reason;  /* a callback that returns false may store why here, for the error's message */
} shc_include;

/* Sets the name, text and length of `found` and returns true, or returns false if there is no such source. The
   library copies them at once. Sources with the same name count as one for #pragma once. */
typedef bool shc_include_callback(void *user, const shc_include *include, shc_source *found);

/* Until one of the next three is called, #include finds nothing. This callback is asked first. */
SHC_API void shc_options_set_includer(shc_options *options, shc_include_callback *callback, void *user);
/* Lets #include read files: beside the includer, and in the -I folders. */
SHC_API void shc_options_include_files(shc_options *options);
/* Sets the text and length of `found` and returns true, or returns false if it has no such file. */
typedef bool shc_file_callback(void *user, const char *path, shc_source *found);
/* Lets #include search as for files, and asks the callback for each path that it tries. A path that the callback does
   not have is then tried on the disk, if shc_options_include_files was called too. */
SHC_API void shc_options_set_file_reader(shc_options *options, shc_file_callback *callback, void *user);
/* The -I folders, as they were given; NULL for one past the last. */
SHC_API const char *shc_options_include_folder(const shc_options *options, size_t index);
/* Makes relative paths start at this folder, not at the working one. Messages and modules still spell them as they
   were given. Returns as shc_options_add does. */
SHC_API const char *shc_options_set_directory(shc_options *options, const char *directory);

/* Compiling */

typedef struct shc_result shc_result;

/* The first four are the command line's exit statuses. */
typedef enum shc_status { SHC_OK, SHC_USAGE_ERROR, SHC_COMPILE_ERROR, SHC_LINK_ERROR, SHC_OUT_OF_MEMORY } shc_status;

/* Compiles the sources as one program. NULL options mean glslang's -V. The result does not refer to the arguments. It
   is NULL if memory runs out at once; every function below takes that as SHC_OUT_OF_MEMORY. */
SHC_API shc_result *shc_compile(const shc_options *options, const shc_source *sources, size_t count);

/* The value of a specialization constant, as VkSpecializationInfo would hold it: a bool is 0 or 1, and a float its
 * bits. */
typedef struct shc_specialization {
    uint32_t id;
    uint64_t bits;
} shc_specialization;

/* Gives these specialization constants of a SPIR-V module their values, and optimizes it. Others stay as they are, and
   an id that the module lacks is ignored. The options may be NULL; of their flags only -Os, -g0, --specialize and those
   that preserve bindings or the interface count. The result has one module, or an error if the words are malformed.
   A fault that optimizing does not meet stays in the module, which may then have no text and no reflection. */
SHC_API shc_result *shc_specialize(const shc_options *options, const uint32_t *words, size_t word_count,
                                   const shc_specialization *constants, size_t constant_count);

/* A session makes repeated compiles faster, and changes no result. It keeps working memory, and the text and tokens of
   included files. Each compile checks whether those files have changed. Any number of threads may use one at once. */
typedef struct shc_session shc_session;

/* Between compiles it holds at most `memory_bound` bytes; 0 means 128 MiB. NULL if memory runs out. */
SHC_API shc_session *shc_session_new(size_t memory_bound);
/* Its results stay good, and its memory goes with the last of them. */
SHC_API void shc_session_free(shc_session *session);
/* As shc_compile. The session may be NULL. */
SHC_API shc_result *shc_session_compile(shc_session *session, const shc_options *options, const shc_source *sources,
                                        size_t count);
/* The bytes that it holds for later compiles. */
SHC_API size_t shc_session_memory(shc_session *session);

enum { SHC_KEY_SIZE = 32 };

/* Makes a key under which to cache what shc_compile gives for these arguments: a SHA-256 of the library's version, the
   flags, the sources and all that they include. It only preprocesses, and fails where that does. */
SHC_API shc_status shc_cache_key(const shc_options *options, const shc_source *sources, size_t count,
                                 uint8_t key[SHC_KEY_SIZE]);

/* Frees the result and everything that was reached through it. */
SHC_API void shc_result_free(shc_result *result);
SHC_API shc_status shc_result_status(const shc_result *result);

/* Each function that takes an index gives NULL for one past the last. */

typedef struct shc_module {
    shc_stage stage; /* of its first entry point */
    const uint32_t *words;
    size_t word_count;
} shc_module;

/* A module for each stage of the program, in pipeline order; none unless the status is SHC_OK. Options in
   glslang's syntax only check the sources, and give none, until a flag such as -V names a target. */
SHC_API const shc_module *shc_result_module(const shc_result *result, size_t index);
/* Puts a copy of these words, a valid module, in the place of one. Returns false if memory runs out. */
SHC_API bool shc_result_replace_module(shc_result *result, size_t index, const uint32_t *words, size_t word_count);
/* The name of each source that was read, included ones too. If the compile failed, there follows each path at which a
   missing include was sought, so that a watcher sees the file appear. */
SHC_API const char *shc_result_dependency(const shc_result *result, size_t index);

typedef enum shc_severity { SHC_ERROR, SHC_WARNING, SHC_NOTE } shc_severity;

/* An edit that mends an error: replace `length` bytes at `offset` in the source of that name by `text`. */
typedef struct shc_fix {
    const char *path;
    uint32_t offset;
    uint32_t length;
    const char *text;
} shc_fix;

typedef struct shc_diagnostic {
    shc_severity severity;
    const char *file;  /* NULL if it is about no place */
    int32_t line;      /* from 1 */
    uint32_t column;   /* in bytes, from 1 */
    const char *token; /* what it is about; may be empty */
    const char *message;
    const char *source_line;           /* without its line end; NULL where `file` is */
    const char *linking;               /* the stage or stages that were being linked, or NULL */
    size_t source_index;               /* of the source that was being compiled; the number of sources after the last */
    const struct shc_diagnostic *note; /* the first of its notes; for a note, the next */
    const struct shc_diagnostic *origin; /* notes for the macros and includes that led there, linked by `note` */
    const char *path;                    /* the source's own name, whatever #line says; NULL where `file` is */
    uint32_t offset;                     /* in bytes, into that source */
    const shc_fix *fix;                  /* or NULL */
    /* The same diagnostic where glslang would have it, or NULL if that is here: a missing `;` at the token that
       follows, and anything in a macro's arguments at the macro. */
    const struct shc_diagnostic *as_glslang;
    const char *warning_name; /* as it follows -W, if it has one; also where a flag has made it an error */
} shc_diagnostic;

/* Every independent error and warning, in source order. */
SHC_API const shc_diagnostic *shc_result_diagnostic(const shc_result *result, size_t index);

/* Text and reflection. These are worked out when asked for, so two threads must not ask one result at once. */

/* How diagnostics are written, as --diagnostics= chooses. Pretty shows each one's line of source. */
typedef enum shc_style { SHC_STYLE_AUTOMATIC, SHC_STYLE_PLAIN, SHC_STYLE_PRETTY, SHC_STYLE_JSON } shc_style;

typedef enum shc_text {
    SHC_TEXT_PREPROCESSED, /* of a source, given -E */
    SHC_TEXT_TREE,         /* of a source, given -i */
    SHC_TEXT_LINKED_TREE,  /* of the shc_stage that the index is, given -i */
    SHC_TEXT_QUERIES,      /* index 0, given -q */
    SHC_TEXT_LISTING,      /* of a module, as -H prints it */
    SHC_TEXT_ASSEMBLY,     /* of a module, as spirv-dis prints it */
    SHC_TEXT_REFLECTION,   /* of a module, as --reflect-json writes it */
    SHC_TEXT_LOG           /* every diagnostic, in the shc_style that the index is (0 is plain); may be empty */
} shc_text;

/* NULL if there is none, or memory runs out. */
SHC_API const char *shc_result_text(shc_result *result, shc_text kind, size_t index);

#define SHC_UNSET UINT32_MAX

/* What a declaration allows: `readonly` and `writeonly` each take a bit away. */
typedef enum shc_access { SHC_ACCESS_NONE, SHC_ACCESS_READ, SHC_ACCESS_WRITE, SHC_ACCESS_READ_WRITE } shc_access;

/* A resource, input, output, constant or block member. A number that does not apply is SHC_UNSET. */
typedef struct shc_variable {
    const struct shc_variable *next;
    const char *name;
    const char *type;           /* as GLSL spells it, without array dimensions; for a struct or block, its name */
    const uint32_t *dimensions; /* outermost first; 0 for a size that is known only at run time */
    size_t dimension_count;
    const struct shc_variable *members;
    const char *descriptor_type; /* VkDescriptorType's name in lower case, such as "uniform_buffer"; or NULL */
    uint32_t set;
    uint32_t binding;
    uint32_t input_attachment_index;
    uint32_t location;
    uint32_t component;
    uint32_t offset;
    uint32_t size; /* in bytes, of a block or a member, with no elements in a run-time array */
    uint32_t array_stride;
    uint32_t matrix_stride;
    bool row_major;
    uint32_t constant_id;
    uint64_t default_bits; /* a specialization constant's default, in its type's own encoding */
    bool is_used;          /* whether the module's code names it; false for a member */
    shc_access access;     /* of a descriptor, a push constant block, and a member of a storage buffer or a reference */
    const char *image_format; /* a storage image's, as GLSL spells it, such as "rgba8"; NULL if it states none */
    const struct shc_variable
        *referent;                 /* a buffer reference's block, among buffer_references; it may lead back here */
    bool is_size_specialized;      /* specialization constants decide a dimension of it, or of a member */
    const uint32_t *dimension_ids; /* the constant_id of each dimension that is one constant; NULL if none is */
} shc_variable;

typedef struct shc_entry_point {
    const struct shc_entry_point *next;
    const char *name;
    shc_stage stage;
    uint32_t workgroup_size[3];     /* 0 for a stage that has none */
    uint32_t workgroup_size_ids[3]; /* the specialization constants that set it */
    const shc_variable *inputs;     /* without the built-in ones */
    const shc_variable *outputs;
} shc_entry_point;

typedef struct shc_reflection {
    const shc_entry_point *entry_points;
    const shc_variable *descriptors;
    const shc_variable *push_constants;
    const shc_variable *specialization_constants;
    const shc_variable *buffer_references; /* the blocks that references point at, each once */
} shc_reflection;

/* Of a module. NULL if there is none, or memory runs out. */
SHC_API const shc_reflection *shc_result_reflection(shc_result *result, size_t index);

#ifdef __cplusplus
}
#endif

#endif
