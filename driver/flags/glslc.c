/* glslc's command line. */
#include "driver/flags/flags.h"

static void stage(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    arguments->options->stage = public_stage(stage_of_word(arguments->value));
    if (!arguments->options->stage)
        arguments_reject(arguments, "stage not recognized: '%s'", arguments->value);
}

static void language(Arguments *arguments, const Flag *flag)
{
    arguments->options->language = arguments_choice(arguments, flag) ? SHC_LANGUAGE_HLSL : SHC_LANGUAGE_GLSL;
}

static void format(Arguments *arguments, const Flag *flag)
{
    static const shc_encoding encodings[] = {SHC_ENCODING_BINARY, SHC_ENCODING_NUMBERS, SHC_ENCODING_C_LIST};
    arguments->draft->command.encoding = encodings[arguments_choice(arguments, flag)];
}

static void limits(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    arguments_set_limits(arguments, arguments->value);
}

static void limit_file(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    vector_push(arguments->arena, &arguments->draft->limit_files, arguments->value);
}

static void only_dependencies(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    shc_options *options = arguments->options;
    arguments->draft->command.only_dependencies = options->preprocesses = options->drops_warnings = true;
}

static void any_number(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    if (arguments->value[strspn(arguments->value, "0123456789")])
        arguments_reject(arguments, "expected a number, not '%s'", arguments->value);
}

#define BASE(names, resource, what)                                                                                    \
    ACTION(names, FORM_ALONE, "[stage] <base>", flag_shift, resource, "the first binding for " what)

static const Flag flags[] = {
    HEADING("Common options"),
    COMMAND_SWITCH("-c", command.separate_outputs, "compile each file to <file>.spv"),
    COMMAND_STRING("-o", FORM_EITHER, "<file>", command.output,
                   "write the output here, not to a.spv; - is standard output"),
    ACTION("-D", FORM_EITHER, "<name[=value]>", flag_define, 0, "define a macro"),
    ACTION("-I", FORM_EITHER, "<folder>", flag_include_folder, 0, "search here for included files"),
    CHOICE("-O", optimization, OPTIMIZE_SPEED, "optimize for speed"),
    SWITCH("-g", settings.debug_lines, "record the source and its lines in the module"),
    ACTION("--target-env=", FORM_JOINED, "<target>", flag_target, 0, "vulkan1.0 to vulkan1.4, or opengl"),
    ACTION("-fshader-stage=", FORM_JOINED, "<stage>", stage, 0,
           "the stage of the files that follow, such as vertex or frag"),
    COMMAND_SWITCH("-MD", command.wants_depfile, "compile, and write that rule to <output>.d"),
    COMMAND_CHOICE("-h|--help", command.request, SHC_REQUEST_HELP, "print this help"),
    COMMAND_CHOICE("--version", command.request, SHC_REQUEST_VERSION, "print the version"),

    HEADING("Input and language"),
    ACTION("-x", FORM_EITHER, "{glsl|hlsl}", language, 0, "the language of the files that follow"),
    STRING("-fentry-point=", FORM_JOINED, "<name>", settings.entry_name,
           "the entry point of the HLSL files that follow"),
    ACTION("-std=", FORM_JOINED, "<version>", flag_glsl_version, 0,
           "such as 450core or 310es, in place of the #version line"),
    ACTION("-flimit=", FORM_JOINED, "<name> <value>...", limits, 0, "set resource limits"),
    ACTION("-flimit-file", FORM_SEPARATE, "<file>", limit_file, 0, "set resource limits from a file"),
    COMMAND_CHOICE("--show-limits", command.request, SHC_REQUEST_LIMITS, "print the default resource limits"),
    SWITCH("-fvulkan-rules-relaxed", settings.relaxed_vulkan,
           "allow loose uniforms, as glslang's -R; glslc itself has no flag for this option of shaderc's"),

    HEADING("Output"),
    COMMAND_CHOICE("-S", command.encoding, SHC_ENCODING_ASSEMBLY, "write assembly, to <file>.spvasm"),
    SWITCH("-E", preprocesses, "print the preprocessed text, and do no more"),
    ACTION("-mfmt=", FORM_JOINED, "{bin|num|c}", format, 0,
           "write the module as bytes, as numbers, or as a C initializer"),
    ACTION("-M|-MM", FORM_ALONE, "", only_dependencies, 0,
           "print a make rule that names the files that are read, and do no more"),
    COMMAND_STRING("-MF", FORM_SEPARATE, "<file>", command.depfile, "write the rule here"),
    COMMAND_STRING("-MT", FORM_SEPARATE, "<target>", command.depfile_target, "the rule's target"),

    HEADING("Messages"),
    SWITCH("-w", drops_warnings, "print no warnings"),
    SWITCH("-Werror", warnings_fail, "make warnings errors"),

    HEADING("The module"),
    ACTION("--target-spv=", FORM_JOINED, "<version>", flag_target, 0, "spv1.0 to spv1.6"),
    CHOICE("-Os", optimization, OPTIMIZE_SIZE, "optimize for size"),
    CHOICE("-O0", optimization, OPTIMIZE_NOTHING, "do not optimize"),
    SWITCH("-fpreserve-bindings", preserves_bindings, "keep unused resources when optimizing"),
    SWITCH("-finvert-y", settings.invert_y, "negate the Y of the position that is output"),
    SWITCH("-fnan-clamp", settings.nan_clamp, "min, max and clamp prefer the operand that is not NaN"),
    SWITCH("-fauto-combined-image-sampler", settings.auto_sampled_textures,
           "drop samplers, and make each texture a combined one"),
    ACTION("-fmax-id-bound=", FORM_JOINED, "<number>", any_number, 0,
           "accepted; the limit stays SPIR-V's own, 4194303"),

    HEADING("HLSL"),
    SWITCH("-fhlsl-16bit-types", settings.hlsl.native_16bit_types, "half and the min16 types have 16 bits"),
    SWITCH("-fhlsl-functionality1|-fhlsl_functionality1", settings.hlsl.functionality1,
           "record semantics and counter buffers in the module"),
    SWITCH("-fhlsl-iomap", settings.hlsl.iomap, "shift bindings by HLSL's register classes"),
    SWITCH("-fhlsl-offsets", settings.hlsl.offsets, "lay GLSL's blocks out by HLSL's rules"),

    HEADING("Bindings and locations"),
    SWITCH("-fauto-bind-uniforms", settings.auto_bindings, "give a binding to each resource that is used and has none"),
    SWITCH("-fauto-map-locations", settings.auto_locations, "give a location to each input and output that has none"),
    BASE("-fsampler-binding-base", RESOURCE_SAMPLER, "samplers"),
    BASE("-ftexture-binding-base", RESOURCE_TEXTURE, "textures"),
    BASE("-fimage-binding-base", RESOURCE_IMAGE, "storage images"),
    BASE("-fubo-binding-base|-fcbuffer-binding-base", RESOURCE_UBO, "uniform buffers"),
    BASE("-fssbo-binding-base", RESOURCE_SSBO, "storage buffers"),
    BASE("-fuav-binding-base", RESOURCE_UAV, "unordered access views"),
    ACTION("-fresource-set-binding", FORM_ALONE, "[stage] <register> <set> <binding>...", flag_resource_bindings, 0,
           "the set and binding of HLSL registers"),
};

const FlagTable glslc_flags = {
    "shc --glslc",
    "Compiles HLSL and GLSL to SPIR-V, with glslc's options. A file's stage comes from -fshader-stage, #pragma "
    "shader_stage or its suffix. The file - is standard input.",
    flags, COUNT_OF(flags)};
