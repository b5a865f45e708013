/* The actions that several syntaxes share, and the flags that are shc's own. */
#include "driver/flags/flags.h"

static void *field_of(Arguments *arguments, const Flag *flag)
{
    if (flag->field & IN_COMMAND)
        return (char *)arguments->draft + (flag->field - IN_COMMAND);
    return (char *)arguments->options + flag->field;
}

void flag_switch_on(Arguments *arguments, const Flag *flag)
{
    *(bool *)field_of(arguments, flag) = true;
}

void flag_choose(Arguments *arguments, const Flag *flag)
{
    _Static_assert(sizeof(shc_request) == sizeof(uint32_t), "an enum is set as a word");
    uint32_t number = flag->number;
    memcpy(field_of(arguments, flag), &number, sizeof number);
}

void flag_store_string(Arguments *arguments, const Flag *flag)
{
    *(const char **)field_of(arguments, flag) = arguments->value;
}

void flag_ignore(Arguments *arguments, const Flag *flag)
{
    (void)arguments;
    (void)flag;
}

static void add_macro(Arguments *arguments, MacroSetting macro)
{
    if (!*macro.name || strpbrk(arguments->value, "\r\n"))
        arguments_reject(arguments, "expected a macro's name, and no line break");
    vector_push(arguments->arena, &arguments->options->settings.macros, macro);
}

/* Without a value, DXC defines a macro as 1, and the other two as nothing. */
void flag_define(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    const char *text = arguments->value, *equals = strchr(text, '=');
    const char *absent = arguments->options->syntax == SHC_SYNTAX_DXC ? "1" : "";
    add_macro(arguments, (MacroSetting){equals ? arena_string(arguments->arena, text, (size_t)(equals - text)) : text,
                                        equals ? equals + 1 : absent});
}

void flag_undefine(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    add_macro(arguments, (MacroSetting){arguments->value, NULL});
}

void flag_include_folder(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    vector_push(arguments->arena, &arguments->options->include_folders, arguments->value);
}

/* "spirv1.3" or "spv1.3", as a module's header spells it; 0 for any other word. */
static uint32_t spirv_version_named(const char *name)
{
    if (strncmp(name, "spirv1.", 7) != 0 && strncmp(name, "spv1.", 5) != 0)
        return 0;
    const char *minor = strchr(name, '.') + 1;
    bool is_known = minor[0] >= '0' && minor[0] <= '6' && !minor[1];
    return is_known ? SPIRV_1_0 | (uint32_t)(minor[0] - '0') << 8 : 0;
}

void flag_target(Arguments *arguments, const Flag *flag)
{
    static const struct {
        char name[20];
        Target target;
    } targets[] = {
        {"vulkan", {CLIENT_VULKAN, 0, 100, 0}},    {"vulkan1.0", {CLIENT_VULKAN, 0, 100, 0}},
        {"vulkan1.1", {CLIENT_VULKAN, 0, 110, 0}}, {"vulkan1.1spirv1.4", {CLIENT_VULKAN, 0, 110, SPIRV_1_4}},
        {"vulkan1.2", {CLIENT_VULKAN, 0, 120, 0}}, {"vulkan1.3", {CLIENT_VULKAN, 0, 130, 0}},
        {"vulkan1.4", {CLIENT_VULKAN, 0, 140, 0}}, {"opengl", {CLIENT_OPENGL, 0, 0, 0}},
        {"opengl4.5", {CLIENT_OPENGL, 0, 0, 0}},
    };
    (void)flag;
    Target *target = &arguments->options->settings.target;
    const char *name = arguments->value;
    if (spirv_version_named(name)) {
        target->spirv_version = spirv_version_named(name);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (strcmp(name, targets[i].name) != 0)
            continue;
        if (target->client && target->client != targets[i].target.client)
            arguments_reject(arguments, "a module cannot be for both Vulkan and OpenGL");
        target->client = targets[i].target.client;
        target->vulkan_version = targets[i].target.vulkan_version;
        target->spirv_version = MAX(target->spirv_version, targets[i].target.spirv_version);
        return;
    }
    arguments_reject(arguments, "unknown target '%s'; expected vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6",
                     name);
}

void flag_glsl_version(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    const char *profile = arguments->value + strspn(arguments->value, "0123456789");
    const char *digits = arena_string(arguments->arena, arguments->value, (size_t)(profile - arguments->value));
    bool is_es = strcmp(profile, "es") == 0;
    const char *known = is_es ? "100 300 310 320" : "100 110 120 130 140 150 330 400 410 420 430 440 450 460";
    if (strlen(digits) != 3 || !strstr(known, digits) ||
        (*profile && !is_es && strcmp(profile, "core") != 0 && strcmp(profile, "compatibility") != 0))
        arguments_reject(arguments, "'%s' is not a GLSL version, such as 450 or 310es", arguments->value);
    Settings *settings = &arguments->options->settings;
    settings->forced_version = arguments_number(arguments, digits);
    settings->forced_es = is_es || settings->forced_version == 100;
}

static bool next_is_number(const Arguments *arguments, size_t ahead)
{
    const char *word = (size_t)(arguments->end - arguments->next) > ahead ? arguments->next[ahead] : "";
    return *word && word[strspn(word, "0123456789")] == '\0';
}

static Stage take_stage(Arguments *arguments)
{
    Stage stage = arguments->next == arguments->end ? STAGE_COUNT : stage_of_word(*arguments->next);
    arguments->next += stage != STAGE_COUNT;
    return stage;
}

static uint32_t take_number(Arguments *arguments)
{
    return arguments_number(arguments, arguments_take(arguments, "a number"));
}

/* [stage] base, or [stage] base set base set ... */
void flag_shift(Arguments *arguments, const Flag *flag)
{
    Settings *settings = &arguments->options->settings;
    BindingShift shift = {.resource = flag->number, .stage = take_stage(arguments)};
    do {
        shift.base = take_number(arguments);
        shift.set = next_is_number(arguments, 0) ? (int32_t)take_number(arguments) : ALL_SETS;
        vector_push(arguments->arena, &settings->shifts, shift);
    } while (next_is_number(arguments, 0) && next_is_number(arguments, 1));
}

/* [stage] set, or [stage] name set binding name set binding ... */
void flag_resource_bindings(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    Settings *settings = &arguments->options->settings;
    BindingOverride override = {.stage = take_stage(arguments)};
    do {
        override.name = next_is_number(arguments, 0) ? NULL : arguments_take(arguments, "a set or a register");
        override.set = take_number(arguments);
        override.binding = override.name ? take_number(arguments) : 0;
        vector_push(arguments->arena, &settings->binding_overrides, override);
    } while (override.name && next_is_number(arguments, 1) && next_is_number(arguments, 2) && **arguments->next != '-');
}

static void add_entry(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    const char *colon = strrchr(arguments->value, ':');
    Stage stage = colon ? stage_of_word(colon + 1) : STAGE_COUNT;
    if (stage == STAGE_COUNT || colon == arguments->value)
        arguments_reject(arguments, "expected NAME:STAGE, such as main:frag, not '%s'", arguments->value);
    EntryRequest entry = {arena_string(arguments->arena, arguments->value, (size_t)(colon - arguments->value)), stage};
    vector_push(arguments->arena, &arguments->options->settings.entries, entry);
}

/* The program takes it before any flags are read. */
static void reject_outside_batch(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    arguments_reject(arguments, "this is for running a batch, and not for one command");
}

static void reject_misplaced(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    arguments_reject(arguments, "must be the first argument");
}

static void choose_style(Arguments *arguments, const Flag *flag)
{
    static const char names[][8] = {[SHC_STYLE_AUTOMATIC] = "auto",
                                    [SHC_STYLE_PLAIN] = "plain",
                                    [SHC_STYLE_PRETTY] = "pretty",
                                    [SHC_STYLE_JSON] = "json"};
    for (uint32_t style = 0; style < COUNT_OF(names); style++) {
        if (strcmp(arguments->value, names[style]) == 0) {
            arguments->draft->command.style = style;
            return;
        }
    }
    arguments_reject(arguments, "expected %s", flag->value);
}

static void specialize(Arguments *arguments, const Flag *flag)
{
    (void)flag;
    const char *equals = strchr(arguments->value, '=');
    if (!equals || !equals[1])
        arguments_reject(arguments, "expected ID=VALUE, such as 0=16, not '%s'", arguments->value);
    const char *id = arena_string(arguments->arena, arguments->value, (size_t)(equals - arguments->value));
    Specialization value = {.id = arguments_number(arguments, id), .text = equals + 1};
    vector_push(arguments->arena, &arguments->options->specializations, value);
}

static const Flag flags[] = {
    HEADING("Compiling"),
    ACTION("--entry", FORM_SEPARATE, "<name>:<stage>", add_entry, 0,
           "put this HLSL function in the module as an entry point; may be repeated. With no entry point and no stage "
           "named, each [shader(\"...\")] function is one"),
    ACTION("--specialize", FORM_SEPARATE, "<id>=<value>", specialize, 0,
           "make a specialization constant an ordinary one with this value, and optimize; may be repeated"),
    SWITCH("--zero-initialize", settings.zero_initialize, "give variables that have no initializer a null one"),
    SWITCH("--pedantic", settings.pedantic,
           "refuse what the language forbids, even where the usual compiler accepts it"),
    SWITCH("--map-by-name", settings.maps_by_name,
           "number automatic bindings and locations across all the stages, so that a name has one number"),
    SWITCH("--emit-point-size", settings.emit_point_size,
           "write a point size of 1 from a vertex shader that sets none"),
    ACTION("--diagnostics=", FORM_JOINED, "{auto|plain|pretty|json}", choose_style, 0,
           "how errors are printed; auto is pretty on a terminal and plain elsewhere"),
    COMMAND_STRING("--reflect-json", FORM_SEPARATE, "<file>", command.reflection_output,
                   "write the module's entry points, descriptors, constants, inputs and outputs as JSON"),

    HEADING("Instead of one compile"),
    COMMAND_CHOICE("--list-extensions", command.request, SHC_REQUEST_EXTENSIONS,
                   "print the GLSL extensions, and whether this build has each"),
    ACTION("--batch", FORM_SEPARATE, "<file>", reject_outside_batch, 0,
           "run the commands in this list, one to a line or a compile_commands.json, in one process"),
    ACTION("-j", FORM_EITHER, "<count>", reject_outside_batch, 0,
           "with --batch, the number of threads; one for each processor by default"),
    ACTION("--lsp", FORM_ALONE, "", reject_misplaced, 0,
           "serve the Language Server Protocol on standard input and output"),
    COMMAND_CHOICE("--manual", command.request, SHC_REQUEST_MANUAL, "print the man page's source"),
};

const FlagTable common_flags = {"shc", "The options below are shc's own, and go with any of its three command lines.",
                                flags, COUNT_OF(flags)};
