/* glslang's command line, which is shc's own. */
#include "driver/flags/flags.h"

enum { DEFAULT_SEMANTICS = 100 };

static Settings *settings_of(Arguments *arguments)
{
    return &arguments->options->settings;
}

static void choose_client(Arguments *arguments, Client client, const char *semantics)
{
    Target *target = &settings_of(arguments)->target;
    if (target->client && target->client != client)
        arguments_reject(arguments, "a module cannot be for both Vulkan and OpenGL");
    target->client = client;
    target->semantics = *semantics ? arguments_number(arguments, semantics) : DEFAULT_SEMANTICS;
}

static void client_letter(Arguments *arguments, const Flag *flag)
{
    choose_client(arguments, flag->number, arguments->value);
}

static void client_name(Arguments *arguments, const Flag *flag)
{
    bool is_vulkan = strncmp(arguments->value, "vulkan", 6) == 0;
    if (!is_vulkan && strncmp(arguments->value, "opengl", 6) != 0)
        arguments_reject(arguments, "expected %s", flag->value);
    choose_client(arguments, is_vulkan ? CLIENT_VULKAN : CLIENT_OPENGL, arguments->value + 6);
}

static void hlsl_or_define(Arguments *arguments, const Flag *flag)
{
    if (*arguments->value)
        flag_define(arguments, flag);
    else
        arguments->options->language = SHC_LANGUAGE_HLSL;
}

static void stage(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    arguments->options->stage = public_stage(stage_of_suffix(arguments->value));
    if (!arguments->options->stage)
        arguments_reject(arguments, "'%s' is not a stage, such as vert, frag or comp", arguments->value);
}

static void preamble(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    Settings *settings = settings_of(arguments);
    settings->preamble =
        arena_format(arguments->arena, "%s%s\n", settings->preamble ? settings->preamble : "", arguments->value);
}

static void no_optimization(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    settings_of(arguments)->legalize = false;
}

static void uniform_location(Arguments *arguments, const Flag *flag)
{
    Arena *arena = arguments->arena;
    const char *colon = strchr(arguments->value, ':');
    if (!colon)
        arguments_reject(arguments, "expected %s", flag->value);
    UniformLocation location = {arena_string(arena, arguments->value, (size_t)(colon - arguments->value)),
                                arguments_number(arguments, colon + 1)};
    vector_push(arena, &settings_of(arguments)->uniform_locations, location);
}

static void uniform_base(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    settings_of(arguments)->uniform_base = arguments_number(arguments, arguments->value);
}

static void counter_block(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    ImplicitBlock *block = &settings_of(arguments)->atomic_counter_block;
    block->name = arguments->value;
    block->set = arguments_number(arguments, arguments_take(arguments, "a set"));
}

static void uniform_block(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    ImplicitBlock *block = &settings_of(arguments)->default_uniform_block;
    block->name = arguments->value;
    block->set = arguments_number(arguments, arguments_take(arguments, "a set"));
    block->binding = arguments_number(arguments, arguments_take(arguments, "a binding"));
}

static void block_backing(Arguments *arguments, const Flag *flag)
{
    static const char names[][16] = {
        [BACKING_UNIFORM] = "uniform", [BACKING_BUFFER] = "buffer", [BACKING_PUSH_CONSTANT] = "push_constant"};
    const char *word = arguments_take(arguments, "a backing");
    for (Backing backing = 0; backing < COUNT_OF(names); backing++) {
        if (strcmp(word, names[backing]) == 0) {
            vector_push(arguments->arena, &settings_of(arguments)->block_backings,
                        (BlockBacking){arguments->value, backing});
            return;
        }
    }
    arguments_reject(arguments, "expected %s", flag->value);
}

#define SHIFT(names, resource, what)                                                                                   \
    ACTION(names, FORM_ALONE, "[stage] <base> [<set> [<base> <set>]...]", flag_shift, resource,                        \
           "the first binding for " what)

static const Flag flags[] = {
    HEADING("Common options"),
    ACTION("-V", FORM_OPTIONAL, "[version]", client_letter, CLIENT_VULKAN,
           "make SPIR-V for Vulkan, in <stage>.spv unless -o names a file; the version is the VULKAN macro's value"),
    ACTION("-G", FORM_OPTIONAL, "[version]", client_letter, CLIENT_OPENGL,
           "make SPIR-V for OpenGL; the version is the GL_SPIRV macro's value"),
    COMMAND_STRING("-o", FORM_SEPARATE, "<file>", command.output, "write the module here; - is standard output"),
    ACTION("-S", FORM_SEPARATE, "<stage>", stage, 0, "the stage, in place of the file's suffix"),
    STRING("-e|--entry-point", FORM_SEPARATE, "<name>", settings.entry_name, "the entry point's name"),
    ACTION("-D", FORM_OPTIONAL, "[name[=value]]", hlsl_or_define, 0,
           "alone: the source is HLSL; with a name: define a macro"),
    ACTION("-I", FORM_JOINED, "<folder>", flag_include_folder, 0,
           "search here for included files, after the includer's own folder"),
    ACTION("--target-env", FORM_SEPARATE, "<target>", flag_target, 0,
           "vulkan1.0 to vulkan1.4 or opengl, which imply -V or -G; or spirv1.0 to spirv1.6; may be repeated"),
    CHOICE("-O", optimization, OPTIMIZE_SPEED, "optimize for speed"),
    CHOICE("-Os", optimization, OPTIMIZE_SIZE, "optimize for size"),
    SWITCH("-g", settings.debug_lines, "record the source and its lines in the module"),
    SWITCH("--auto-map-bindings|--auto-map-binding|--amb", settings.auto_bindings,
           "give a binding to each resource that is used and has none"),
    SWITCH("--auto-map-locations|--aml", settings.auto_locations,
           "give a location to each input and output that has none"),
    COMMAND_STRING("--depfile", FORM_SEPARATE, "<file>", command.depfile,
                   "write a make rule that names the files that were read"),
    COMMAND_CHOICE("-h|--help", command.request, SHC_REQUEST_HELP, "print this help"),
    COMMAND_CHOICE("-v|--version", command.request, SHC_REQUEST_VERSION, "print the version"),

    HEADING("Input and language"),
    ACTION("--client", FORM_SEPARATE, "{vulkan100|opengl100}", client_name, 0, "the same as -V100 or -G100"),
    COMMAND_SWITCH("--stdin", reads_stdin, "read the source from standard input; needs -S"),
    ACTION("--glsl-version", FORM_SEPARATE, "<version>", flag_glsl_version, 0,
           "such as 450 or 310es, in place of the #version line"),
    SWITCH("-d", settings.default_desktop, "without #version, validate as GLSL 110 and not ESSL 100"),
    SWITCH("-R", settings.relaxed_vulkan,
           "relaxed Vulkan rules: allow loose uniforms, atomic_uint, gl_VertexID and gl_InstanceID"),
    SWITCH("-r|--relaxed-errors", settings.relaxed_errors, "make some GLSL errors warnings"),
    STRING("--source-entrypoint|--sep", FORM_SEPARATE, "<name>", settings.source_entry_name,
           "the function that becomes the entry point that -e names"),
    SWITCH("-l", links, "link the files into one program; making SPIR-V implies it"),

    HEADING("Preprocessing"),
    SWITCH("-E", preprocesses, "print the preprocessed text, and do no more"),
    ACTION("--define-macro|--D", FORM_SEPARATE, "<name[=value]>", flag_define, 0, "define a macro"),
    ACTION("-U", FORM_JOINED, "<name>", flag_undefine, 0, "undefine a macro"),
    ACTION("--undef-macro|--U", FORM_SEPARATE, "<name>", flag_undefine, 0, "the same as -U"),
    ACTION("-P", FORM_JOINED, "<text>", preamble, 0, "compile this text as if it followed the #version line"),
    ACTION("--preamble-text|--P", FORM_SEPARATE, "<text>", preamble, 0, "the same as -P"),

    HEADING("Output"),
    COMMAND_CHOICE("-x", command.encoding, SHC_ENCODING_HEX, "write the module as hexadecimal text"),
    COMMAND_STRING("--variable-name|--vn", FORM_SEPARATE, "<name>", command.variable_name,
                   "write the module as a C header with an array of this name"),
    COMMAND_SWITCH("--spirv-dis", command.prints_assembly, "print the module as spirv-dis does"),
    SWITCH("-H", wants_listing, "print the module in glslang's form; implies -V"),
    SWITCH("-i", dumps_trees, "print the typed tree"),
    COMMAND_SWITCH("--spirv-val", command.validates, "check the module, by running spirv-val"),

    HEADING("Messages"),
    COMMAND_SWITCH("--quiet", command.quiet, "do not print the names of the files"),
    COMMAND_SWITCH("-s", command.silent, "print no errors, warnings or trees"),
    SWITCH("-w|--suppress-warnings", drops_warnings, "print no warnings"),
    COMMAND_SWITCH("-C", command.all_errors, "print every error, not only the first"),
    COMMAND_SWITCH("--error-column", command.error_columns, "print each error's column after its line"),
    COMMAND_SWITCH("--absolute-path", command.absolute_paths, "print absolute paths in messages"),

    HEADING("Debug information"),
    SWITCH("-g0", strips_debug, "leave out names and all other debug information"),
    CHOICE("-gV", settings.debug_info, DEBUG_NON_SEMANTIC, "add NonSemantic debug information"),
    CHOICE("-gVS", settings.debug_info, DEBUG_NON_SEMANTIC_WITH_SOURCE,
           "add NonSemantic debug information with the source, for RenderDoc"),

    HEADING("The module"),
    ACTION("-Od", FORM_ALONE, "", no_optimization, 0, "do not legalize HLSL, which may leave the module invalid"),
    SWITCH("--keep-uncalled|--ku", settings.keep_uncalled, "keep functions that are never called"),
    SWITCH("--no-link", settings.no_link, "export every function, and need no entry point (GLSL)"),
    SWITCH("--lto", settings.link_time_optimization, "drop the outputs that the next stage does not read"),
    SWITCH("--validate-io", settings.validate_io, "check that each stage's inputs are the outputs of the one before"),
    SWITCH("--invert-y|--iy", settings.invert_y, "negate the Y of the position that is output"),
    SWITCH("--nan-clamp", settings.nan_clamp, "min, max and clamp prefer the operand that is not NaN"),
    SWITCH("--discard-is-terminate", settings.discard_is_terminate,
           "discard is OpTerminateInvocation, not OpDemoteToHelperInvocation"),
    SWITCH("--no-storage-format|--nsf", settings.no_storage_format, "give storage images the Unknown format"),
    SWITCH("--auto-sampled-textures", settings.auto_sampled_textures,
           "drop samplers, and make each texture a combined one"),

    HEADING("HLSL"),
    SWITCH("--hlsl-offsets", settings.hlsl.offsets, "lay blocks out by HLSL's rules, in GLSL too"),
    SWITCH("--hlsl-iomap|--hlsl-iomapper|--hlsl-iomapping", settings.hlsl.iomap,
           "shift bindings by HLSL's register classes"),
    SWITCH("--hlsl-enable-16bit-types", settings.hlsl.native_16bit_types, "half and the min16 types have 16 bits"),
    SWITCH("--hlsl-dx9-compatible", settings.hlsl.dx9_compatible, "take Direct3D 9's samplers and semantics"),
    SWITCH("--hlsl-dx-position-w", settings.hlsl.dx_position_w, "a pixel shader's SV_Position.w is Direct3D's"),
    SWITCH("-fhlsl_functionality1", settings.hlsl.functionality1, "record semantics and counter buffers in the module"),
    SWITCH("--flatten-uniform-arrays|--flatten-uniform-array|--fua", settings.flatten_uniform_arrays,
           "make each element of an array of textures or samplers a variable (HLSL)"),

    HEADING("Bindings and locations"),
    SHIFT("--shift-sampler-binding|--shift-sampler-bindings|--ssb", RESOURCE_SAMPLER, "samplers"),
    SHIFT("--shift-texture-binding|--shift-texture-bindings|--stb", RESOURCE_TEXTURE, "textures"),
    SHIFT("--shift-image-binding|--shift-image-bindings|--sib", RESOURCE_IMAGE, "storage images"),
    SHIFT("--shift-ubo-binding|--shift-ubo-bindings|--sub|--shift-cbuffer-binding|--shift-cbuffer-bindings|--scb",
          RESOURCE_UBO, "uniform buffers"),
    SHIFT("--shift-ssbo-binding|--shift-ssbo-bindings|--sbb", RESOURCE_SSBO, "storage buffers"),
    SHIFT("--shift-uav-binding|--shift-uav-bindings|--suavb", RESOURCE_UAV, "unordered access views"),
    SHIFT("--shift-combined-sampler-binding|--shift-combined-sampler-bindings|--scsb", RESOURCE_COMBINED_SAMPLER,
          "combined samplers"),
    SHIFT("--shift-as-binding|--shift-as-bindings|--sab", RESOURCE_ACCELERATION_STRUCTURE, "acceleration structures"),
    ACTION("--resource-set-binding|--resource-set-bindings|--rsb", FORM_ALONE,
           "[stage] {<set> | <name> <set> <binding>...}", flag_resource_bindings, 0,
           "the descriptor set of all resources, or the set and binding of named ones"),
    SWITCH("--bindings-per-resource-type", settings.bindings_per_resource_type, "number each kind of resource apart"),
    SWITCH("--relax-set-binding-limits", settings.relaxed_set_limits, "allow larger set and binding numbers"),
    ACTION("-u", FORM_JOINED, "<name>:<location>", uniform_location, 0, "the location that --aml gives this uniform"),
    ACTION("--uniform-base", FORM_SEPARATE, "<location>", uniform_base, 0,
           "the first location that --aml gives a uniform"),
    ACTION("--set-default-uniform-block|--sdub", FORM_SEPARATE, "<name> <set> <binding>", uniform_block, 0,
           "the block that holds loose uniforms under -R"),
    ACTION("--set-atomic-counter-block|--sacb", FORM_SEPARATE, "<name> <set>", counter_block, 0,
           "the blocks that hold atomic counters under -R"),
    ACTION("--set-block-backing|--set-block-storage|--sbs", FORM_SEPARATE, "<name> {uniform|buffer|push_constant}",
           block_backing, 0, "change a block's storage under -R"),

    HEADING("OpenGL's reflection"),
    SWITCH("-q", queries, "print what OpenGL's interface queries would return; needs -l or SPIR-V"),
    SWITCH("--reflect-strict-array-suffix", query.strict_array_suffix, "-q puts [0] after arrays as OpenGL does"),
    SWITCH("--reflect-basic-array-suffix", query.basic_array_suffix, "-q puts [0] after arrays of basic types"),
    SWITCH("--reflect-intermediate-io", query.intermediate_io,
           "-q shows the first stage's inputs and the last one's outputs"),
    SWITCH("--reflect-separate-buffers", query.separate_buffers, "-q shows buffers apart from uniforms"),
    SWITCH("--reflect-all-block-variables", query.all_block_variables, "-q shows the unused members of blocks too"),
    SWITCH("--reflect-unwrap-io-blocks", query.unwrap_io_blocks, "-q shows the members of input and output blocks"),
    SWITCH("--reflect-all-io-variables", query.all_io_variables, "-q shows unused inputs and outputs too"),
    SWITCH("--reflect-shared-std140-ubo", query.shared_std140_ubo,
           "-q counts shared and std140 uniform blocks as used"),
    SWITCH("--reflect-shared-std140-ssbo", query.shared_std140_ssbo, "-q counts shared and std140 buffers as used"),

    HEADING("About shc"),
    COMMAND_CHOICE("-c", command.request, SHC_REQUEST_LIMITS, "print the default resource limits, as a .conf file"),
    COMMAND_SWITCH("--dump-builtin-symbols", prints_builtins, "print the names of GLSL's built-ins before compiling"),
    COMMAND_CHOICE("-dumpversion|-dumpfullversion", command.request, SHC_REQUEST_BARE_VERSION,
                   "print the version number alone"),

    HEADING("Accepted, with no effect"),
    IGNORED("--enhanced-msgs", FORM_ALONE, "", "accepted; shc's messages always use the source's own type names"),
    IGNORED("-t|-m", FORM_ALONE, "", "accepted; glslang's tests of its own threading and memory use"),
};

const FlagTable glslang_flags = {
    "shc",
    "Compiles HLSL and GLSL to SPIR-V, with glslang's options. A file's suffix gives its stage: vert, tesc, tese, "
    "geom, "
    "frag, comp, mesh, task, rgen, rint, rahit, rchit, rmiss or rcall, and then perhaps .glsl or .hlsl. A .conf file "
    "sets resource limits. With --glslc or --dxc first, shc takes that compiler's options instead.",
    flags, COUNT_OF(flags)};
