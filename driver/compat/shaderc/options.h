/* shaderc's options, which become glslc's flags for each compile; and its kinds of shader, which become stages. */
#ifndef SHC_DRIVER_COMPAT_SHADERC_OPTIONS_H
#define SHC_DRIVER_COMPAT_SHADERC_OPTIONS_H

#include "driver/compat/shaderc/interface.h"

enum { UNIFORM_KIND_COUNT = shaderc_uniform_kind_unordered_access_view + 1 };

/* All zero is the default. */
struct shaderc_compile_options {
    Bytes macros;      /* a -D flag for each name */
    Bytes added_flags; /* limits and registers, in the order of the calls */
    uint32_t switches;
    uint32_t binding_bases[SHC_STAGE_MESH + 1][UNIFORM_KIND_COUNT];
    shaderc_source_language language;
    shaderc_optimization_level optimization;
    shaderc_target_env target;
    uint32_t target_version;
    shaderc_spirv_version spirv_version;
    bool forces_version;
    int version;
    shaderc_profile profile;
    shaderc_include_resolve_fn resolve;
    shaderc_include_result_release_fn release;
    void *user;
};

void shaderc_write_flags(Bytes *flags, const struct shaderc_compile_options *options, shc_stage stage);

/* The stage that a kind forces or falls back on; SHC_STAGE_AUTOMATIC if it names none. */
shc_stage shaderc_stage_of_kind(shaderc_shader_kind kind);
/* Whether #pragma shader_stage cannot change the kind's stage. */
bool shaderc_kind_is_forced(shaderc_shader_kind kind);
/* Reads the #pragma shader_stage lines of preprocessed text, and leaves `stage` alone if there are none. Returns false,
   with a message in `log`, if one names no stage or two disagree. */
bool shaderc_read_stage_pragmas(const char *text, const char *name, shc_stage *stage, Bytes *log);

#endif
