/* The nodes of the typed tree, a line each. */
#include "ast/dump.h"

#include <math.h>

/* What is still to be printed: a node, or else a line of text under its owner. */
typedef struct Pending {
    const Node *node;
    const char *label;
    uint32_t depth;
    Location access_at; /* for a selector, which has no location: see Node.right */
} Pending;

typedef struct Dump {
    Context *context;
    Text *out;
    const Unit *unit;
    VECTOR(Pending) pending;
    Location access_at; /* of what is being printed */
} Dump;

static void begin_line(Dump *dump, Location at, uint32_t depth)
{
    Place place = source_place(dump->context, at);
    text_append_integer(dump->out, place.string_number);
    text_append_char(dump->out, ':');
    if (place.line)
        text_append_integer(dump->out, place.line);
    else
        text_append(dump->out, "? ");
    text_append_spaces(dump->out, 2 * (size_t)depth);
}

static void dump_real(Dump *dump, Constant value)
{
    Text *out = dump->out;
    double magnitude = fabs(value.real);
    if (isinf(value.real)) {
        text_append(out, value.real < 0 ? "-1.#INF" : "+1.#INF");
        return;
    }
    if (isnan(value.real)) {
        text_append(out, "1.#IND");
        return;
    }
    if (magnitude > 0 && (magnitude < 1e-5 || magnitude > 1e12))
        text_append_double(out, 'e', 13, value.real);
    else
        text_append_double(out, 'f', 6, value.real);
    if (dump->unit->dialect.pragmas[PRAGMA_BINARY_DOUBLE_OUTPUT]) {
        text_append(out, " : ");
        for (int bit = 63; bit >= 0; bit--)
            text_append_char(out, value.natural & BIT(bit) ? '1' : '0');
    }
}

static void dump_value(Dump *dump, Constant value)
{
    Text *out = dump->out;
    if (scalar_is_float(value.scalar)) {
        dump_real(dump, value);
    } else if (value.scalar == SCALAR_NONE) {
        text_format(out, "\"%s\"", value.string ? value.string : "");
    } else {
        if (value.scalar == SCALAR_BOOL)
            text_append(out, value.natural ? "true" : "false");
        else if (scalar_is_signed(value.scalar))
            text_append_integer(out, value.integer);
        else
            text_format(out, "%llu", (unsigned long long)value.natural);
        text_format(out, " (const %s)", scalar_name(value.scalar));
    }
}

static void dump_values(Dump *dump, const Node *node, const Type *type, const Constant *values, uint32_t depth)
{
    for (uint32_t i = 0, count = type_scalar_count(type); i < count; i++) {
        begin_line(dump, node->at ? node->at : dump->access_at, depth);
        dump_value(dump, values[i]);
        text_append_char(dump->out, '\n');
    }
}

/* glslang gives a built-in function of long vectors the qualifiers of the first such argument. */
static Qualifiers shown_qualifiers(const Node *node)
{
    Operation operation = node->operation;
    bool is_relational = operation == OP_LOGICAL_NOT || (operation >= OP_EQUAL && operation <= OP_GREATER_EQUAL);
    bool is_function = is_relational || (operation > OP_DEFAULT && operation < OP_EMIT_VERTEX);
    uint32_t count = is_function && node->type->kind == TYPE_LONG_VECTOR ? node_child_count(node) : 0;
    for (uint32_t index = 0; index < count; index++) {
        const Node *argument = *node_child((Node *)node, index);
        if (argument->type->kind != TYPE_LONG_VECTOR)
            continue;
        Qualifiers shown = *argument->qualifiers;
        shown.precision = node->qualifiers->precision;
        return shown;
    }
    return *node->qualifiers;
}

static void dump_node_type(Dump *dump, const Node *node)
{
    Text *out = dump->out;
    text_append(out, " (");
    Qualifiers qualifiers = shown_qualifiers(node);
    dump_type(out, dump_shown_type(dump->unit, node), &qualifiers);
    if (node->precision && node->precision != node->qualifiers->precision)
        text_format(out, ", operation at %s", precision_name(node->precision));
    text_append_char(out, ')');
}

/* glslang has no name for some constructors, and says so in the dump. */
static void dump_constructor(Text *out, const Node *node, Language language)
{
    static const char names[TYPE_KIND_COUNT][28] = {
        [TYPE_STRUCT] = "structure",
        [TYPE_BLOCK] = "structure",
        [TYPE_IMAGE] = "combined texture-sampler",
        [TYPE_REFERENCE] = "reference",
        [TYPE_ACCELERATION_STRUCTURE] = "acceleration structure",
        [TYPE_COOPERATIVE_MATRIX] = "cooperative matrix KHR",
        [TYPE_COOPERATIVE_MATRIX_NV] = "cooperative matrix NV",
        [TYPE_COOPERATIVE_VECTOR] = "cooperative vector NV",
        [TYPE_LONG_VECTOR] = "cooperative vector NV",
    };
    const Type *type = type_innermost(node->type);
    bool has_one_item = node->kind == NODE_LIST && node->list.count == 1;
    if (node->type->kind == TYPE_ARRAY &&
        (language == LANGUAGE_GLSL ? has_one_item : node->flags & NODE_NAMED_AS_FLOAT)) {
        text_append(out, "Construct structure");
        return;
    }
    const char *prefix = node->flags & NODE_NAMED_AS_FLOAT ? "" : scalar_prefix(type->scalar);
    if (type->kind == TYPE_MATRIX && type->columns == type->rows) {
        text_format(out, "Construct %smat%d", prefix, type->columns);
    } else if (type->kind == TYPE_MATRIX) {
        text_format(out, "Construct %smat%dx%d", prefix, type->columns, type->rows);
    } else if (type->kind == TYPE_VECTOR && type->rows > 1) {
        text_format(out, "Construct %svec%d", prefix, type->rows);
    } else if (type_is_numeric(type)) {
        bool is_long = type->scalar == SCALAR_INT64 || type->scalar == SCALAR_UINT64;
        text_format(out, "Construct %.*s", (int)strlen(scalar_name(type->scalar)) - (is_long ? 2 : 0),
                    scalar_name(type->scalar));
    } else if (*names[type->kind]) {
        text_format(out, "Construct %s", names[type->kind]);
    } else {
        text_append(out, "ERROR: Bad aggregation op\n");
    }
}

static void dump_operation(Dump *dump, const Node *node)
{
    Text *out = dump->out;
    const char *name = operation_name(node->operation);
    if (node->operation == OP_CONVERT && node->kind == NODE_UNARY) {
        text_format(out, "Convert %s to %s", scalar_name(type_innermost(node->operand->type)->scalar),
                    scalar_name(type_innermost(node->type)->scalar));
    } else if (node->operation == OP_CONSTRUCT && node->kind == NODE_UNARY && node->type->kind == TYPE_REFERENCE) {
        text_append(out, "Construct reference type");
    } else if (node->operation == OP_CONSTRUCT) {
        dump_constructor(out, node, dump->unit->language);
    } else if (node->operation == OP_FUNCTION || node->operation == OP_CALL) {
        text_format(out, "%s%s", name, node->function->mangled->text);
    } else if (node->operation == OP_INDEX_MEMBER) {
        const Type *base =
            node->left->type->kind == TYPE_REFERENCE ? node->left->type->referent->block : node->left->type;
        text_format(out, "%s: %s", type_innermost(base)->record->members.items[node->right->values->integer].name->text,
                    name);
    } else if (*name) {
        text_append(out, name);
    } else {
        text_format(out, "ERROR: Bad %s op\n", node->kind == NODE_UNARY ? "unary" : "aggregation");
    }
}

static void later(Dump *dump, const Node *node, uint32_t depth)
{
    if (node)
        vector_push(&dump->context->scratch, &dump->pending, (Pending){node, NULL, depth, dump->access_at});
}

/* A label and the child under it; with no child, the `absent` label, if there is one. */
static void later_labelled(Dump *dump, const Node *owner, const Node *child, const char *label, const char *absent,
                           uint32_t depth)
{
    if (child || absent)
        vector_push(&dump->context->scratch, &dump->pending, (Pending){owner, child ? label : absent, depth});
    later(dump, child, depth + (owner->kind == NODE_SWITCH));
}

static void dump_flattening(Text *out, const Node *node)
{
    text_append(out, node->flags & NODE_EAGER ? ": no shortcircuit" : "");
    text_append(out, node->flags & NODE_FLATTEN ? ": Flatten" : "");
    text_append(out, node->flags & NODE_DONT_FLATTEN ? ": DontFlatten" : "");
}

static void dump_loop(Dump *dump, const Node *node, uint32_t depth)
{
    const Loop *loop = node->loop;
    Text *out = dump->out;
    text_format(out, "Loop with condition %stested first", loop->tests_first ? "" : "not ");
    text_append(out, loop->hints & BIT(LOOP_UNROLL) ? ": Unroll" : "");
    text_append(out, loop->hints & BIT(LOOP_DONT_UNROLL) ? ": DontUnroll" : "");
    if (loop->hints & BIT(LOOP_DEPENDENCY_LENGTH))
        text_format(out, ": Dependency %u", loop->hint_values[LOOP_DEPENDENCY_LENGTH]);
    else if (loop->hints & BIT(LOOP_DEPENDENCY_INFINITE))
        text_append(out, ": Dependency -1");
    later_labelled(dump, node, loop->test, "Loop Condition", "No loop condition", depth + 1);
    later_labelled(dump, node, loop->body, "Loop Body", "No loop body", depth + 1);
    later_labelled(dump, node, loop->step, "Loop Terminal Expression", NULL, depth + 1);
}

static void dump_list(Dump *dump, const Node *node, uint32_t depth)
{
    Operation operation = node->operation;
    dump_operation(dump, node);
    _Static_assert(OP_LINKER_OBJECTS == 3, "the lists that have no type come first");
    if (operation > OP_LINKER_OBJECTS && operation != OP_PARAMETERS)
        dump_node_type(dump, node);
    vector_each (i, &node->list)
        later(dump, node->list.items[i], depth + 1);
    if (node == dump->unit->root)
        later(dump, dump->unit->objects, depth + 1);
}

static void dump_symbol(Dump *dump, const Node *node, uint32_t depth)
{
    const Symbol *symbol = node->symbol;
    text_format(dump->out, "'%s'", symbol->name->text);
    dump_node_type(dump, node);
    text_append_char(dump->out, '\n');
    if (symbol->value)
        dump_values(dump, node, symbol->type, symbol->value, depth + 1);
    else if (symbol->kind == SYMBOL_VARIABLE)
        later(dump, symbol->specialized, depth + 1);
}

/* Prints the node's own line, and queues its children in order. */
static void dump_node(Dump *dump, const Node *node, uint32_t depth)
{
    Text *out = dump->out;
    switch ((NodeKind)node->kind) {
    case NODE_SYMBOL:
        dump_symbol(dump, node, depth);
        return;
    case NODE_CONSTANT:
        text_append(out, "Constant:\n");
        dump_values(dump, node, node->type, node->values, depth + 1);
        return;
    case NODE_UNARY:
    case NODE_BINARY:
        dump_operation(dump, node);
        dump_node_type(dump, node);
        later(dump, node->left, depth + 1);
        if (node_is_access(node) && node->operation != OP_INDEX_INDIRECT && !node->right->at)
            dump->access_at = node->at;
        later(dump, node->kind == NODE_BINARY ? node->right : NULL, depth + 1);
        break;
    case NODE_LIST:
        dump_list(dump, node, depth);
        break;
    case NODE_SELECTION:
        text_append(out, "Test condition and select");
        dump_node_type(dump, node);
        dump_flattening(out, node);
        later_labelled(dump, node, node->condition, "Condition", NULL, depth + 1);
        later_labelled(dump, node, node->then, "true case", "true case is null", depth + 1);
        later_labelled(dump, node, node->otherwise, "false case", NULL, depth + 1);
        break;
    case NODE_SWITCH:
        text_append(out, "switch");
        dump_flattening(out, node);
        later_labelled(dump, node, node->condition, "condition", NULL, depth);
        later_labelled(dump, node, node->then, "body", NULL, depth);
        break;
    case NODE_LOOP:
        dump_loop(dump, node, depth);
        break;
    case NODE_BRANCH:
        text_format(out, "%s%s", operation_name(node->operation), node->operand ? " with expression" : "");
        later(dump, node->operand, depth + 1);
        break;
    }
    text_append_char(out, '\n');
}

static void reverse(Pending *items, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++) {
        Pending swapped = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = swapped;
    }
}

void dump_unit(Context *context, Text *out, const Unit *unit, bool with_tree)
{
    Dump dump = {.context = context, .out = out, .unit = unit};
    dump_modes(out, unit);
    later(&dump, with_tree ? unit->root : NULL, 0);
    while (dump.pending.count) {
        Pending next = vector_pop(&dump.pending);
        uint32_t first_child = dump.pending.count;
        dump.access_at = next.access_at;
        Location at = dump_shown_location(unit, next.node);
        begin_line(&dump, at ? at : next.access_at, next.depth);
        if (next.label)
            text_format(out, "%s\n", next.label);
        else
            dump_node(&dump, next.node, next.depth);
        reverse(dump.pending.items + first_child, dump.pending.count - first_child);
    }
}
