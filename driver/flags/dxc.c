/* DXC's command line, as far as it concerns SPIR-V. */
#include <stdlib.h>

#include "driver/flags/flags.h"

static Settings *settings_of(Arguments *arguments)
{
    return &arguments->options->settings;
}

/* The n of shader model 6.n, from text such as "6_2"; or -1. As in DXC, an earlier model counts as 6.0. */
static int minor_version(const char *model)
{
    enum { LATEST = 10 };
    if (strcmp(model, "6_10") == 0 || strcmp(model, "6_x") == 0)
        return LATEST;
    if (strlen(model) != 3 || !strchr("456", model[0]) || model[1] != '_' || !strchr("0123456789", model[2]))
        return -1;
    return model[0] == '6' ? model[2] - '0' : 0;
}

/* Such as ps_6_0. */
static void profile(Arguments *arguments, const Flag *flag)
{
    static const char prefixes[STAGE_COUNT + 1][5] = {
        [STAGE_VERTEX] = "vs_",   [STAGE_TESS_CONTROL] = "hs_", [STAGE_TESS_EVALUATION] = "ds_",
        [STAGE_GEOMETRY] = "gs_", [STAGE_FRAGMENT] = "ps_",     [STAGE_COMPUTE] = "cs_",
        [STAGE_TASK] = "as_",     [STAGE_MESH] = "ms_",         [STAGE_COUNT] = "lib_",
    };
    (void)flag;
    shc_options *options = arguments->options;
    for (Stage stage = 0; stage <= STAGE_COUNT; stage++) {
        size_t length = strlen(prefixes[stage]);
        if (!length || strncmp(arguments->value, prefixes[stage], length) != 0)
            continue;
        int minor = minor_version(arguments->value + length);
        if (minor < 0)
            break;
        options->settings.hlsl.shader_model = 60 + (uint32_t)minor;
        options->stage = public_stage(stage);
        options->is_library = stage == STAGE_COUNT;
        options->has_profile = true;
        return;
    }
    arguments_reject(arguments, "'%s' is not a profile, such as ps_6_0 or lib_6_3", arguments->value);
}

static void language_version(Arguments *arguments, const Flag *flag)
{
    uint32_t version = strcmp(arguments->value, "202x") == 0 ? 2029 : arguments_number(arguments, arguments->value);
    if ((version < 2016 || version > 2018) && version != 2021 && version != 2029)
        arguments_reject(arguments, "expected %s", flag->value);
    settings_of(arguments)->hlsl.version = version;
}

static void matrix_order(Arguments *arguments, const Flag *flag)
{
    settings_of(arguments)->hlsl.row_major = flag->number;
}

static void buffer_layout(Arguments *arguments, const Flag *flag)
{
    HlslSettings *hlsl = &settings_of(arguments)->hlsl;
    if (hlsl->layout && hlsl->layout != flag->number)
        arguments_reject(arguments, "only one of the -fvk-use-*-layout options can be given");
    hlsl->layout = flag->number;
}

static void register_shift(Arguments *arguments, const Flag *flag)
{
    BindingShift shift = {flag->number, STAGE_COUNT, ALL_SETS, arguments_number(arguments, arguments->value)};
    const char *space = arguments_take(arguments, "a register space, or all,");
    if (!text_equal_ignoring_case(space, "all"))
        shift.set = (int32_t)arguments_number(arguments, space);
    vector_push(arguments->arena, &settings_of(arguments)->shifts, shift);
}

static uint32_t take_number(Arguments *arguments, const char *what)
{
    return arguments_number(arguments, arguments_take(arguments, what));
}

static void bind_register(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    static const char letters[] = "BSTUbstu";
    const char *letter = arguments->value[0] ? strchr(letters, arguments->value[0]) : NULL;
    if (!letter)
        arguments_reject(arguments, "'%s' is not a register, such as t3", arguments->value);
    RegisterBinding stated = {letters[(letter - letters) % 4], arguments_number(arguments, arguments->value + 1)};
    stated.space = take_number(arguments, "a register space");
    stated.binding = take_number(arguments, "a binding");
    stated.set = take_number(arguments, "a set");
    vector_push(arguments->arena, &settings_of(arguments)->hlsl.register_bindings, stated);
}

static void bind_globals(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    RegisterBinding stated = {.binding = arguments_number(arguments, arguments->value)};
    stated.set = take_number(arguments, "a set");
    vector_push(arguments->arena, &settings_of(arguments)->hlsl.register_bindings, stated);
}

static void bind_heap(Arguments *arguments, const Flag *flag)
{
    DescriptorSlot slot = {.is_stated = true, .binding = arguments_number(arguments, arguments->value)};
    slot.set = take_number(arguments, "a set");
    settings_of(arguments)->hlsl.heap_slots[flag->number] = slot;
}

static void optimizer_config(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    arguments->options->optimization = OPTIMIZE_NOTHING;
    arguments->draft->command.optimizer_flags = arguments->value;
}

static void default_space(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    settings_of(arguments)->hlsl.default_space = arguments_number(arguments, arguments->value);
}

static void location_order(Arguments *arguments, const Flag *flag)
{
    bool is_alphabetical = strcmp(arguments->value, "alpha") == 0;
    if (!is_alphabetical && strcmp(arguments->value, "decl") != 0)
        arguments_reject(arguments, "expected %s", flag->value);
    settings_of(arguments)->hlsl.alphabetical_locations = is_alphabetical;
}

static void extension(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    if (strncmp(arguments->value, "SPV_", 4) != 0 && strcmp(arguments->value, "KHR") != 0)
        arguments_reject(arguments, "'%s' is not a SPIR-V extension", arguments->value);
    vector_push(arguments->arena, &settings_of(arguments)->hlsl.extensions, arguments->value);
}

/* Lines bring the source with them, and everything brings the file's name. */
static void debug(Arguments *arguments, const Flag *flag)
{
    enum { EVERY_PART = DEBUG_PART_FILE | DEBUG_PART_SOURCE | DEBUG_PART_LINES };
    static const struct {
        char name[20];
        uint32_t parts;
        DebugInfo info;
    } kinds[] = {
        {"file", DEBUG_PART_FILE},
        {"tool", DEBUG_PART_FILE},
        {"source", DEBUG_PART_FILE | DEBUG_PART_SOURCE},
        {"rich", DEBUG_PART_FILE | DEBUG_PART_LINES},
        {"vulkan", 0, DEBUG_NON_SEMANTIC},
        {"vulkan-with-source", 0, DEBUG_NON_SEMANTIC_WITH_SOURCE},
    };
    (void)flag;
    size_t kind = 0;
    while (kind < COUNT_OF(kinds) && strcmp(arguments->value, kinds[kind].name) != 0)
        kind++;
    if (kind == COUNT_OF(kinds))
        arguments->options->debug_parts = EVERY_PART;
    else if (kinds[kind].info)
        settings_of(arguments)->debug_info = kinds[kind].info;
    else
        arguments->options->debug_parts |= kinds[kind].parts;
}

static void denormals(Arguments *arguments, const Flag *flag)
{
    static const Denormals modes[] = {DENORMALS_ANY, DENORMALS_PRESERVE, DENORMALS_FLUSH};
    settings_of(arguments)->hlsl.denormals = modes[arguments_choice(arguments, flag)];
}

static void greatest_id(Arguments *arguments, const Flag *flag)
{
    char *end;
    unsigned long long id = strtoull(arguments->value, &end, 0);
    if (*end || !id || id > UINT32_MAX)
        arguments_reject(arguments, "expected %s", flag->value);
    arguments->options->greatest_id = (uint32_t)id;
}

static void no_legalization(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    settings_of(arguments)->legalize = false;
}

static void preprocess_to(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    arguments->options->preprocesses = true;
    arguments->draft->command.output = arguments->value;
}

static void error_limit(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    arguments->draft->command.error_limit = arguments_number(arguments, arguments->value);
}

static void place_form(Arguments *arguments, const Flag *flag)
{
    static const shc_place_form forms[] = {SHC_PLACE_CLANG, SHC_PLACE_MSVC, SHC_PLACE_MSVC, SHC_PLACE_VI};
    arguments->draft->command.place_form = forms[arguments_choice(arguments, flag)];
}

static void warning_names(Arguments *arguments, const Flag *flag)
{
    arguments->draft->command.hides_warning_names = flag->number;
}

static void any_choice(Arguments *arguments, const Flag *flag)
{
    arguments_choice(arguments, flag);
}

static void any_pair(Arguments *arguments, const Flag *flag)
{
    arguments_take(arguments, flag->value);
}

static void only_for_dxil(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    arguments_reject(arguments, "this is for DXIL, and cannot be used with -spirv");
}

/* -Wname, -Wno-name, -Werror, -Werror=name and their negations. Most of DXC's warnings are not shc's, so any name is
   accepted. */
static void warning(Arguments *arguments, const Flag *flag)
{
    static const struct {
        char prefix[12];
        WarningLevel level;
    } forms[] = {{"no-error=", WARNING_IS_NEVER_ERROR},
                 {"error=", WARNING_IS_ERROR},
                 {"no-", WARNING_IS_OFF},
                 {"", WARNING_IS_ON}};
    (void)flag;
    size_t form = 0;
    while (strncmp(arguments->value, forms[form].prefix, strlen(forms[form].prefix)) != 0)
        form++;
    const char *name = arguments->value + strlen(forms[form].prefix);
    if (strcmp(name, "error") == 0)
        arguments->options->warnings_fail = forms[form].level != WARNING_IS_OFF;
    else
        warning_policy_set(&arguments->options->warning_policy, name, forms[form].level);
}

#define SHIFT(letter, resource)                                                                                        \
    ACTION("-fvk-" letter "-shift", FORM_SEPARATE, "<shift> {<space>|all}", register_shift, resource,                  \
           "add this to the bindings of " letter " registers")

static const Flag flags[] = {
    HEADING("Common options"),
    SWITCH("-spirv", wants_spirv, "make SPIR-V; required, since shc makes no DXIL"),
    ACTION("-T", FORM_EITHER, "<profile>", profile, 0,
           "vs, hs, ds, gs, ps, cs, as, ms or lib, and the shader model: ps_6_0"),
    STRING("-E", FORM_EITHER, "<name>", settings.entry_name, "the entry point's name"),
    COMMAND_STRING("-Fo", FORM_EITHER, "<file>", command.output,
                   "write the module here; with no output named, its assembly is printed"),
    ACTION("-D", FORM_EITHER, "<name[=value]>", flag_define, 0, "define a macro"),
    ACTION("-I", FORM_EITHER, "<folder>", flag_include_folder, 0, "search here for included files"),
    CHOICE("-O|-O1|-O2|-O3", optimization, OPTIMIZE_SPEED, "optimize for speed, which is the default"),
    CHOICE("-O0|-Od", optimization, OPTIMIZE_NOTHING, "only make the module legal"),
    SWITCH("-Zi", settings.debug_lines, "record the source and its lines in the module"),
    ACTION("-HV", FORM_EITHER, "{2016|2017|2018|2021|202x}", language_version, 0,
           "the version of HLSL; 2021 by default"),
    SWITCH("-enable-16bit-types", settings.hlsl.native_16bit_types, "half and the min16 types have 16 bits"),
    ACTION("-fspv-target-env=", FORM_JOINED, "<target>", flag_target, 0,
           "vulkan1.0 to vulkan1.4, or vulkan1.1spirv1.4"),
    COMMAND_CHOICE("-help|--help|-?", command.request, SHC_REQUEST_HELP, "print this help"),
    COMMAND_CHOICE("--version", command.request, SHC_REQUEST_VERSION, "print the version"),

    HEADING("Output"),
    COMMAND_STRING("-Fh", FORM_EITHER, "<file>", command.header_output, "write the module as a C header"),
    COMMAND_STRING("-Vn", FORM_EITHER, "<name>", command.variable_name, "the name of that header's array"),
    COMMAND_STRING("-Fc", FORM_EITHER, "<file>", command.assembly_output, "write the module's assembly"),
    COMMAND_SWITCH("-M", command.only_dependencies,
                   "print a make rule that names the files that are read, and write no module"),
    COMMAND_SWITCH("-MD", command.wants_depfile, "compile, and write that rule to <input>.d"),
    COMMAND_STRING("-MF", FORM_EITHER, "<file>", command.depfile, "write the rule here"),

    HEADING("Preprocessing"),
    SWITCH("-P", preprocesses, "write the preprocessed text to <input>.i, and do no more"),
    COMMAND_STRING("-Fi", FORM_EITHER, "<file>", command.output,
                   "write the preprocessed text here; - is standard output"),
    ACTION("-Po", FORM_SEPARATE, "<file>", preprocess_to, 0, "the same as -P -Fi"),
    COMMAND_SWITCH("-H|-Vi", command.lists_includes, "print the name of each included file"),
    SWITCH("-flegacy-macro-expansion", settings.hlsl.legacy_macro_expansion, "expand the operands of ##, as FXC does"),
    SWITCH("-ignore-line-directives", settings.hlsl.ignores_line_directives, "ignore #line"),

    HEADING("Messages"),
    SWITCH("-WX", warnings_fail, "make warnings errors"),
    SWITCH("-no-warnings", drops_warnings, "print no warnings"),
    ACTION("-W", FORM_JOINED, "[no-][error[=]]<warning>", warning, 0, "turn a warning on or off, or make it an error"),
    COMMAND_STRING("-Fe", FORM_EITHER, "<file>", command.message_output, "write warnings and errors here"),
    ACTION("-ferror-limit=", FORM_JOINED, "<count>", error_limit, 0, "print no more errors than this; 0 for all"),
    ACTION("-fdiagnostics-format=", FORM_JOINED, "{clang|msvc|msvc-fallback|vi}", place_form, 0,
           "how a message gives its file, line and column"),
    ACTION("-fdiagnostics-show-option", FORM_ALONE, "", warning_names, false, "print each warning's name; the default"),
    ACTION("-fno-diagnostics-show-option", FORM_ALONE, "", warning_names, true, "leave those names out"),

    HEADING("Optimization"),
    CHOICE("-Os", optimization, OPTIMIZE_SIZE, "optimize for size"),
    ACTION("-Oconfig=", FORM_JOINED, "<flag>,...", optimizer_config, 0, "instead, run spirv-opt with these flags"),
    SWITCH("-fspv-preserve-bindings", preserves_bindings, "keep unused resources when optimizing"),
    SWITCH("-fspv-preserve-interface", preserves_interface, "keep unused inputs when optimizing"),
    ACTION("-fcgl", FORM_ALONE, "", no_legalization, 0,
           "neither legalize nor optimize, which may leave the module invalid"),

    HEADING("The module"),
    ACTION("-fspv-extension=", FORM_JOINED, "<name>", extension, 0,
           "allow only the extensions named so; KHR stands for all of Khronos's"),
    STRING("-fspv-entrypoint-name=", FORM_JOINED, "<name>", module_entry_name, "the entry point's name in the module"),
    ACTION("-fspv-debug=", FORM_JOINED, "<kind>", debug, 0,
           "file, source or line, each with those before it; or vulkan or vulkan-with-source for NonSemantic debug "
           "information"),
    SWITCH("-fspv-reflect", settings.hlsl.functionality1, "record semantics and counter buffers in the module"),
    ACTION("-fspv-max-id", FORM_SEPARATE, "<number>", greatest_id, 0, "fail if the module needs a greater id"),
    SWITCH("-Gis", settings.hlsl.ieee_strict, "fuse no operations, and keep signed zeros, infinities and NaNs"),
    ACTION("-denorm", FORM_EITHER, "{any|preserve|ftz}", denormals, 0, "what becomes of 32-bit denormals"),
    SWITCH("-fspv-use-vulkan-memory-model", settings.hlsl.vulkan_memory_model,
           "use the Vulkan memory model in place of GLSL450's"),
    SWITCH("-fspv-enable-maximal-reconvergence", settings.hlsl.maximal_reconvergence,
           "ask for maximal reconvergence in every entry point"),
    SWITCH("-fspv-use-unknown-image-format", settings.no_storage_format, "leave the formats of storage images open"),

    HEADING("Memory layout"),
    ACTION("-Zpr", FORM_ALONE, "", matrix_order, true, "matrices are row-major by default"),
    ACTION("-Zpc", FORM_ALONE, "", matrix_order, false, "matrices are column-major by default"),
    ACTION("-fvk-use-dx-layout", FORM_ALONE, "", buffer_layout, LAYOUT_DX, "lay buffers out as Direct3D does"),
    ACTION("-fvk-use-gl-layout", FORM_ALONE, "", buffer_layout, LAYOUT_GL, "lay buffers out by std140 and std430"),
    ACTION("-fvk-use-scalar-layout", FORM_ALONE, "", buffer_layout, LAYOUT_SCALAR,
           "lay buffers out by scalar alignment"),
    SWITCH("-fspv-use-legacy-buffer-matrix-order", settings.hlsl.legacy_matrix_order,
           "a byte-address buffer holds matrices row by row"),

    HEADING("Bindings"),
    SHIFT("b", RESOURCE_UBO),
    SHIFT("t", RESOURCE_TEXTURE),
    SHIFT("s", RESOURCE_SAMPLER),
    SHIFT("u", RESOURCE_UAV),
    SWITCH("-fvk-auto-shift-bindings", settings.hlsl.shifts_unregistered, "shift resources that have no register too"),
    ACTION("-fvk-bind-register|-vkbr", FORM_SEPARATE, "<register> <space> <binding> <set>", bind_register, 0,
           "bind that register so; every resource then needs one of these"),
    ACTION("-fvk-bind-globals", FORM_SEPARATE, "<binding> <set>", bind_globals, 0, "bind $Globals so"),
    ACTION("-fvk-bind-resource-heap", FORM_SEPARATE, "<binding> <set>", bind_heap, HEAP_RESOURCES,
           "bind ResourceDescriptorHeap so"),
    ACTION("-fvk-bind-sampler-heap", FORM_SEPARATE, "<binding> <set>", bind_heap, HEAP_SAMPLERS,
           "bind SamplerDescriptorHeap so"),
    ACTION("-fvk-bind-counter-heap", FORM_SEPARATE, "<binding> <set>", bind_heap, HEAP_COUNTERS,
           "bind the counters of the heap's buffers so"),
    SWITCH("-fspv-use-descriptor-heap", settings.hlsl.untyped_heaps,
           "reach the heaps through SPV_EXT_descriptor_heap, and not through bindings"),
    ACTION("-auto-binding-space", FORM_SEPARATE, "<set>", default_space, 0, "the set of resources that state none"),
    SWITCH("-fspv-flatten-resource-arrays", settings.flatten_uniform_arrays,
           "give each element of an array of resources a binding"),

    HEADING("Inputs and outputs"),
    ACTION("-fvk-stage-io-order=", FORM_JOINED, "{alpha|decl}", location_order, 0,
           "number locations by semantic, or in order of declaration"),
    SWITCH("-pack-optimized|-pack_optimized", settings.hlsl.packs_locations,
           "let inputs and outputs share the components of a location"),
    SWITCH("-fvk-support-nonzero-base-vertex", settings.hlsl.zero_based_vertex,
           "SV_VertexID leaves out the draw's base vertex"),
    SWITCH("-fvk-support-nonzero-base-instance", settings.hlsl.zero_based_instance,
           "SV_InstanceID leaves out the draw's base instance"),
    SWITCH("-fvk-invert-y", settings.invert_y, "negate the Y of the position that is output"),
    SWITCH("-fvk-use-dx-position-w", settings.hlsl.dx_position_w, "a pixel shader's SV_Position.w is Direct3D's"),

    HEADING("With no bearing on SPIR-V"),
    IGNORED("-Ges|-Vd|-nologo|-Qembed_debug|-all-resources-bound", FORM_ALONE, "",
            "accepted; these change nothing in the module"),
    IGNORED("-Gfa|-Gfp|-Zss|-Zsb|-Qstrip_debug|-Qstrip_reflect|-Qstrip_priv|-Qstrip_rootsignature|-res-may-alias|"
            "-all_resources_bound|-fspv-reduce-load-size|-ffinite-math-only|-fno-finite-math-only",
            FORM_ALONE, "", "accepted; these are hints, or concern a DXIL container"),
    IGNORED("-Zs|-Qsource_in_debug_module|-Qkeep_reflect_in_dxil|-Qpdb_in_private|-Qstrip_reflect_from_dxil|"
            "-enable-payload-qualifiers|-disable-payload-qualifiers|-enable-lifetime-markers|-disable-lifetime-markers|"
            "-export-shaders-only|-fdisable-loc-tracking|-flegacy-resource-reservation|-fnew-inlining-behavior|"
            "-no-legacy-cbuf-layout|-not_use_legacy_cbuf_load|-pack-prefix-stable|-pack_prefix_stable|-res_may_alias",
            FORM_ALONE, "", "accepted; these concern DXIL"),
    IGNORED("-validator-version|-select-validator|-default-linkage|-exports|-force-rootsig-ver|-force_rootsig_ver|-"
            "rootsig-define|"
            "-binding-table-define|-precise-output|-opt-enable|-opt-disable|-ignore-semdef|-override-semdef",
            FORM_SEPARATE, "<value>", "accepted, as those are"),
    ACTION("-opt-select", FORM_SEPARATE, "<name> <value>", any_pair, 0, "accepted, as those are"),
    ACTION("-encoding", FORM_SEPARATE, "{utf8|utf16|utf32|wide}", any_choice, 0,
           "accepted; text is read and written as UTF-8"),
    IGNORED("-fdiagnostics-|-fno-diagnostics-", FORM_JOINED, "<other>", "accepted; see --diagnostics="),
    IGNORED("-Cc|-Lx|-Ni|-No|-verbose|-ftime-report|-ftime-trace|-fspv-print-all|-Qunused-arguments", FORM_ALONE, "",
            "accepted; these change only what DXC prints"),
    IGNORED("-ftime-trace=|-ftime-trace-granularity=", FORM_JOINED, "<value>", "accepted, as those are"),
    ACTION("-Fd|-Fre|-Frs|-Fsh", FORM_EITHER, "<file>", only_for_dxil, 0,
           "an error: these are parts of a DXIL container"),
};

const FlagTable dxc_flags = {"shc --dxc",
                             "Compiles HLSL to SPIR-V, with DXC's options and conventions. An option may start with / "
                             "as well as -, and @file stands for the options in that file.",
                             flags, COUNT_OF(flags)};
