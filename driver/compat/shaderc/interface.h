/* shaderc's C interface, as its shaderc.h publishes it. Programs keep using that header: this one only has to agree
   with it in names, values and layout. */
#ifndef SHC_DRIVER_COMPAT_SHADERC_INTERFACE_H
#define SHC_DRIVER_COMPAT_SHADERC_INTERFACE_H

#include "driver/compat/layer.h"

typedef struct shaderc_compiler *shaderc_compiler_t;
typedef struct shaderc_compile_options *shaderc_compile_options_t;
typedef struct shaderc_compilation_result *shaderc_compilation_result_t;

/* Each run of kinds is in the order of its stages in stage.c. A default kind yields to #pragma shader_stage. */
typedef enum shaderc_shader_kind {
    shaderc_vertex_shader,
    shaderc_fragment_shader,
    shaderc_compute_shader,
    shaderc_glsl_infer_from_source = 6,
    shaderc_glsl_default_vertex_shader,
    shaderc_spirv_assembly = 13,
    shaderc_raygen_shader,
    shaderc_glsl_default_raygen_shader = 20,
    shaderc_task_shader = 26,
    shaderc_glsl_default_task_shader = 28,
} shaderc_shader_kind;

typedef enum shaderc_compilation_status {
    shaderc_compilation_status_success,
    shaderc_compilation_status_invalid_stage,
    shaderc_compilation_status_compilation_error,
    shaderc_compilation_status_internal_error,
    shaderc_compilation_status_null_result_object,
    shaderc_compilation_status_invalid_assembly,
} shaderc_compilation_status;

typedef enum shaderc_source_language {
    shaderc_source_language_glsl,
    shaderc_source_language_hlsl
} shaderc_source_language;

typedef enum shaderc_target_env {
    shaderc_target_env_vulkan,
    shaderc_target_env_opengl,
    shaderc_target_env_opengl_compat,
} shaderc_target_env;

typedef enum shaderc_profile {
    shaderc_profile_none,
    shaderc_profile_core,
    shaderc_profile_compatibility,
    shaderc_profile_es,
} shaderc_profile;

typedef enum shaderc_optimization_level {
    shaderc_optimization_level_zero,
    shaderc_optimization_level_size,
    shaderc_optimization_level_performance,
} shaderc_optimization_level;

typedef enum shaderc_uniform_kind {
    shaderc_uniform_kind_image,
    shaderc_uniform_kind_sampler,
    shaderc_uniform_kind_texture,
    shaderc_uniform_kind_buffer,
    shaderc_uniform_kind_storage_buffer,
    shaderc_uniform_kind_unordered_access_view,
} shaderc_uniform_kind;

typedef uint32_t shaderc_spirv_version; /* as in a module's header */
typedef uint32_t shaderc_limit;         /* a row of ast/resources.def */

enum shaderc_include_type { shaderc_include_type_relative, shaderc_include_type_standard };

/* With an empty name, the content says why the include failed. */
typedef struct shaderc_include_result {
    const char *source_name;
    size_t source_name_length;
    const char *content;
    size_t content_length;
    void *user_data;
} shaderc_include_result;

typedef shaderc_include_result *(*shaderc_include_resolve_fn)(void *user, const char *name, int type,
                                                              const char *includer, size_t depth);
typedef void (*shaderc_include_result_release_fn)(void *user, shaderc_include_result *result);

EXPORTED shaderc_compiler_t shaderc_compiler_initialize(void);
EXPORTED void shaderc_compiler_release(shaderc_compiler_t compiler);
EXPORTED void shaderc_get_spv_version(unsigned *version, unsigned *revision);
EXPORTED bool shaderc_parse_version_profile(const char *text, int *version, shaderc_profile *profile);

EXPORTED shaderc_compile_options_t shaderc_compile_options_initialize(void);
EXPORTED shaderc_compile_options_t shaderc_compile_options_clone(shaderc_compile_options_t options);
EXPORTED void shaderc_compile_options_release(shaderc_compile_options_t options);

#define SHADERC_OPTION(name, ...)                                                                                      \
    EXPORTED void shaderc_compile_options_##name(shaderc_compile_options_t options, __VA_ARGS__)
SHADERC_OPTION(add_macro_definition, const char *name, size_t name_length, const char *value, size_t value_length);
SHADERC_OPTION(set_source_language, shaderc_source_language language);
SHADERC_OPTION(set_optimization_level, shaderc_optimization_level level);
SHADERC_OPTION(set_forced_version_profile, int version, shaderc_profile profile);
SHADERC_OPTION(set_include_callbacks, shaderc_include_resolve_fn resolve, shaderc_include_result_release_fn release,
               void *user);
SHADERC_OPTION(set_target_env, shaderc_target_env target, uint32_t version);
SHADERC_OPTION(set_target_spirv, shaderc_spirv_version version);
SHADERC_OPTION(set_limit, shaderc_limit limit, int value);
SHADERC_OPTION(set_max_id_bound, uint32_t bound);
SHADERC_OPTION(set_binding_base, shaderc_uniform_kind kind, uint32_t base);
SHADERC_OPTION(set_binding_base_for_stage, shaderc_shader_kind shader, shaderc_uniform_kind kind, uint32_t base);
SHADERC_OPTION(set_hlsl_register_set_and_binding, const char *name, const char *set, const char *binding);
SHADERC_OPTION(set_hlsl_register_set_and_binding_for_stage, shaderc_shader_kind shader, const char *name,
               const char *set, const char *binding);
SHADERC_OPTION(set_auto_bind_uniforms, bool is_on);
SHADERC_OPTION(set_auto_combined_image_sampler, bool is_on);
SHADERC_OPTION(set_auto_map_locations, bool is_on);
SHADERC_OPTION(set_preserve_bindings, bool is_on);
SHADERC_OPTION(set_hlsl_io_mapping, bool is_on);
SHADERC_OPTION(set_hlsl_offsets, bool is_on);
SHADERC_OPTION(set_hlsl_functionality1, bool is_on);
SHADERC_OPTION(set_hlsl_16bit_types, bool is_on);
SHADERC_OPTION(set_vulkan_rules_relaxed, bool is_on);
SHADERC_OPTION(set_invert_y, bool is_on);
SHADERC_OPTION(set_nan_clamp, bool is_on);
#undef SHADERC_OPTION
EXPORTED void shaderc_compile_options_set_generate_debug_info(shaderc_compile_options_t options);
EXPORTED void shaderc_compile_options_set_suppress_warnings(shaderc_compile_options_t options);
EXPORTED void shaderc_compile_options_set_warnings_as_errors(shaderc_compile_options_t options);

typedef shaderc_compilation_result_t ShadercCompile(shaderc_compiler_t compiler, const char *text, size_t length,
                                                    shaderc_shader_kind kind, const char *name, const char *entry_point,
                                                    shaderc_compile_options_t options);
EXPORTED ShadercCompile shaderc_compile_into_spv;
EXPORTED ShadercCompile shaderc_compile_into_spv_assembly;
EXPORTED ShadercCompile shaderc_compile_into_preprocessed_text;
EXPORTED shaderc_compilation_result_t shaderc_assemble_into_spv(shaderc_compiler_t compiler, const char *text,
                                                                size_t length, shaderc_compile_options_t options);

EXPORTED void shaderc_result_release(shaderc_compilation_result_t result);
EXPORTED shaderc_compilation_status shaderc_result_get_compilation_status(shaderc_compilation_result_t result);
EXPORTED size_t shaderc_result_get_length(shaderc_compilation_result_t result);
EXPORTED const char *shaderc_result_get_bytes(shaderc_compilation_result_t result);
EXPORTED size_t shaderc_result_get_num_warnings(shaderc_compilation_result_t result);
EXPORTED size_t shaderc_result_get_num_errors(shaderc_compilation_result_t result);
EXPORTED const char *shaderc_result_get_error_message(shaderc_compilation_result_t result);

#endif
