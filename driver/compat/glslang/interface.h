/* glslang's C interface, as glslang_c_interface.h and resource_limits_c.h of 16.6.0 publish it. Programs keep using
   those headers: this one only has to agree with them in names, values and layout. */
#ifndef SHC_DRIVER_COMPAT_GLSLANG_INTERFACE_H
#define SHC_DRIVER_COMPAT_GLSLANG_INTERFACE_H

#include "driver/compat/layer.h"

typedef struct glslang_shader_s glslang_shader_t;
typedef struct glslang_program_s glslang_program_t;
typedef struct glslang_mapper_s glslang_mapper_t;
typedef struct glslang_resolver_s glslang_resolver_t;

/* In the order of shc_stage. */
typedef enum glslang_stage_t {
    GLSLANG_STAGE_VERTEX,
    GLSLANG_STAGE_FRAGMENT = 4,
    GLSLANG_STAGE_COMPUTE,
    GLSLANG_STAGE_COUNT = 14
} glslang_stage_t;

typedef enum glslang_source_t { GLSLANG_SOURCE_NONE, GLSLANG_SOURCE_GLSL, GLSLANG_SOURCE_HLSL } glslang_source_t;
typedef enum glslang_client_t { GLSLANG_CLIENT_NONE, GLSLANG_CLIENT_VULKAN, GLSLANG_CLIENT_OPENGL } glslang_client_t;
typedef enum glslang_target_language_t { GLSLANG_TARGET_NONE, GLSLANG_TARGET_SPV } glslang_target_language_t;
typedef enum glslang_profile_t { GLSLANG_NO_PROFILE = 1 << 0, GLSLANG_ES_PROFILE = 1 << 3 } glslang_profile_t;

typedef enum glslang_resource_type_t {
    GLSLANG_RESOURCE_TYPE_SAMPLER,
    GLSLANG_RESOURCE_TYPE_TEXTURE,
    GLSLANG_RESOURCE_TYPE_IMAGE,
    GLSLANG_RESOURCE_TYPE_UBO,
    GLSLANG_RESOURCE_TYPE_SSBO,
    GLSLANG_RESOURCE_TYPE_UAV,
    GLSLANG_RESOURCE_TYPE_COMBINED_SAMPLER,
    GLSLANG_RESOURCE_TYPE_AS,
    GLSLANG_RESOURCE_TYPE_TENSOR,
} glslang_resource_type_t;

/* The bits of `messages` that change what shc does. */
enum {
    GLSLANG_MSG_RELAXED_ERRORS_BIT = 1 << 0,
    GLSLANG_MSG_SUPPRESS_WARNINGS_BIT = 1 << 1,
    GLSLANG_MSG_AST_BIT = 1 << 2,
    GLSLANG_MSG_READ_HLSL_BIT = 1 << 6,
    GLSLANG_MSG_CASCADING_ERRORS_BIT = 1 << 7,
    GLSLANG_MSG_KEEP_UNCALLED_BIT = 1 << 8,
    GLSLANG_MSG_HLSL_OFFSETS_BIT = 1 << 9,
    GLSLANG_MSG_HLSL_ENABLE_16BIT_TYPES_BIT = 1 << 11,
    GLSLANG_MSG_HLSL_DX9_COMPATIBLE_BIT = 1 << 13,
    GLSLANG_MSG_DISPLAY_ERROR_COLUMN = 1 << 17,
    GLSLANG_MSG_LINK_TIME_OPTIMIZATION_BIT = 1 << 18,
    GLSLANG_MSG_VALIDATE_CROSS_STAGE_IO_BIT = 1 << 19,
    GLSLANG_MSG_RELAX_SET_BINDING_LIMITS_BIT = 1 << 20,
};

enum {
    GLSLANG_SHADER_AUTO_MAP_BINDINGS = 1 << 0,
    GLSLANG_SHADER_AUTO_MAP_LOCATIONS = 1 << 1,
    GLSLANG_SHADER_VULKAN_RULES_RELAXED = 1 << 2,
    GLSLANG_SHADER_BINDINGS_PER_RESOURCE_TYPE = 1 << 3,
};

enum { GLSLANG_NUMBER_LIMITS = 102, GLSLANG_BOOLEAN_LIMITS = 9 };

/* The published struct names each field. They are the rows of ast/resources.def, in its order. */
typedef struct glslang_resource_s {
    int numbers[GLSLANG_NUMBER_LIMITS];
    bool booleans[GLSLANG_BOOLEAN_LIMITS];
} glslang_resource_t;

typedef struct glslang_version_s {
    int major;
    int minor;
    int patch;
    const char *flavor;
} glslang_version_t;

/* With no name, the data says why the include failed. */
typedef struct glsl_include_result_s {
    const char *header_name;
    const char *header_data;
    size_t header_length;
} glsl_include_result_t;

typedef glsl_include_result_t *GlslangIncluder(void *user, const char *name, const char *includer, size_t depth);

typedef struct glsl_include_callbacks_s {
    GlslangIncluder *include_system;
    GlslangIncluder *include_local;
    int (*free_include_result)(void *user, glsl_include_result_t *result);
} glsl_include_callbacks_t;

typedef struct glslang_input_s {
    glslang_source_t language;
    glslang_stage_t stage;
    glslang_client_t client;
    uint32_t client_version; /* a VK_API_VERSION, or 450 */
    glslang_target_language_t target_language;
    uint32_t target_language_version; /* as in a module's header */
    const char *code;
    int default_version;
    glslang_profile_t default_profile;
    int force_default_version_and_profile;
    int forward_compatible;
    uint32_t messages;
    const glslang_resource_t *resource;
    glsl_include_callbacks_t callbacks;
    void *callbacks_ctx;
} glslang_input_t;

/* The published struct goes on with fields that shc does not read. */
typedef struct glslang_spv_options_s {
    bool generate_debug_info;
    bool strip_debug_info;
    bool disable_optimizer;
    bool optimize_size;
    bool optimize_performance;
    bool disassemble;
    bool validate;
    bool emit_nonsemantic_shader_debug_info;
    bool emit_nonsemantic_shader_debug_source;
    bool compile_only;
} glslang_spv_options_t;

EXPORTED void glslang_get_version(glslang_version_t *version);
EXPORTED int glslang_initialize_process(void);
EXPORTED void glslang_finalize_process(void);

EXPORTED glslang_shader_t *glslang_shader_create(const glslang_input_t *input);
EXPORTED void glslang_shader_delete(glslang_shader_t *shader);
EXPORTED void glslang_shader_set_preamble(glslang_shader_t *shader, const char *text);
EXPORTED void glslang_shader_set_entry_point(glslang_shader_t *shader, const char *name);
EXPORTED void glslang_shader_set_source_entry_point(glslang_shader_t *shader, const char *name);
EXPORTED void glslang_shader_set_invert_y(glslang_shader_t *shader, bool inverts);
EXPORTED void glslang_shader_set_options(glslang_shader_t *shader, int options);
EXPORTED void glslang_shader_set_glsl_version(glslang_shader_t *shader, int version);
EXPORTED void glslang_shader_set_default_uniform_block_name(glslang_shader_t *shader, const char *name);
EXPORTED void glslang_shader_set_default_uniform_block_set_and_binding(glslang_shader_t *shader, unsigned set,
                                                                       unsigned binding);
EXPORTED void glslang_shader_shift_binding(glslang_shader_t *shader, glslang_resource_type_t type, unsigned base);
EXPORTED void glslang_shader_shift_binding_for_set(glslang_shader_t *shader, glslang_resource_type_t type,
                                                   unsigned base, unsigned set);
EXPORTED void glslang_shader_set_resource_set_binding(glslang_shader_t *shader, const char *const *words,
                                                      unsigned count);
EXPORTED int glslang_shader_preprocess(glslang_shader_t *shader, const glslang_input_t *input);
EXPORTED const char *glslang_shader_get_preprocessed_code(glslang_shader_t *shader);
EXPORTED void glslang_shader_set_preprocessed_code(glslang_shader_t *shader, const char *code);
EXPORTED int glslang_shader_parse(glslang_shader_t *shader, const glslang_input_t *input);
EXPORTED const char *glslang_shader_get_info_log(glslang_shader_t *shader);
EXPORTED const char *glslang_shader_get_info_debug_log(glslang_shader_t *shader);

EXPORTED glslang_program_t *glslang_program_create(void);
EXPORTED void glslang_program_delete(glslang_program_t *program);
EXPORTED void glslang_program_add_shader(glslang_program_t *program, glslang_shader_t *shader);
EXPORTED int glslang_program_link(glslang_program_t *program, int messages);
EXPORTED int glslang_program_map_io(glslang_program_t *program);
EXPORTED int glslang_program_map_io_with_resolver_and_mapper(glslang_program_t *program, glslang_resolver_t *resolver,
                                                             glslang_mapper_t *mapper);
EXPORTED void glslang_program_add_source_text(glslang_program_t *program, glslang_stage_t stage, const char *text,
                                              size_t length);
EXPORTED void glslang_program_set_source_file(glslang_program_t *program, glslang_stage_t stage, const char *name);
EXPORTED void glslang_program_SPIRV_generate(glslang_program_t *program, glslang_stage_t stage);
EXPORTED void glslang_program_SPIRV_generate_with_options(glslang_program_t *program, glslang_stage_t stage,
                                                          glslang_spv_options_t *options);
EXPORTED size_t glslang_program_SPIRV_get_size(glslang_program_t *program);
EXPORTED void glslang_program_SPIRV_get(glslang_program_t *program, unsigned *words);
EXPORTED unsigned *glslang_program_SPIRV_get_ptr(glslang_program_t *program);
EXPORTED const char *glslang_program_SPIRV_get_messages(glslang_program_t *program);
EXPORTED const char *glslang_program_get_info_log(glslang_program_t *program);
EXPORTED const char *glslang_program_get_info_debug_log(glslang_program_t *program);

EXPORTED glslang_mapper_t *glslang_glsl_mapper_create(void);
EXPORTED void glslang_glsl_mapper_delete(glslang_mapper_t *mapper);
EXPORTED glslang_resolver_t *glslang_glsl_resolver_create(glslang_program_t *program, glslang_stage_t stage);
EXPORTED void glslang_glsl_resolver_delete(glslang_resolver_t *resolver);

EXPORTED glslang_resource_t *glslang_resource(void);
EXPORTED const glslang_resource_t *glslang_default_resource(void);
EXPORTED const char *glslang_default_resource_string(void);
EXPORTED void glslang_decode_resource_limits(glslang_resource_t *resource, char *text);

#endif
