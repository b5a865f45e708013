/* Reads gates.def against a dialect. */
#include "frontend/preprocess/gate.h"

typedef struct GateRule {
    uint16_t desktop;
    uint16_t es;
    uint16_t reserved_desktop;
    uint16_t reserved_es;
    uint16_t extensions[6];
} GateRule;

static const GateRule rules[GATE_COUNT] = {
#define GATE(id, desktop, es, reserved_desktop, reserved_es, ...)                                                      \
    {desktop, es, reserved_desktop, reserved_es, {__VA_ARGS__}},
#include "frontend/preprocess/gates.def"
#undef GATE
};

GateState gate_state(const Preprocessor *preprocessor, Gate gate)
{
    const Dialect *dialect = preprocessor->dialect;
    const GateRule *rule = &rules[gate];
    if (gate == GATE_ATTRIBUTE && dialect_since(dialect, 0, 300))
        return GATE_IS_RESERVED;
    if (dialect_since(dialect, rule->desktop, rule->es))
        return GATE_IS_OPEN;
    for (const uint16_t *extension = rule->extensions; *extension; extension++)
        if (preprocessor_enables(preprocessor, *extension))
            return GATE_IS_OPEN;
    if (gate == GATE_VULKAN && preprocessor->settings->target.client == CLIENT_VULKAN)
        return GATE_IS_OPEN;
    if (gate == GATE_PACKED && !dialect_since(dialect, 140, 300))
        return GATE_IS_RESERVED;
    if (gate == GATE_INLINE && preprocessor_enables(preprocessor, GL_EXT_function_control_attributes))
        return GATE_IS_CLOSED;
    return dialect_since(dialect, rule->reserved_desktop, rule->reserved_es) ? GATE_IS_RESERVED : GATE_IS_CLOSED;
}

const char *gate_requirement(const Preprocessor *preprocessor, Gate gate)
{
    const GateRule *rule = &rules[gate];
    if (gate == GATE_VULKAN)
        return "Vulkan as the target (-V)";
    if (gate == GATE_ATTRIBUTE)
        return NULL;
    Text text = {.arena = &preprocessor->context->arena};
    bool is_es = dialect_is_es(preprocessor->dialect) && rule->es;
    if (is_es || rule->desktop)
        text_format(&text, "%s %d", is_es ? "ESSL" : "GLSL", is_es ? rule->es : rule->desktop);
    for (const uint16_t *extension = rule->extensions; *extension; extension++)
        text_format(&text, "%s%s", !text.length ? "" : extension[1] ? ", " : " or ", extension_name(*extension));
    return text.length ? text_string(&text) : NULL;
}
