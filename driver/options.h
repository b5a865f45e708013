/* What a compile is asked to do. The flags of driver/flags set these fields, and settle.c turns them into Settings. */
#ifndef SHC_DRIVER_OPTIONS_H
#define SHC_DRIVER_OPTIONS_H

#include "ast/settings.h"
#include "codegen/passes/pipeline.h"
#include "driver/shc.h"
#include "sema/link/query.h"
#include "support/context.h"
#include "support/digest.h"

typedef enum Optimization { OPTIMIZE_NOTHING, OPTIMIZE_SPEED, OPTIMIZE_SIZE } Optimization;

/* What DXC's -fspv-debug= asks for. */
enum { DEBUG_PART_FILE = 1, DEBUG_PART_SOURCE = 2, DEBUG_PART_LINES = 4 };

typedef struct OptionsStore OptionsStore;

struct shc_options {
    OptionsStore *store; /* owns the strings and vectors below */
    const char *error;   /* about the first flag that was rejected */
    shc_syntax syntax;
    Settings settings; /* as the flags left them: options_settle completes a copy */
    shc_stage stage;
    shc_language language;

    /* DXC's. */
    bool is_library; /* -T lib_6_3 */
    bool has_profile;
    bool wants_spirv;              /* -spirv */
    const char *module_entry_name; /* -fspv-entrypoint-name */
    uint32_t debug_parts;
    uint32_t greatest_id; /* -fspv-max-id; 0 for no limit */

    /* How far to go, and what to keep. */
    bool links;
    bool preprocesses;
    bool dumps_trees;
    bool wants_listing; /* glslang's -H, which implies -V */
    bool strips_debug;
    bool queries;
    QueryOptions query;
    uint32_t optimization; /* Optimization */
    bool preserves_bindings;
    bool preserves_interface;
    VECTOR(Specialization) specializations;

    bool drops_warnings;
    bool warnings_fail;
    WarningPolicy warning_policy;

    /* Finding included files. */
    VECTOR(const char *) include_folders;
    const char *directory; /* where relative paths start; NULL for the working folder */
    bool includes_files;
    bool borrows_sources;
    shc_include_callback *includer;
    void *includer_user;
    shc_file_callback *file_reader;
    void *file_reader_user;
};

/* The defaults, with no store: such options can be compiled with, but take no flags. */
void options_start(shc_options *options, shc_syntax syntax);
/* What NULL options stand for: glslang's -V. */
static inline void options_start_for_vulkan(shc_options *options)
{
    options_start(options, SHC_SYNTAX_GLSLANG);
    options->settings.target.client = CLIENT_VULKAN;
}

/* Adds every flag and limit that the options were given, in order. */
void options_digest(const shc_options *options, Digest *digest);
/* Why the flags do not go together, or NULL. */
const char *options_conflict(const shc_options *options);
bool options_make_spirv(const shc_options *options);
/* The settings for one compile: the flags', with the defaults that depend on other flags and on the language. */
Settings options_settle(Context *context, const shc_options *options, Language language);

_Static_assert(SHC_STAGE_VERTEX == STAGE_VERTEX + 1 && SHC_STAGE_MESH == (int)STAGE_COUNT,
               "shc_stage is Stage, counted from 1");

static inline shc_stage public_stage(Stage stage)
{
    return stage == STAGE_COUNT ? SHC_STAGE_AUTOMATIC : (shc_stage)(stage + 1);
}

static inline Stage internal_stage(shc_stage stage)
{
    return stage >= SHC_STAGE_VERTEX && stage <= SHC_STAGE_MESH ? (Stage)(stage - 1) : STAGE_COUNT;
}

#endif
