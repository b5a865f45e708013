/* What the user asked for, in the form that every layer reads. The driver fills it in; nothing else changes it. */
#ifndef SHC_AST_SETTINGS_H
#define SHC_AST_SETTINGS_H

#include "ast/extension.h"
#include "ast/target.h"
#include "support/vector.h"

typedef struct Resources {
#define RESOURCE(name, value) int32_t name;
#include "ast/resources.def"
#undef RESOURCE
} Resources;

typedef enum ResourceClass {
    RESOURCE_SAMPLER,
    RESOURCE_TEXTURE,
    RESOURCE_IMAGE,
    RESOURCE_UBO,
    RESOURCE_SSBO,
    RESOURCE_UAV,
    RESOURCE_COMBINED_SAMPLER,
    RESOURCE_ACCELERATION_STRUCTURE,
    RESOURCE_CLASS_COUNT,
} ResourceClass;

enum { ALL_SETS = -1 };

/* --shift-*-binding. With DXC's conventions, -fvk-{s,t,b,u}-shift are SAMPLER, TEXTURE, UBO and UAV. */
typedef struct BindingShift {
    ResourceClass resource;
    Stage stage; /* STAGE_COUNT for all */
    int32_t set;
    uint32_t base;
} BindingShift;

/* --resource-set-binding. Without a name it gives the set of every resource that states none. */
typedef struct BindingOverride {
    const char *name;
    Stage stage; /* STAGE_COUNT for all */
    uint32_t set;
    uint32_t binding;
} BindingOverride;

/* DXC's -fvk-bind-register, or with no letter -fvk-bind-globals. */
typedef struct RegisterBinding {
    char letter; /* in upper case */
    uint32_t number;
    uint32_t space;
    uint32_t binding;
    uint32_t set;
} RegisterBinding;

/* In the order in which DXC gives them bindings. */
typedef enum Heap { HEAP_RESOURCES, HEAP_SAMPLERS, HEAP_COUNTERS, HEAP_COUNT } Heap;

typedef struct DescriptorSlot {
    bool is_stated;
    uint32_t binding;
    uint32_t set;
} DescriptorSlot;

typedef struct UniformLocation {
    const char *name;
    uint32_t location;
} UniformLocation;

typedef enum Backing { BACKING_UNIFORM, BACKING_BUFFER, BACKING_PUSH_CONSTANT } Backing;

typedef struct BlockBacking {
    const char *name;
    Backing backing;
} BlockBacking;

/* A block that relaxed Vulkan rules make; without a name it has the default name, set and binding. */
typedef struct ImplicitBlock {
    const char *name;
    uint32_t set;
    uint32_t binding;
} ImplicitBlock;

/* -DNAME=VALUE, or -UNAME when value is NULL. */
typedef struct MacroSetting {
    const char *name;
    const char *value;
} MacroSetting;

typedef struct EntryRequest {
    const char *name;
    Stage stage;
} EntryRequest;

/* DXC's -fvk-use-*-layout. */
typedef enum BufferLayout { LAYOUT_DEFAULT, LAYOUT_DX, LAYOUT_GL, LAYOUT_SCALAR } BufferLayout;

typedef enum DebugInfo { DEBUG_NONE, DEBUG_NON_SEMANTIC, DEBUG_NON_SEMANTIC_WITH_SOURCE } DebugInfo;

/* DXC's -denorm, for 32-bit floats. */
typedef enum Denormals { DENORMALS_ANY, DENORMALS_PRESERVE, DENORMALS_FLUSH } Denormals;

typedef struct HlslSettings {
    bool dxc;              /* DXC's conventions in place of glslang's */
    uint32_t version;      /* -HV: 2016 to 2021 */
    uint32_t shader_model; /* -T: 60 + n for 6.n; 0 with glslang's conventions */
    BufferLayout layout;
    bool row_major; /* -Zpr */
    bool native_16bit_types;
    bool dx9_compatible;
    bool dx_position_w;
    bool functionality1; /* -fhlsl_functionality1, -fspv-reflect */
    bool offsets;        /* --hlsl-offsets, which applies to GLSL too */
    bool iomap;
    VECTOR(const char *) extensions; /* -fspv-extension: the only SPIR-V extensions allowed, unless it is empty */
    bool legacy_matrix_order;        /* -fspv-use-legacy-buffer-matrix-order */
    VECTOR(RegisterBinding) register_bindings;
    uint32_t default_space;      /* -auto-binding-space */
    bool shifts_unregistered;    /* -fvk-auto-shift-bindings */
    bool alphabetical_locations; /* -fvk-stage-io-order=alpha */
    bool zero_based_vertex;      /* -fvk-support-nonzero-base-vertex */
    bool zero_based_instance;    /* -fvk-support-nonzero-base-instance */
    bool maximal_reconvergence;
    bool vulkan_memory_model;              /* -fspv-use-vulkan-memory-model */
    DescriptorSlot heap_slots[HEAP_COUNT]; /* -fvk-bind-*-heap */
    bool untyped_heaps;                    /* -fspv-use-descriptor-heap */
    bool ieee_strict;                      /* -Gis */
    bool packs_locations;                  /* -pack-optimized */
    bool legacy_macro_expansion;           /* -flegacy-macro-expansion */
    bool ignores_line_directives;
    Denormals denormals;
} HlslSettings;

typedef struct Settings {
    Language language;
    Target target;
    Resources resources;
    HlslSettings hlsl;

    /* The front end. */
    VECTOR(MacroSetting) macros;
    const char *preamble;    /* -P texts, each ending in a newline; or NULL */
    uint32_t forced_version; /* --glsl-version; 0 for none */
    bool forced_es;
    bool default_desktop;         /* -d */
    bool includes_allowed;        /* glslc: GL_GOOGLE_include_directive is on from the start */
    bool obeys_stage_pragma;      /* glslc: #pragma shader_stage */
    bool warns_of_forced_version; /* glslc: -std differs from #version */
    bool pedantic;                /* --pedantic: refuse what the language forbids even where its meaning is clear */
    bool relaxed_errors;          /* -r */
    bool relaxed_vulkan;          /* -R */
    bool relaxed_set_limits;      /* --relax-set-binding-limits */

    /* Entry points. With no requests, a unit has one, of the unit's stage. */
    const char *entry_name;        /* -e: its name in the module; or NULL */
    const char *source_entry_name; /* --source-entrypoint: its name in the source, where that differs; or NULL */
    VECTOR(EntryRequest) entries;  /* --entry NAME:STAGE */

    /* Linking and the interface. */
    bool keep_uncalled;
    bool no_link;
    bool is_fragment; /* an editor checks a file that need have no entry point */
    bool link_time_optimization;
    bool validate_io;
    bool auto_bindings;
    bool auto_locations;
    bool maps_by_name; /* automatic bindings and locations agree between stages */
    bool bindings_per_resource_type;
    bool auto_sampled_textures;
    bool flatten_uniform_arrays;
    bool no_storage_format;
    uint32_t uniform_base;
    VECTOR(BindingShift) shifts;
    VECTOR(BindingOverride) binding_overrides;
    VECTOR(UniformLocation) uniform_locations;
    VECTOR(BlockBacking) block_backings;
    ImplicitBlock default_uniform_block;
    ImplicitBlock atomic_counter_block;

    /* The module. */
    bool legalize;            /* off with -Od */
    bool inlines_image_calls; /* a call that passes an image with a format is inlined; else it gets a warning */
    bool invert_y;
    bool nan_clamp;
    bool discard_is_terminate;
    bool zero_initialize;
    bool emit_point_size;
    bool debug_lines;        /* -g */
    bool debug_omits_source; /* these two take a part of that away, for -fspv-debug=file */
    bool debug_omits_lines;
    DebugInfo debug_info;
    VECTOR(const char *) processes;  /* the flags as OpModuleProcessed records them under -g, in its order */
    VECTOR(const char *) flag_words; /* the command line as it was typed, less the files that it reads and writes */
} Settings;

/* GLSL, validation alone, and the default resources. */
void settings_start(Settings *settings);
/* Whether a flag that names a stage, or STAGE_COUNT for all, is about this one. */
bool stage_flag_applies(Stage stated, Stage stage);
/* The base that the command line gives a class of resources in a set. */
uint32_t binding_shift(const Settings *settings, ResourceClass resource, Stage stage, uint32_t set);
/* Whether a -fspv-extension names the SPIR-V extension, itself or as one of KHR. */
bool settings_name_extension(const Settings *settings, const char *extension);
/* The same, or none is given. */
bool settings_allow_extension(const Settings *settings, const char *extension);
/* DXC takes NVIDIA's older extension for ray tracing if it is named, and for mesh shaders if EXT's cannot be had. */
bool settings_use_nv_rays(const Settings *settings);
bool settings_use_nv_meshes(const Settings *settings);

#endif
