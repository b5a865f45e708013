/* The wrapper of an entry point: it reads the stage's inputs, calls the source's function and writes the outputs. */
#include "sema/hlsl/stages/state.h"

Node *wrapper_local(Hlsl *hlsl, const char *name, const Type *type)
{
    return node_symbol(hlsl->arena, NO_LOCATION, sema_temporary(&hlsl->sema, NO_LOCATION, name, type, TEMPORARY));
}

Name *parameter_name(Hlsl *hlsl, const Function *function, uint32_t index)
{
    Name *name = function->parameters.items[index].name;
    return name ? name : name_of(hlsl->context, "");
}

bool parameter_flows(const HlslDeclared *parameter, Direction direction)
{
    Storage storage = parameter->qualifiers.storage;
    if (notes_of(&parameter->qualifiers)->role == ROLE_STREAM)
        return direction == OUTWARD;
    if (storage == STORAGE_PARAMETER_INOUT)
        return true;
    return (storage == STORAGE_PARAMETER_OUT || storage == STORAGE_OUTPUT) == (direction == OUTWARD);
}

/* One parameter, on its way through the wrapper. */
typedef struct Passage {
    const HlslDeclared *declared;
    Name *name;
    Location at;
    ParameterRole role;
    Bundle *bundles[2];
    Node *local;
} Passage;

static bool is_supplied(const HlslDeclared *parameter)
{
    return parameter->qualifiers.storage == STORAGE_UNIFORM || holds_resource(parameter->type);
}

static void note_input_primitive(Hlsl *hlsl, Entry *entry, const Passage *passage)
{
    Modes *modes = &entry->point->modes;
    Primitive primitive = passage->declared->primitive;
    const Type *type = passage->declared->type;
    if (mode_has(modes, MODE_INPUT_PRIMITIVE) && modes->values[MODE_INPUT_PRIMITIVE] != primitive)
        report_error(hlsl->context, passage->at, passage->name->text, "the inputs must all be of one primitive");
    else if (type->kind != TYPE_ARRAY ||
             (type->extent->size != primitive_vertex_count(primitive) && type_scalar_count(type) > 0))
        report_error(hlsl->context, passage->at, passage->name->text, "must be an array of the primitive's %u vertices",
                     primitive_vertex_count(primitive));
    mode_set(modes, MODE_INPUT_PRIMITIVE, primitive);
}

static bool is_per_vertex(const Entry *entry, const Passage *passage)
{
    if (passage->declared->type->kind != TYPE_ARRAY)
        return false;
    return entry->stage == STAGE_GEOMETRY || entry->stage == STAGE_TESS_CONTROL ||
           (entry->stage == STAGE_TESS_EVALUATION && passage->role != ROLE_NONE);
}

static Bundle *open_input(Hlsl *hlsl, Entry *entry, const Passage *passage)
{
    HlslDeclared declared = *passage->declared;
    uint32_t vertices = 0;
    if (entry->stage == STAGE_GEOMETRY && declared.primitive != PRIMITIVE_NONE)
        note_input_primitive(hlsl, entry, passage);
    if (is_per_vertex(entry, passage)) {
        vertices = declared.type->extent->size;
        if (vertices == 0 || vertices > MAX_PATCH_POINTS)
            report_error(hlsl->context, passage->at, passage->name->text, "must have from 1 to %d vertices",
                         MAX_PATCH_POINTS);
        declared.type = declared.type->element;
    } else if (entry->stage == STAGE_TESS_EVALUATION) {
        declared.qualifiers.flags |= QUAL_PATCH;
    }
    if (passage->role == ROLE_OUTPUT_PATCH && entry->stage == STAGE_TESS_CONTROL)
        report_error(hlsl->context, passage->at, passage->name->text,
                     "only the patch constant function takes an OutputPatch");
    return open_bundle(hlsl, entry, passage->at, passage->name, &declared, INWARD, vertices);
}

static Bundle *open_output(Hlsl *hlsl, Entry *entry, Location at, Name *name, const HlslDeclared *declared)
{
    const Modes *modes = &entry->point->modes;
    uint32_t vertices = entry->stage == STAGE_TESS_CONTROL ? MAX(modes->values[MODE_VERTICES], 1) : 0;
    return open_bundle(hlsl, entry, at, name, declared, OUTWARD, vertices);
}

static const char *stream_problem(const Entry *entry, Primitive primitive)
{
    if (entry->stage != STAGE_GEOMETRY)
        return "only a geometry shader has an output stream";
    if (entry->stream_count == MAX_STREAMS)
        return "a geometry shader has at most four output streams";
    Primitive earlier = entry->point->modes.values[MODE_OUTPUT_PRIMITIVE];
    if (entry->stream_count && (primitive != PRIMITIVE_POINTS || earlier != PRIMITIVE_POINTS))
        return "where there are several output streams, each must be a PointStream";
    return NULL;
}

static void open_stream(Hlsl *hlsl, Entry *entry, Passage *passage)
{
    Primitive primitive = notes_of(&passage->declared->qualifiers)->primitive;
    const char *problem = stream_problem(entry, primitive);
    if (problem) {
        report_error(hlsl->context, passage->at, passage->name->text, "%s", problem);
        return;
    }
    mode_set(&entry->point->modes, MODE_OUTPUT_PRIMITIVE, primitive);
    passage->bundles[OUTWARD] = open_output(hlsl, entry, passage->at, passage->name, passage->declared);
    entry->streams[entry->stream_count++] = passage->bundles[OUTWARD];
}

static void state_stream_numbers(Hlsl *hlsl, Entry *entry)
{
    hlsl->stages->has_several_streams = true;
    entry->point->modes.flags |= MODE_MULTIPLE_STREAMS;
    for (uint32_t stream = 0; stream < entry->stream_count; stream++) {
        const Ports *leaves = &entry->streams[stream]->leaves;
        vector_each (index, leaves)
            layout_set(&leaves->items[index]->qualifiers, LAYOUT_STREAM, stream);
    }
}

static void open_passage(Hlsl *hlsl, Entry *entry, Passage *passage)
{
    const HlslDeclared *declared = passage->declared;
    if (passage->role == ROLE_CARRIER || passage->role == ROLE_HIT_ATTRIBUTES || is_supplied(declared))
        return;
    if (role_is_mesh_output(passage->role)) {
        passage->bundles[OUTWARD] = open_mesh_output(hlsl, entry, passage->at, passage->name, declared);
    } else if (passage->role == ROLE_STREAM) {
        open_stream(hlsl, entry, passage);
    } else {
        if (parameter_flows(declared, INWARD))
            passage->bundles[INWARD] = open_input(hlsl, entry, passage);
        if (parameter_flows(declared, OUTWARD))
            passage->bundles[OUTWARD] = open_output(hlsl, entry, passage->at, passage->name, declared);
    }
}

static bool has_tessellation_level(const Bundle *bundle)
{
    vector_each (index, &bundle->leaves) {
        if (is_tessellation_level(bundle->leaves.items[index]->system))
            return true;
    }
    return false;
}

/* In glslang's order, which decides their locations: the result, inputs, outputs, and last the patch constants that a
   domain shader reads, so that they follow the control points as they do in the hull shader. */
static void declare_variables(Hlsl *hlsl, Entry *entry, Bundle *result, Passage *passages, uint32_t count)
{
    enum { INPUTS, OUTPUTS, PATCH_CONSTANTS };
    if (result)
        declare_bundle(hlsl, entry, result);
    for (int turn = INPUTS; turn <= PATCH_CONSTANTS; turn++) {
        for (uint32_t index = 0; index < count; index++) {
            Bundle *bundle = passages[index].bundles[turn == OUTPUTS ? OUTWARD : INWARD];
            if (bundle && (turn == OUTPUTS || has_tessellation_level(bundle) == (turn == PATCH_CONSTANTS)))
                declare_bundle(hlsl, entry, bundle);
        }
    }
}

static void add_statement(Hlsl *hlsl, Entry *entry, Node *statement)
{
    node_append(hlsl->arena, entry->body, statement);
}

static Node *supplied_argument(Hlsl *hlsl, Entry *entry, const Passage *passage)
{
    Symbol *uniform = declare_supplied(hlsl, passage->at, passage->name, passage->declared);
    Node *value = build_reference(&hlsl->sema, entry->at, uniform);
    if (is_resource(value->type))
        return value;
    Node *local = wrapper_local(hlsl, passage->name->text, passage->declared->type);
    add_statement(hlsl, entry, hlsl_store(hlsl, entry->at, local, value));
    return local;
}

static void read_input(Hlsl *hlsl, Entry *entry, Passage *passage)
{
    if (role_is_aliased(passage->role))
        return;
    if (is_supplied(passage->declared)) {
        passage->local = supplied_argument(hlsl, entry, passage);
        return;
    }
    passage->local = wrapper_local(hlsl, passage->name->text, passage->declared->type);
    if (passage->role == ROLE_HIT_ATTRIBUTES) {
        Node *attributes = hlsl_carrier(hlsl, entry->at, STORAGE_HIT_ATTRIBUTE, passage->declared->type);
        add_statement(hlsl, entry, plain_store(hlsl, entry->at, passage->local, attributes));
    }
    const Bundle *bundle = passage->bundles[INWARD];
    if (bundle)
        add_statement(hlsl, entry,
                      transfer(&(Transfer){hlsl, entry, bundle, entry->at, NULL, true}, &bundle->root, passage->local));
}

static void write_output(Hlsl *hlsl, Entry *entry, const Bundle *bundle, Node *value)
{
    Node *vertex = entry->stage == STAGE_TESS_CONTROL ? hull_invocation(hlsl, entry) : NULL;
    add_statement(hlsl, entry,
                  transfer(&(Transfer){hlsl, entry, bundle, entry->at, vertex, false}, &bundle->root, value));
}

static void call_source(Hlsl *hlsl, Entry *entry, Bundle *result, Passage *passages, uint32_t count)
{
    Nodes arguments = {0};
    entry->arguments = arena_array(hlsl->arena, Node *, count + 1);
    entry->inputs = arena_array(hlsl->arena, Bundle *, count + 1);
    for (uint32_t index = 0; index < count; index++) {
        read_input(hlsl, entry, &passages[index]);
        entry->arguments[index] = passages[index].local;
        entry->inputs[index] = passages[index].bundles[INWARD];
        if (passages[index].local)
            vector_push(hlsl->arena, &arguments, passages[index].local);
    }
    Node *call = build_call(&hlsl->sema, entry->at, entry->source, arguments.items, arguments.count);
    if (result)
        write_output(hlsl, entry, result, call);
    else
        add_statement(hlsl, entry, call);
    for (uint32_t index = 0; index < count; index++) {
        if (passages[index].bundles[OUTWARD] && passages[index].role == ROLE_NONE)
            write_output(hlsl, entry, passages[index].bundles[OUTWARD], passages[index].local);
    }
}

static void fill_wrapper(Hlsl *hlsl, Entry *entry)
{
    const Function *source = entry->source;
    uint32_t count = source->parameters.count;
    Bundle *result = NULL;
    if (source->result->kind != TYPE_VOID)
        result =
            open_output(hlsl, entry, source->at, name_of(hlsl->context, "@entryPointOutput"), &entry->signature.result);
    entry->control_points = result;
    Passage *passages = arena_array(hlsl->arena, Passage, count + 1);
    bool has_payload = false;
    for (uint32_t index = 0; index < count; index++) {
        const HlslDeclared *declared = &entry->signature.parameters[index];
        passages[index] = (Passage){declared, parameter_name(hlsl, source, index), source->parameters.items[index].at,
                                    notes_of(&declared->qualifiers)->role};
        if (passages[index].role == ROLE_CARRIER && has_payload)
            report_error(hlsl->context, passages[index].at, passages[index].name->text,
                         "an entry point has only one payload");
        has_payload |= passages[index].role == ROLE_CARRIER;
        open_passage(hlsl, entry, &passages[index]);
    }
    if (entry->stream_count > 1)
        state_stream_numbers(hlsl, entry);
    declare_variables(hlsl, entry, result, passages, count);
    call_source(hlsl, entry, result, passages, count);
}

Node *wrap_entry(Hlsl *hlsl, Entry *entry)
{
    Function *wrapper =
        function_new(hlsl->context, entry->at, name_of(hlsl->context, entry->point->name), type_void(), TEMPORARY);
    function_mangle(hlsl->context, wrapper);
    vector_push(hlsl->arena, &hlsl->sema.unit->functions, wrapper);
    entry->point->function = wrapper;
    entry->body = node_sequence(hlsl->arena, NO_LOCATION);
    Node *parts[] = {node_list(hlsl->arena, entry->at, OP_PARAMETERS, type_void(), NULL, 0), entry->body};
    wrapper->definition = node_list(hlsl->arena, entry->at, OP_FUNCTION, type_void(), parts, COUNT_OF(parts));
    wrapper->definition->function = wrapper;

    Function *enclosing = hlsl->sema.function;
    hlsl->sema.function = wrapper;
    fill_wrapper(hlsl, entry);
    hlsl->sema.function = enclosing;
    return wrapper->definition;
}
