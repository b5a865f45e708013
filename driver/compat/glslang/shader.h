/* The shaders of glslang's C interface, as its programs see them.

   That interface parses, links and generates in separate calls, where libshc does all three in one. So each call runs
   a whole compile and reports only its own phase. A compile is kept with the Recipe that made it, and a later call with
   an equal recipe reuses it: parsing, linking and generating one shader costs one compile. */
#ifndef SHC_DRIVER_COMPAT_GLSLANG_SHADER_H
#define SHC_DRIVER_COMPAT_GLSLANG_SHADER_H

#include "driver/compat/glslang/interface.h"

/* What messages call a source that has no file name: its source string number. */
#define UNNAMED_SOURCE "0"

/* All that a compile depends on, besides its shaders' text. */
typedef struct Recipe {
    Bytes flags;
    Bytes limits; /* as in a .conf file */
} Recipe;

/* An include that the program's callbacks found. They are not called while linking, so later compiles replay these. */
typedef struct KeptInclude {
    struct KeptInclude *next;
    Bytes request; /* the directive and its includer */
    Bytes name;
    Bytes text;
} KeptInclude;

struct glslang_shader_s {
    shc_stage stage;
    glslang_input_t input; /* its code and resource are not kept */
    Bytes code;
    Bytes limits;
    Bytes preamble;
    Bytes entry_point;
    Bytes source_entry_point;
    Bytes block_name;
    unsigned block_set;
    unsigned block_binding;
    bool places_block;
    bool inverts_y;
    int options;
    int glsl_version;
    Bytes shifts;       /* flags that glslang_program_map_io applies */
    Bytes set_bindings; /* likewise */

    Bytes text;          /* the code with the preamble in it */
    int imposed_version; /* the version that the text is compiled as, if not its own #version */
    KeptInclude *includes;
    Bytes preprocessed;
    bool is_parsed;
    Recipe recipe;
    shc_result *result;
    Bytes log;
    Bytes tree;
};

/* `messages` adds to the shader's own. */
void recipe_write(Recipe *recipe, const glslang_shader_t *shader, uint32_t messages);
bool recipe_equal(const Recipe *left, const Recipe *right);
/* False if memory ran out while it was written. */
bool recipe_is_whole(const Recipe *recipe);
void recipe_free(Recipe *recipe);
/* Appends the limits that differ from the defaults. */
void write_glslang_limits(Bytes *text, const glslang_resource_t *resource);

/* Sets the shader's text and imposed_version from its code, preamble and input. */
void assemble_shader_text(glslang_shader_t *shader);

typedef struct ShaderSet {
    glslang_shader_t *const *shaders;
    size_t count;
    const Bytes *file_names; /* by shc_stage; may be NULL */
    bool calls_back;         /* for includes that are not kept yet; there is then one shader */
} ShaderSet;

/* Compiles the shaders as one program. NULL if memory runs out. */
shc_result *compile_shader_set(ShaderSet set, const Recipe *recipe);
/* Appends the diagnostics of the source with this index, or after the last source those of linking and generating.
   Returns whether there is no error among them, and memory did not run out. */
bool write_glslang_log(Bytes *log, const shc_result *result, size_t source_index, uint32_t messages);

#endif
