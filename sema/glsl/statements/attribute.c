/* The [[...]] attributes of GLSL's statements and functions. */
#include "sema/glsl/expressions/expressions.h"
#include "sema/glsl/statements/body.h"

typedef struct LoopAttribute {
    const char *name;
    uint8_t hint;  /* LoopHint */
    int8_t lowest; /* of its argument; -1 if it takes none */
} LoopAttribute;

static const LoopAttribute loop_attributes[] = {
    {"unroll", LOOP_UNROLL, -1},
    {"dont_unroll", LOOP_DONT_UNROLL, -1},
    {"loop", LOOP_DONT_UNROLL, -1},
    {"dependency_infinite", LOOP_DEPENDENCY_INFINITE, -1},
    {"dependency_length", LOOP_DEPENDENCY_LENGTH, 1},
    {"min_iterations", LOOP_MIN_ITERATIONS, 0},
    {"max_iterations", LOOP_MAX_ITERATIONS, 0},
    {"iteration_multiple", LOOP_ITERATION_MULTIPLE, 1},
    {"peel_count", LOOP_PEEL_COUNT, 0},
    {"partial_count", LOOP_PARTIAL_COUNT, 0},
};

static void ignore(Glsl *glsl, const Attribute *attribute, const char *reason)
{
    report_warning(glsl->context, attribute->at, attribute->name->text, "the attribute is ignored: %s", reason);
}

static bool takes_no_arguments(Glsl *glsl, const Attribute *attribute)
{
    if (attribute->arguments)
        ignore(glsl, attribute, "it takes no arguments");
    return !attribute->arguments;
}

static bool read_count(Glsl *glsl, const Attribute *attribute, int lowest, uint32_t *count)
{
    const Expr *argument = attribute->arguments;
    Node *value = argument ? build_folded(&glsl->sema, glsl_expression(glsl, argument)) : NULL;
    if (!value || argument->next || value->kind != NODE_CONSTANT || value->type->kind != TYPE_SCALAR ||
        !scalar_is_integer(value->type->scalar)) {
        ignore(glsl, attribute, "it takes one constant integer");
        return false;
    }
    if (value->values[0].integer < lowest) {
        report_error(glsl->context, attribute->at, attribute->name->text, "must be at least %d", lowest);
        return false;
    }
    *count = (uint32_t)value->values[0].natural;
    return true;
}

/* With no argument, or 0, the loop may use every queue. */
static void set_wait_queues(Glsl *glsl, const Attribute *attribute, Loop *loop)
{
    glsl_require_extension(glsl, attribute->at, ANY_OF(GL_QCOM_multiple_wait_queues), attribute->name->text);
    if (!attribute->arguments || read_count(glsl, attribute, 0, &loop->hint_values[LOOP_WAIT_QUEUES]))
        loop->hints |= 1U << LOOP_WAIT_QUEUES;
}

_Static_assert(LOOP_MIN_ITERATIONS + 5 == LOOP_WAIT_QUEUES, "the five hints of SPIR-V 1.4 are the last of the core");

static void apply_to_loop(Glsl *glsl, const Attribute *attribute, Loop *loop)
{
    for (size_t i = 0; i < COUNT_OF(loop_attributes); i++) {
        const LoopAttribute *known = &loop_attributes[i];
        if (!name_is(attribute->name, known->name))
            continue;
        uint32_t spirv_version = glsl->sema.settings->target.spirv_version;
        if (known->hint >= LOOP_MIN_ITERATIONS && spirv_version && spirv_version < SPIRV_1_4)
            ignore(glsl, attribute, "it needs SPIR-V 1.4");
        bool takes_count = known->lowest >= 0;
        if (takes_count && !read_count(glsl, attribute, known->lowest, &loop->hint_values[known->hint]))
            return;
        if (!takes_count && !takes_no_arguments(glsl, attribute))
            return;
        /* A loop has one dependency, and the last attribute gives it. */
        if (known->hint == LOOP_DEPENDENCY_INFINITE || known->hint == LOOP_DEPENDENCY_LENGTH)
            loop->hints &= ~(1U << LOOP_DEPENDENCY_INFINITE | 1U << LOOP_DEPENDENCY_LENGTH);
        loop->hints |= 1U << known->hint;
        return;
    }
    ignore(glsl, attribute, "it does not apply to a loop");
}

static void apply_to_selection(Glsl *glsl, const Attribute *attribute, Node *selection)
{
    bool flattens = name_is(attribute->name, "flatten");
    if (!flattens && !name_is(attribute->name, "dont_flatten") && !name_is(attribute->name, "branch"))
        ignore(glsl, attribute, "it does not apply to a selection");
    else if (takes_no_arguments(glsl, attribute))
        selection->flags |= flattens ? NODE_FLATTEN : NODE_DONT_FLATTEN;
}

static void check_hints(Glsl *glsl, Location at, uint32_t hints)
{
    const uint32_t opposites = 1U << LOOP_UNROLL | 1U << LOOP_DONT_UNROLL;
    const uint32_t dependencies = 1U << LOOP_DEPENDENCY_INFINITE | 1U << LOOP_DEPENDENCY_LENGTH;
    if ((hints & opposites) == opposites)
        report_invalid_module(glsl->context, at, "unroll", "the loop has dont_unroll too");
    if ((hints & dependencies) && glsl->sema.settings->target.spirv_version == SPIRV_1_0)
        report_invalid_module(glsl->context, at, "", "a hint of dependency needs SPIR-V 1.1");
}

void glsl_statement_attributes(Glsl *glsl, const Attribute *attributes, Node *statement)
{
    list_each (const Attribute, attribute, attributes) {
        bool is_loop = statement && statement->kind == NODE_LOOP;
        if (is_loop && name_is(attribute->name, "multiple_wait_queuesQCOM")) {
            set_wait_queues(glsl, attribute, statement->loop);
            continue;
        }
        glsl_require_extension(glsl, attribute->at,
                               ANY_OF(GL_EXT_control_flow_attributes, GL_EXT_control_flow_attributes2),
                               attribute->name->text);
        if (is_loop)
            apply_to_loop(glsl, attribute, statement->loop);
        else if (statement)
            apply_to_selection(glsl, attribute, statement);
    }
    if (attributes && statement && statement->kind == NODE_LOOP && glsl_for_spirv(glsl))
        check_hints(glsl, attributes->at, statement->loop->hints);
}

static void set_mode(Glsl *glsl, const Attribute *attribute, Extension extension, uint64_t mode)
{
    if (glsl_require_extension(glsl, attribute->at, ANY_OF(extension), attribute->name->text))
        glsl->entry->modes.flags |= mode;
}

static void set_inlining(Glsl *glsl, const Attribute *attribute, Function *function, Inlining inlining)
{
    glsl_require_extension(glsl, attribute->at, ANY_OF(GL_EXT_function_control_attributes), attribute->name->text);
    if (function->inlining && function->inlining != inlining)
        report_error(glsl->context, attribute->at, function->name->text, "cannot be both inline and noinline");
    function->inlining = inlining;
}

void glsl_function_attributes(Glsl *glsl, const Attribute *attributes, Function *function)
{
    list_each (const Attribute, attribute, attributes) {
        const Name *name = attribute->name;
        if (!takes_no_arguments(glsl, attribute))
            continue;
        if (name_is(name, "subgroup_uniform_control_flow"))
            set_mode(glsl, attribute, GL_EXT_subgroup_uniform_control_flow, MODE_SUBGROUP_UNIFORM_CONTROL_FLOW);
        else if (name_is(name, "maximally_reconverges"))
            set_mode(glsl, attribute, GL_EXT_maximal_reconvergence, MODE_MAXIMAL_RECONVERGENCE);
        else if (name_is(name, "inline") || name_is(name, "noinline"))
            set_inlining(glsl, attribute, function, name_is(name, "inline") ? INLINE_ALWAYS : INLINE_NEVER);
        else if (name_is(name, "export"))
            function->is_exported = true;
        else
            ignore(glsl, attribute, "it does not apply to a function");
    }
}
