/* Signature help: the overloads of the call that the cursor is in, with their parameters marked in their text. */
#include "driver/lsp/server.h"

/* Just past the parenthesis that follows the name, or NULL. */
static const char *parameter_list(const char *declaration, const shc_symbol *symbol)
{
    size_t length = strlen(symbol->name);
    for (const char *at = declaration; (at = strstr(at, symbol->name)); at++) {
        const char *after = at + length + (at[length] == ' ' && symbol->kind != SHC_SYMBOL_MACRO);
        if ((at == declaration || !is_word_character(at[-1])) && *after == '(')
            return after + 1;
    }
    return NULL;
}

/* The comma or the parenthesis that ends the parameter. Square brackets mark what is optional, and may span commas. */
static const char *parameter_end(const char *at)
{
    for (uint32_t depth = 0, angles = 0; *at; at++) {
        if (!depth && (*at == ')' || (*at == ',' && !angles)))
            break;
        depth += (*at == '(' || *at == '{') - (*at == ')' || (*at == '}' && depth));
        angles += (*at == '<' && at[1] != '<' && at[-1] != '<') - (*at == '>' && angles);
    }
    return at;
}

static json_t *parameter_json(Server *server, const char *declaration, const char *start, const char *end)
{
    if (!server->takes_label_offsets)
        return json_pack("{so}", "label", json_text(server, arena_string(server->arena, start, (size_t)(end - start))));
    return json_pack("{s[ii]}", "label", (int)utf16_length(declaration, (size_t)(start - declaration)),
                     (int)utf16_length(declaration, (size_t)(end - declaration)));
}

static json_t *parameters_json(Server *server, const char *declaration, const char *at)
{
    json_t *parameters = json_array();
    for (bool is_last = false; !is_last;) {
        const char *start = at + strspn(at, " ");
        const char *end = parameter_end(start);
        is_last = *end != ',';
        at = end + !is_last;
        while (end > start && end[-1] == ' ')
            end--;
        bool is_void = (size_t)(end - start) == strlen("void") && strncmp(start, "void", strlen("void")) == 0;
        if (end > start && !is_void)
            json_array_append_new(parameters, parameter_json(server, declaration, start, end));
    }
    return parameters;
}

json_t *on_signature_help(Request *request)
{
    Server *server = request->server;
    const Analysis *analysis = analyse(request, SHC_QUERY_CALL);
    const shc_candidates *candidates = shc_result_candidates(analysis->result);
    json_t *signatures = json_array();
    size_t active = SIZE_MAX; /* the first that has the cursor's parameter */
    for (size_t i = 0; candidates && i < candidates->count; i++) {
        const shc_symbol *symbol = candidates->symbols[i];
        const shc_description *description = shc_result_describe(analysis->result, symbol);
        const char *declaration = description ? description->declaration : NULL;
        const char *list = declaration ? parameter_list(declaration, symbol) : NULL;
        if (!list)
            continue;
        json_t *parameters = parameters_json(server, declaration, list);
        if (active == SIZE_MAX && candidates->argument < json_array_size(parameters))
            active = json_array_size(signatures);
        json_t *comment = description->comment ? json_text(server, description->comment) : NULL;
        json_array_append_new(signatures, json_pack("{so so so*}", "label", json_text(server, declaration),
                                                    "parameters", parameters, "documentation", comment));
    }
    if (!json_array_size(signatures))
        return NULL;
    return json_pack("{so sI sI}", "signatures", signatures, "activeSignature",
                     (json_int_t)(active == SIZE_MAX ? 0 : active), "activeParameter",
                     (json_int_t)candidates->argument);
}
