/* #define, #undef, and the macros that are predefined. */
#include "ast/index_log.h"
#include "frontend/preprocess/preprocessor.h"

static Macro *new_macro(Preprocessor *preprocessor, Name *name, MacroKind kind)
{
    name->macro = arena_new(&preprocessor->context->arena, Macro);
    name->macro->kind = kind;
    return name->macro;
}

static Macro *define_number(Preprocessor *preprocessor, Name *name, uint32_t value)
{
    Text text = {.arena = &preprocessor->context->arena};
    text_append_integer(&text, value);
    Token *token = arena_new(text.arena, Token);
    *token = (Token){.kind = TOKEN_NUMBER, .length = (uint16_t)text.length, .text = text.bytes};
    Macro *macro = new_macro(preprocessor, name, MACRO_OBJECT);
    macro->body = token;
    macro->length = 1;
    return macro;
}

static void predefine(Preprocessor *preprocessor, const char *name, uint32_t value)
{
    define_number(preprocessor, name_of(preprocessor->context, name), value);
}

static const struct {
    char glslang_macro[34];
    char dxc_macro[32];
    uint8_t dxc_number;
} stage_macros[STAGE_COUNT] = {
    [STAGE_VERTEX] = {"GL_VERTEX_SHADER", "__SHADER_STAGE_VERTEX", 1},
    [STAGE_TESS_CONTROL] = {"GL_TESSELLATION_CONTROL_SHADER", "__SHADER_STAGE_HULL", 3},
    [STAGE_TESS_EVALUATION] = {"GL_TESSELLATION_EVALUATION_SHADER", "__SHADER_STAGE_DOMAIN", 4},
    [STAGE_GEOMETRY] = {"GL_GEOMETRY_SHADER", "__SHADER_STAGE_GEOMETRY", 2},
    [STAGE_FRAGMENT] = {"GL_FRAGMENT_SHADER", "__SHADER_STAGE_PIXEL", 0},
    [STAGE_COMPUTE] = {"GL_COMPUTE_SHADER", "__SHADER_STAGE_COMPUTE", 5},
    [STAGE_RAY_GENERATION] = {"GL_RAY_GENERATION_SHADER_EXT", "__SHADER_STAGE_LIBRARY", 6},
    [STAGE_INTERSECTION] = {"GL_INTERSECTION_SHADER_EXT", "__SHADER_STAGE_LIBRARY", 6},
    [STAGE_ANY_HIT] = {"GL_ANY_HIT_SHADER_EXT", "__SHADER_STAGE_LIBRARY", 6},
    [STAGE_CLOSEST_HIT] = {"GL_CLOSEST_HIT_SHADER_EXT", "__SHADER_STAGE_LIBRARY", 6},
    [STAGE_MISS] = {"GL_MISS_SHADER_EXT", "__SHADER_STAGE_LIBRARY", 6},
    [STAGE_CALLABLE] = {"GL_CALLABLE_SHADER_EXT", "__SHADER_STAGE_LIBRARY", 6},
    [STAGE_TASK] = {"GL_TASK_SHADER_EXT", "__SHADER_STAGE_AMPLIFICATION", 14},
    [STAGE_MESH] = {"GL_MESH_SHADER_EXT", "__SHADER_STAGE_MESH", 13},
};

static void predefine_as_dxc(Preprocessor *preprocessor)
{
    const Settings *settings = preprocessor->settings;
    Stage stage = preprocessor->dialect->stage;
    predefine(preprocessor, "__hlsl_dx_compiler", 1);
    /* The release whose behaviour shc follows. */
    predefine(preprocessor, "__DXC_VERSION_MAJOR", 1);
    predefine(preprocessor, "__DXC_VERSION_MINOR", 9);
    predefine(preprocessor, "__DXC_VERSION_RELEASE", 2607);
    predefine(preprocessor, "__DXC_VERSION_COMMITS", 0);
    predefine(preprocessor, "__HLSL_VERSION", settings->hlsl.version);
    predefine(preprocessor, "__spirv__", 1);
    predefine(preprocessor, "__SPIRV_MAJOR_VERSION__", settings->target.spirv_version >> 16);
    predefine(preprocessor, "__SPIRV_MINOR_VERSION__", (settings->target.spirv_version >> 8) & 0xff);
    predefine(preprocessor, "__SHADER_TARGET_MAJOR", 6);
    predefine(preprocessor, "__SHADER_TARGET_MINOR", MAX(settings->hlsl.shader_model, 60) - 60);
    predefine(preprocessor, "__SHADER_TARGET_STAGE",
              stage_macros[stage < STAGE_COUNT ? stage : STAGE_RAY_GENERATION].dxc_number);
    for (size_t index = 0; index < STAGE_COUNT; index++)
        predefine(preprocessor, stage_macros[index].dxc_macro, stage_macros[index].dxc_number);
    new_macro(preprocessor, name_of(preprocessor->context, "__COUNTER__"), MACRO_COUNTER);
    if (settings->hlsl.native_16bit_types)
        predefine(preprocessor, "__HLSL_ENABLE_16_BIT", 1);
}

void macros_predefine(Preprocessor *preprocessor)
{
    const Settings *settings = preprocessor->settings;
    new_macro(preprocessor, name_of(preprocessor->context, "__LINE__"), MACRO_LINE);
    new_macro(preprocessor, name_of(preprocessor->context, "__FILE__"), MACRO_FILE);
    if (preprocessor->is_hlsl)
        operators_predefine(preprocessor);
    if (preprocessor->is_hlsl && settings->hlsl.dxc) {
        predefine_as_dxc(preprocessor);
        return;
    }
    predefine(preprocessor, "__VERSION__", preprocessor->dialect->version);
    if (settings->target.client == CLIENT_VULKAN)
        predefine(preprocessor, "VULKAN", settings->target.semantics);
}

/* The value of a predefined macro that starts with GL, or 0. glslang gives them to HLSL too. */
static uint32_t gl_macro_value(const Preprocessor *preprocessor, const Name *name)
{
    const Dialect *dialect = preprocessor->dialect;
    const Target *target = &preprocessor->settings->target;
    if (name->text[2] != '_' || (preprocessor->is_hlsl && preprocessor->settings->hlsl.dxc))
        return 0;
    if (name_is(name, "GL_ES"))
        return dialect_is_es(dialect);
    if (name_is(name, "GL_FRAGMENT_PRECISION_HIGH"))
        return dialect_since(dialect, 130, 100);
    if (name_is(name, "GL_core_profile"))
        return dialect_since(dialect, 150, 0);
    if (name_is(name, "GL_compatibility_profile"))
        return dialect->profile == PROFILE_COMPATIBILITY;
    if (name_is(name, "GL_SPIRV"))
        return target->client == CLIENT_OPENGL ? target->semantics : 0;
    if (dialect->stage < STAGE_COUNT && name_is(name, stage_macros[dialect->stage].glslang_macro))
        return !dialect_is_es(dialect);
    return extension_is_predefined(preprocessor, extension_named(name->text));
}

Macro *macro_predefined_lazily(Preprocessor *preprocessor, Name *name)
{
    uint32_t value = gl_macro_value(preprocessor, name);
    return value ? define_number(preprocessor, name, value) : new_macro(preprocessor, name, MACRO_UNDEFINED);
}

static void check_reserved_name(Preprocessor *preprocessor, const Token *token, const char *directive)
{
    Context *context = preprocessor->context;
    const Dialect *dialect = preprocessor->dialect;
    const char *name = token->name->text;
    if (token_is(token, "defined")) {
        report_tolerable(preprocessor, token->at, directive, "'defined' cannot be a macro's name");
        return;
    }
    if (preprocessor->is_hlsl || preprocessor_enables(preprocessor, GL_EXT_spirv_intrinsics))
        return;
    if (strncmp(name, "GL_", 3) == 0)
        report_error(context, token->at, directive, "names that start with GL_ are reserved: %s", name);
    else if (!strstr(name, "__"))
        return;
    else if (dialect_since(dialect, 0, 300) &&
             (token_is(token, "__LINE__") || token_is(token, "__FILE__") || token_is(token, "__VERSION__")))
        report_error(context, token->at, directive, "a predefined macro cannot be changed: %s", name);
    else if (dialect_is_es(dialect) && dialect->version < 300)
        report_tolerable(preprocessor, token->at, directive, "names that hold __ are reserved: %s", name);
    else
        report_warning(context, token->at, directive, "names that hold __ are reserved: %s", name);
}

static Name *read_macro_name(Preprocessor *preprocessor, const char *directive, Location *at)
{
    Token token;
    reader_next(preprocessor, &token);
    if (token.kind == TOKEN_NAME) {
        *at = token.at;
        check_reserved_name(preprocessor, &token, directive);
        return token.name;
    }
    if (token.kind == TOKEN_STRAY)
        report_stray_token(preprocessor, &token);
    else
        report_error(preprocessor->context, token.at, directive, "a macro's name must follow");
    return NULL;
}

/* Takes the parameters from the start of the line, and returns the first token of the body; NULL after an error. */
static Token *take_parameters(Preprocessor *preprocessor, Macro *macro, Location at)
{
    Context *context = preprocessor->context;
    Token *first = preprocessor->line.items + 1;
    Token *token = first;
    while (token->kind != ')' || token != first) {
        if (token->kind == TOKEN_ELLIPSIS && preprocessor->is_hlsl) {
            macro->variadic = true;
            *token = (Token){.kind = TOKEN_NAME, .name = name_of(context, "__VA_ARGS__")};
        }
        if (token->kind != TOKEN_NAME) {
            report_error(context, at, "#define", "a parameter's name is missing");
            return NULL;
        }
        macro->parameter_count++;
        token++;
        if (token->kind == TOKEN_ELLIPSIS && preprocessor->is_hlsl && !macro->variadic) { /* GNU's `rest...` */
            macro->variadic = true;
            token++;
        }
        if (token->kind == ')')
            break;
        if (token++->kind != ',' || macro->variadic) {
            report_error(context, at, "#define", "the parameters lack their closing parenthesis");
            return NULL;
        }
    }
    macro->parameters = arena_array(&context->arena, MacroParameter, macro->parameter_count);
    for (uint32_t index = 0; index < macro->parameter_count; index++)
        macro->parameters[index].name = first[2 * index].name;
    return token + 1;
}

/* Turns each parameter's name in the body into its number. */
static bool number_parameters(Preprocessor *preprocessor, const Macro *macro, Token *body)
{
    Context *context = preprocessor->context;
    vector_reserve(&context->arena, &preprocessor->stand_ins, macro->parameter_count);
    StandIn *stand_ins = preprocessor->stand_ins.items;
    uint32_t count = 0;
    for (; count < macro->parameter_count; count++) {
        Name *name = macro->parameters[count].name;
        if (name->macro && name->macro->kind == MACRO_PARAMETER) {
            report_error(context, macro->at, "#define", "two parameters are named %s", name->text);
            break;
        }
        stand_ins[count] = (StandIn){{.kind = MACRO_PARAMETER, .parameter_count = count}, name->macro};
        name->macro = &stand_ins[count].macro;
    }
    for (Token *token = body; token->kind != TOKEN_END; token++) {
        const Macro *meaning = token->kind == TOKEN_NAME ? token->name->macro : NULL;
        if (meaning && meaning->kind == MACRO_PARAMETER) {
            token->kind = TOKEN_PARAMETER;
            token->parameter = meaning->parameter_count;
            macro->parameters[token->parameter].is_used = true;
        }
    }
    for (uint32_t index = 0; index < count; index++)
        macro->parameters[index].name->macro = stand_ins[index].hidden;
    return count == macro->parameter_count;
}

static bool check_stringify(Preprocessor *preprocessor, const Macro *macro, const Token *token, bool after_paste)
{
    const char *fault = NULL;
    if (preprocessor->is_hlsl && macro->kind == MACRO_OBJECT)
        return true;
    if (token[1].kind != TOKEN_PARAMETER)
        fault = "a parameter of the macro must follow";
    else if (after_paste && !preprocessor->is_hlsl)
        fault = "cannot follow ##";
    else if (!dialect_since(preprocessor->dialect, 130, 0))
        fault = "making strings needs desktop GLSL 130";
    if (fault)
        report_error(preprocessor->context, token->at, "#", "%s", fault);
    return !fault;
}

/* Copies the body. Like glslang, it takes several ## in a row as one. */
static bool keep_body(Preprocessor *preprocessor, Macro *macro, Token *body)
{
    body->flags &= ~AFTER_SPACE;
    for (const Token *token = body; token->kind != TOKEN_END; token++) {
        bool after_paste = macro->length && body[macro->length - 1].kind == TOKEN_PASTE;
        if (token->kind == '#' && !check_stringify(preprocessor, macro, token, after_paste))
            return false;
        if (token->kind == TOKEN_PASTE && !dialect_since(preprocessor->dialect, 130, 0))
            report_error(preprocessor->context, token->at, "##", "pasting tokens needs desktop GLSL 130");
        macro->has_pastes |= token->kind == TOKEN_PASTE;
        if (token->kind != TOKEN_PASTE || !after_paste)
            body[macro->length++] = *token;
    }
    macro->body = arena_duplicate(&preprocessor->context->arena, body, macro->length * sizeof(Token));
    return true;
}

static bool same_token(const Token *left, const Token *right)
{
    if (left->kind != right->kind || left->flags != right->flags || left->length != right->length)
        return false;
    if (left->kind == TOKEN_PARAMETER)
        return left->parameter == right->parameter;
    return memcmp(token_text(left), token_text(right), left->length) == 0;
}

static bool same_definition(const Macro *left, const Macro *right)
{
    if (left->kind != right->kind || left->parameter_count != right->parameter_count || left->length != right->length)
        return false;
    for (uint32_t index = 0; index < left->parameter_count; index++)
        if (left->parameters[index].name != right->parameters[index].name)
            return false;
    for (uint32_t index = 0; index < left->length; index++)
        if (!same_token(&left->body[index], &right->body[index]))
            return false;
    return true;
}

static void check_redefinition(Preprocessor *preprocessor, Name *name, const Macro *macro)
{
    const Macro *earlier = macro_of(preprocessor, name);
    if (!earlier || same_definition(earlier, macro) || (earlier->at == NO_LOCATION && strstr(name->text, "__")))
        return;
    if (preprocessor->is_hlsl)
        report_named_warning(preprocessor->context, WARNING_MACRO_REDEFINED, macro->at, "#define",
                             "%s is redefined differently", name->text);
    else
        report_error(preprocessor->context, macro->at, "#define", "%s is redefined differently", name->text);
    if (earlier->at != NO_LOCATION)
        report_note(preprocessor->context, earlier->at, "its earlier definition is here");
}

void directive_define(Preprocessor *preprocessor, Location at)
{
    Location named_at;
    Name *name = read_macro_name(preprocessor, "#define", &named_at);
    if (!name)
        return;
    directive_read_line(preprocessor);
    Token *body = preprocessor->line.items;
    Macro macro = {.kind = MACRO_OBJECT, .at = at};
    if (body->kind == '(' && !(body->flags & AFTER_SPACE)) {
        macro.kind = MACRO_FUNCTION;
        body = take_parameters(preprocessor, &macro, at);
        if (!body || !number_parameters(preprocessor, &macro, body))
            return;
    } else if (body->kind != TOKEN_END && !(body->flags & AFTER_SPACE)) {
        report_named_warning(preprocessor->context, WARNING_MACRO_SPACING, at, "#define",
                             "a space should follow the macro's name");
        if (body->kind == '#')
            return; /* glslang drops such a line, whatever it holds */
    }
    if (!keep_body(preprocessor, &macro, body))
        return;
    check_redefinition(preprocessor, name, &macro);
    name->macro = arena_clone(&preprocessor->context->arena, &macro);
    index_macro_definition(preprocessor->context, name, named_at, at);
}

void directive_undef(Preprocessor *preprocessor, Location at)
{
    Name *name = read_macro_name(preprocessor, "#undef", &at);
    if (!name)
        return;
    const Macro *macro = macro_of(preprocessor, name);
    index_macro(preprocessor->context, name, at, macro ? macro->at : NO_LOCATION, NO_LOCATION);
    if (macro)
        new_macro(preprocessor, name, MACRO_UNDEFINED);
    directive_end(preprocessor, "#undef");
}
