/* Methods that are called on a global object. SPIR-V cannot hand a function a pointer into static, groupshared or
   buffer memory in the place of one to a local, and a copy would miss what the method, or another thread, does to the
   object by its own name. So each such call gets a clone of the method in which `this` is the object itself, and which
   takes the object's subscripts, and a buffer that is not a global, as parameters. */
#include "sema/hlsl/expressions/calls.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/resources/resources.h"

enum { MOST_CLONES = 4096 };

typedef struct ObjectBinder {
    Hlsl *hlsl;
    Map clones;        /* the Name from clone_key, to the Function */
    Nodes definitions; /* of the clones */
    Nodes pending;     /* whose calls are to be bound: a method is among them once it is called */
    Map reached;
    Function *caller; /* NULL in a global's initializer */
} ObjectBinder;

typedef struct Cloning {
    Hlsl *hlsl;
    const Symbol *this_;
    Node *object;
    Map copies; /* of Nodes and of local Symbols */
} Cloning;

static bool is_local(const Symbol *symbol)
{
    Storage storage = symbol->qualifiers->storage;
    _Static_assert(STORAGE_PARAMETER_IN + 4 == STORAGE_COUNT, "the four storages of parameters come last");
    return storage == STORAGE_TEMPORARY || storage >= STORAGE_PARAMETER_IN;
}

static Symbol *clone_symbol(Cloning *cloning, const Symbol *symbol)
{
    Hlsl *hlsl = cloning->hlsl;
    Symbol *copy = symbol_new(hlsl->context, symbol->kind, symbol->at, symbol->name, symbol->type, symbol->qualifiers);
    uint32_t id = copy->id;
    *copy = *symbol;
    copy->id = id;
    map_slot(hlsl->arena, &cloning->copies, map_key(symbol))->pointer = copy;
    return copy;
}

/* One node, with children that are still the original's. */
static Node *clone_node(Cloning *cloning, const Node *node)
{
    Arena *arena = cloning->hlsl->arena;
    Node *copy = node_copy(arena, node);
    if (node->kind == NODE_LOOP) {
        copy->loop = arena_clone(arena, node->loop);
    } else if (node->kind == NODE_LIST) {
        copy->list = (Nodes){0};
        vector_each (index, &node->list)
            vector_push(arena, &copy->list, node->list.items[index]);
    } else if (node->kind == NODE_SYMBOL) {
        Symbol *symbol = map_get(&cloning->copies, map_key(node->symbol)).pointer;
        if (symbol || is_local(node->symbol))
            copy->symbol = symbol ? symbol : clone_symbol(cloning, node->symbol);
    }
    return copy;
}

static Node *clone_tree(Cloning *cloning, Node *root)
{
    Arena *arena = cloning->hlsl->arena;
    VECTOR(Node **) pending = {0};
    vector_push(arena, &pending, &root);
    while (pending.count) {
        Node **slot = vector_pop(&pending);
        const Node *node = *slot;
        if (!node)
            continue;
        *slot = map_get(&cloning->copies, map_key(node)).pointer;
        if (*slot)
            continue;
        bool is_this = node->kind == NODE_SYMBOL && node->symbol == cloning->this_;
        *slot = is_this ? node_copy(arena, cloning->object) : clone_node(cloning, node);
        map_slot(arena, &cloning->copies, map_key(node))->pointer = *slot;
        for (uint32_t index = 0; !is_this && index < node_child_count(*slot); index++)
            vector_push(arena, &pending, node_child(*slot, index));
    }
    return root;
}

/* The clone calls what the method calls, and its calls on `this` or a part of it are now on a global object. */
static bool clone_object_call(void *state, Node *node)
{
    Cloning *cloning = state;
    Map *calls = &cloning->hlsl->language->object_calls;
    const ObjectCall *call = map_get(calls, map_key(node)).constant;
    if (call) {
        ObjectCall copy = {call->method, clone_tree(cloning, call->object), clone_tree(cloning, call->copy_in),
                           clone_tree(cloning, call->write_back)};
        const ObjectCall *kept = arena_clone(cloning->hlsl->arena, &copy);
        map_slot(cloning->hlsl->arena, calls, map_key(clone_tree(cloning, node)))->constant = kept;
    }
    return true;
}

/* Whether a buffer is a parameter or a local of the calling function. */
static bool is_callers_own(const ObjectBinder *binder, const Symbol *symbol)
{
    const Nodes *parameters = binder->caller ? &binder->caller->definition->list.items[0]->list : &(Nodes){0};
    vector_each (index, parameters)
        if (parameters->items[index]->symbol == symbol)
            return true;
    return is_local(symbol);
}

static bool is_subscript(const Node *access)
{
    return access->left->type->kind == TYPE_ARRAY;
}

static Node *add_parameter(Hlsl *hlsl, Function *function, Node *parameters, const Node *argument,
                           const Qualifiers *qualifiers)
{
    Location at = argument->at;
    Symbol *symbol = sema_temporary(&hlsl->sema, at, "@way", argument->type, qualifiers);
    node_append(hlsl->arena, parameters, node_symbol(hlsl->arena, at, symbol));
    vector_push(hlsl->arena, &function->parameters, (Parameter){symbol->name, symbol->type, qualifiers, at, NULL});
    return node_symbol(hlsl->arena, at, symbol);
}

/* The same way to the object, with a new parameter of the function for each subscript, and for a buffer that is one. */
static Node *through_parameters(ObjectBinder *binder, Node *object, Function *function, Node *parameters)
{
    Hlsl *hlsl = binder->hlsl;
    Node **link = &object;
    for (; node_is_access(*link); link = &(*link)->left) {
        Node *access = *link = node_copy(hlsl->arena, *link);
        if (!is_subscript(access))
            continue;
        const Qualifiers *in = qualifiers_with_flags(hlsl->arena, qualifiers_plain(STORAGE_READ_ONLY, PRECISION_NONE),
                                                     access->right->qualifiers->flags & QUAL_NONUNIFORM);
        access->operation = OP_INDEX_INDIRECT;
        access->right = add_parameter(hlsl, function, parameters, access->right, in);
    }
    if (is_callers_own(binder, (*link)->symbol))
        *link = add_parameter(hlsl, function, parameters, *link, (*link)->qualifiers);
    return object;
}

static Function *clone_method(ObjectBinder *binder, const Function *method, Node *object)
{
    Hlsl *hlsl = binder->hlsl;
    Name *name = name_format(hlsl->context, "%s@%u", method->name->text, binder->definitions.count);
    Function *clone = function_new(hlsl->context, method->at, name, method->result, method->result_qualifiers);
    clone->end = method->end;
    clone->inlining = method->inlining;
    clone->extra = method->extra;
    for (uint32_t index = 1; index < method->parameters.count; index++)
        vector_push(hlsl->arena, &clone->parameters, method->parameters.items[index]);

    const Nodes *written = &method->definition->list.items[0]->list;
    Cloning cloning = {.hlsl = hlsl, .this_ = written->items[0]->symbol};
    Node *parameters = node_list(hlsl->arena, method->at, OP_PARAMETERS, type_void(), NULL, 0);
    for (uint32_t index = 1; index < written->count; index++) {
        clone_symbol(&cloning, written->items[index]->symbol);
        node_append(hlsl->arena, parameters, clone_node(&cloning, written->items[index]));
    }
    cloning.object = through_parameters(binder, object, clone, parameters);
    function_mangle(hlsl->context, clone);
    clone->definition = clone_tree(&cloning, method->definition);
    clone->definition->function = clone;
    clone->definition->list.items[0] = parameters;
    node_walk(hlsl->context, method->definition, clone_object_call, &cloning);
    vector_push(hlsl->arena, &binder->definitions, clone->definition);
    vector_push(hlsl->arena, &hlsl->sema.unit->functions, clone);
    return clone;
}

/* Spells the method, the variable and the access path, but not the values of subscripts: `a[i].b.f()` and `a[j].b.f()`
   share a clone. */
static const Name *clone_key(Hlsl *hlsl, const ObjectCall *call)
{
    Text key = {.arena = hlsl->arena};
    text_format(&key, "%u@%u", call->method->function->id, node_base(call->object)->symbol->id);
    for (const Node *access = call->object; node_is_access(access); access = access->left) {
        const Node *index = access->right;
        if (is_subscript(access))
            text_format(&key, "[%u,%u,%d]", index->type->kind, index->type->scalar,
                        (index->qualifiers->flags & QUAL_NONUNIFORM) != 0);
        else
            text_format(&key, ".%u", (uint32_t)index->values->natural);
    }
    return name_of(hlsl->context, text_string(&key));
}

static Function *clone_for(ObjectBinder *binder, Location at, const ObjectCall *call)
{
    const Function *method = call->method->function;
    uint64_t key = map_key(clone_key(binder->hlsl, call));
    Function *clone = map_get(&binder->clones, key).pointer;
    if (clone)
        return clone;
    if (binder->definitions.count == MOST_CLONES)
        report_fatal(binder->hlsl->context, at, method->name->text,
                     "methods are called on more than the limit of %d global objects", MOST_CLONES);
    clone = clone_method(binder, method, call->object);
    map_slot(binder->hlsl->arena, &binder->clones, key)->pointer = clone;
    return clone;
}

static bool is_method(const Function *function)
{
    const HlslFunction *source = function->extra;
    return source && source->owner;
}

bool hlsl_is_global_object(Hlsl *hlsl, Node *object)
{
    const Node *base = node_base(object);
    return base->kind == NODE_SYMBOL && (!is_local(base->symbol) || hlsl_buffer_word(type_innermost(base->type))) &&
           object->type->kind == TYPE_STRUCT && hlsl_is_writable(hlsl, object);
}

bool hlsl_require_shared_this(Hlsl *hlsl, Node *node)
{
    const HlslFrame *frame = hlsl_frame(hlsl);
    const Node *base = node_base(node);
    if (base->kind != NODE_SYMBOL || base->symbol != frame->this_)
        return false;
    ((HlslFunction *)frame->function->extra)->needs_shared_this = true;
    hlsl->language->has_global_objects = true;
    return true;
}

static void call_clone(ObjectBinder *binder, Node *node, const ObjectCall *call)
{
    Arena *arena = binder->hlsl->arena;
    node->function = clone_for(binder, node->at, call);
    Nodes arguments = node->list;
    node->list = (Nodes){0};
    for (uint32_t index = 1; index < arguments.count; index++)
        node_append(arena, node, arguments.items[index]);
    for (const Node *access = call->object; node_is_access(access); access = access->left)
        if (is_subscript(access))
            node_append(arena, node, node_copy(arena, access->right));
    Node *base = node_base(call->object);
    if (is_callers_own(binder, base->symbol))
        node_append(arena, node, node_copy(arena, base));
    if (call->copy_in)
        call->copy_in->list.count = 0;
    if (call->write_back)
        call->write_back->list.count = 0;
}

static void bind_object(ObjectBinder *binder, Node *node, const ObjectCall *call)
{
    Hlsl *hlsl = binder->hlsl;
    const Node *base = node_base(call->object);
    bool is_global = hlsl_is_global_object(hlsl, call->object);
    if (call->method->needs_shared_this && (!is_global || base->qualifiers->storage == STORAGE_GLOBAL))
        report_error(hlsl->context, node->at, node->function->name->text,
                     "the method has an atomic operation on its object, which must be groupshared or in a buffer");
    else if (is_global)
        call_clone(binder, node, call);
}

/* Makes the caller's list of calls anew, so that a method is left out of the module if only its clones are called. */
static bool visit_call(void *state, Node *node)
{
    ObjectBinder *binder = state;
    Hlsl *hlsl = binder->hlsl;
    if (node->kind != NODE_LIST || node->operation != OP_CALL)
        return true;
    const ObjectCall *call =
        node->list.count ? map_get(&hlsl->language->object_calls, map_key(node->list.items[0])).constant : NULL;
    if (call && node->function == call->method->function && node->function->definition)
        bind_object(binder, node, call);
    Call made = {node->function, node->at};
    if (binder->caller)
        vector_push(hlsl->arena, &binder->caller->calls, made);
    else
        vector_push(hlsl->arena, &hlsl->sema.unit->initializer_calls, made);
    if (made.callee->definition && is_method(made.callee) &&
        !map_slot(hlsl->arena, &binder->reached, map_key(made.callee))->number++)
        vector_push(hlsl->arena, &binder->pending, made.callee->definition);
    return true;
}

void hlsl_bind_global_objects(Hlsl *hlsl)
{
    if (!hlsl->language->has_global_objects)
        return;
    ObjectBinder binder = {.hlsl = hlsl};
    Nodes *root = &hlsl->sema.unit->root->list;
    hlsl->sema.unit->initializer_calls.count = 0;
    vector_each (index, root)
        if (root->items[index]->operation != OP_FUNCTION || !is_method(root->items[index]->function))
            vector_push(hlsl->arena, &binder.pending, root->items[index]);
    vector_each (index, &binder.pending) {
        Node *node = binder.pending.items[index];
        binder.caller = node->operation == OP_FUNCTION ? node->function : NULL;
        if (binder.caller)
            binder.caller->calls.count = 0;
        node_walk(hlsl->context, node, visit_call, &binder);
    }
    vector_each (index, root)
        vector_push(hlsl->arena, &binder.definitions, root->items[index]);
    *root = binder.definitions;
}
