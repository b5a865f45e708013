/* Finds #version before the unit is read, and settles the version and the profile. After a faulty request it goes on,
   as glslang does, with the nearest dialect that could work. Such errors have no line there, so they have none here. */
#include "frontend/preprocess/preprocessor.h"

enum { HLSL_VERSION = 500 };

static const uint16_t known_versions[] = {100, 110, 120, 130, 140, 150, 300, 310, 320,
                                          330, 400, 410, 420, 430, 440, 450, 460};

static const char profile_names[][14] = {
    [PROFILE_CORE] = "core",
    [PROFILE_COMPATIBILITY] = "compatibility",
    [PROFILE_ES] = "es",
};

/* The least versions that have a stage, if only by an extension. 0 is never. */
typedef struct StageRule {
    Stages stages;
    uint16_t desktop;
    uint16_t es;
} StageRule;

static const StageRule stage_rules[] = {
    {IN_GEOM | IN_TESC | IN_TESE, 150, 310},
    {IN_COMP, 420, 310},
    {IN_RAY_STAGES, 460, 0},
    {IN_TASK | IN_MESH, 450, 320},
};

static const StageRule *rule_of(Stage stage)
{
    for (size_t index = 0; index < COUNT_OF(stage_rules); index++)
        if (stage_is(stage, stage_rules[index].stages))
            return &stage_rules[index];
    return NULL;
}

/* A walk over the directives of a text that no preprocessor has opened. */
typedef struct Glance {
    const char *limit;
    Lexeme lexeme;
} Glance;

static TokenKind glance_at_next(Glance *glance)
{
    return scan_token(scan_past_blanks(glance->lexeme.end, glance->limit, false), glance->limit, &glance->lexeme);
}

static bool glance_takes(Glance *glance, const char *word)
{
    glance_at_next(glance);
    return lexeme_spells(glance->lexeme, word);
}

static const char *text_start(const SourceFile *source)
{
    return source->text + byte_order_mark_length(source->text);
}

/* Stops after the first #version. */
static bool find_version(Glance *glance, const SourceFile *source)
{
    glance->limit = source->text + source->length;
    if (!strstr(source->text, "version"))
        return false;
    const char *cursor = scan_past_blanks(text_start(source), glance->limit, true);
    for (; cursor != glance->limit; cursor = scan_to_directive(cursor, glance->limit)) {
        glance->lexeme.end = cursor + 1;
        if (*cursor == '#' && glance_takes(glance, "version"))
            return true;
    }
    return false;
}

bool frontend_has_version(const SourceFile *source)
{
    Glance glance;
    return find_version(&glance, source);
}

static Profile profile_spelt(Lexeme word)
{
    _Static_assert(PROFILE_CORE == 1 && PROFILE_ES == COUNT_OF(profile_names) - 1, "the loop sees each named profile");
    for (Profile profile = PROFILE_CORE; profile <= PROFILE_ES; profile++)
        if (lexeme_spells(word, profile_names[profile]))
            return profile;
    return PROFILE_NONE;
}

static void read_request(Dialect *dialect, const SourceFile *source)
{
    Glance glance;
    if (!find_version(&glance, source) || glance_at_next(&glance) != TOKEN_NUMBER)
        return;
    for (const char *digit = glance.lexeme.start; *digit >= '0' && *digit <= '9' && dialect->version < 100000; digit++)
        dialect->version = dialect->version * 10 + (uint32_t)(*digit - '0');
    glance_at_next(&glance);
    dialect->profile = profile_spelt(glance.lexeme);
}

static void refuse(Preprocessor *preprocessor, const char *why)
{
    report_error(preprocessor->context, NO_LOCATION, "#version", "%s", why);
}

static void settle_profile(Preprocessor *preprocessor)
{
    Dialect *dialect = preprocessor->dialect;
    uint32_t version = dialect->version;
    if (version == 300 || version == 310 || version == 320) {
        if (dialect->profile != PROFILE_ES)
            refuse(preprocessor, "versions 300, 310 and 320 must state the profile es");
        dialect->profile = PROFILE_ES;
    } else if (version < 150) {
        if (dialect->profile != PROFILE_NONE)
            refuse(preprocessor, "versions before 150 state no profile");
        dialect->profile = version == 100 ? PROFILE_ES : PROFILE_NONE;
    } else if (dialect->profile != PROFILE_COMPATIBILITY) {
        if (dialect->profile == PROFILE_ES)
            refuse(preprocessor, "only versions 300, 310 and 320 have the profile es");
        dialect->profile = PROFILE_CORE;
    }
}

static void settle_known_version(Preprocessor *preprocessor)
{
    Dialect *dialect = preprocessor->dialect;
    for (size_t index = 0; index < COUNT_OF(known_versions); index++)
        if (known_versions[index] == dialect->version)
            return;
    report_error(preprocessor->context, NO_LOCATION, "#version", "there is no version %u", (unsigned)dialect->version);
    dialect->version = 450;
    dialect->profile = PROFILE_CORE;
}

/* Raises the version to the least that `what` needs. */
static void demand(Preprocessor *preprocessor, uint32_t desktop, uint32_t es, const char *what, const char *kind)
{
    Dialect *dialect = preprocessor->dialect;
    if (dialect_since(dialect, desktop, es))
        return;
    Context *context = preprocessor->context;
    report_error(context, NO_LOCATION, "#version", "%s %s need at least GLSL %u%s, not version %u", what, kind,
                 (unsigned)desktop, es ? arena_format(&context->arena, " or ESSL %u", (unsigned)es) : "",
                 (unsigned)dialect->version);
    dialect->version = dialect_is_es(dialect) && es ? es : desktop;
    if (dialect->version == desktop && desktop >= 150 && dialect->profile != PROFILE_COMPATIBILITY)
        dialect->profile = PROFILE_CORE;
}

static void settle_for_target(Preprocessor *preprocessor)
{
    const Target *target = &preprocessor->settings->target;
    if (!target->spirv_version)
        return;
    /* glslang calls this an error, and then makes the module. */
    if (preprocessor->dialect->profile == PROFILE_COMPATIBILITY)
        report_warning(preprocessor->context, NO_LOCATION, "#version",
                       "SPIR-V has no compatibility profile, so the module may not be valid");
    if (target->client == CLIENT_OPENGL)
        demand(preprocessor, 330, 310, "OpenGL SPIR-V", "modules");
    else
        demand(preprocessor, 140, 310, "Vulkan SPIR-V", "modules");
}

void version_settle(Preprocessor *preprocessor, const SourceFile *source)
{
    const Settings *settings = preprocessor->settings;
    Dialect *dialect = preprocessor->dialect;
    dialect->version = 0;
    dialect->profile = PROFILE_NONE;
    if (preprocessor->is_hlsl) {
        dialect->version = HLSL_VERSION;
        dialect->profile = PROFILE_CORE;
        return;
    }
    read_request(dialect, source);
    if (settings->forced_version) {
        if (settings->warns_of_forced_version && dialect->version && dialect->version != settings->forced_version)
            report(preprocessor->context, SEVERITY_CAUTION, NO_LOCATION, "#version", "-std makes it %u, and not %u",
                   (unsigned)settings->forced_version, (unsigned)dialect->version);
        dialect->version = settings->forced_version;
        if (settings->forced_es || dialect->profile == PROFILE_ES || dialect->version < 150)
            dialect->profile = settings->forced_es && dialect->version > 100 ? PROFILE_ES : PROFILE_NONE;
    } else if (!dialect->version) {
        dialect->version = settings->default_desktop ? 110 : 100;
    }
    settle_profile(preprocessor);
    settle_known_version(preprocessor);
    const StageRule *rule = rule_of(dialect->stage);
    if (rule)
        demand(preprocessor, rule->desktop, rule->es, stage_name(dialect->stage), "shaders");
    settle_for_target(preprocessor);
}

void directive_version(Preprocessor *preprocessor, Location at)
{
    Context *context = preprocessor->context;
    const char *start = text_start(preprocessor->file.segment.file);
    bool is_first =
        !preprocessor->outer_files.count && at == reader_location(preprocessor, preprocessor->file.first_token);
    directive_read_line(preprocessor);
    print_directive(preprocessor, at, "#version", preprocessor->line.items);
    const Token *tokens = preprocessor->line.items;
    if (tokens[0].kind == TOKEN_STRAY || (tokens[0].kind != TOKEN_END && tokens[1].kind == TOKEN_STRAY))
        report_stray_token(preprocessor, &tokens[tokens[0].kind != TOKEN_STRAY]);
    else if (!is_first)
        report_tolerable(preprocessor, at, "#version", "must come before everything else in the shader");
    else if (dialect_since(preprocessor->dialect, 0, 300) &&
             start + strspn(start, " \t") != preprocessor->file.first_token)
        report_tolerable(preprocessor, at, "#version",
                         "must be on the first line of an ESSL shader, before any comment");
    else if (tokens[0].kind != TOKEN_NUMBER)
        report_error(context, at, "#version", "a version number must follow");
    else if (tokens[1].kind == TOKEN_END)
        return;
    else if (!profile_spelt((Lexeme){token_text(&tokens[1]), token_text(&tokens[1]) + tokens[1].length}))
        report_error(context, at, "#version", "the profile must be core, compatibility or es");
    else if (tokens[2].kind != TOKEN_END)
        report_error(context, at, "#version", "nothing may follow the profile");
}
