/* Debug information for functions, blocks and variables. */
#include "codegen/lower/debug/debug.h"
#include "support/words.h"

static Id emit_debug(Lowering *lowering, uint32_t instruction, const Id *operands, uint32_t count)
{
    Builder *builder = lowering->builder;
    bool was_specializing = builder->specializing;
    builder->specializing = false;
    Id id = emit_extended(builder, void_type(builder), lowering->state->debug->set, instruction, operands, count);
    builder->specializing = was_specializing;
    return id;
}

/* -g puts a line before each OpFunction. */
static void state_function_line(Lowering *lowering, Routine *routine, Location at)
{
    Place place = source_place(lowering->context, at);
    if (place.line <= 0 || lowering->settings->debug_omits_lines)
        return;
    const uint32_t line[] = {4 << SpvWordCountShift | SpvOpLine, debug_file(lowering, &place), place.line,
                             place.column};
    for (uint32_t index = 0; index < COUNT_OF(line); index++)
        vector_insert(lowering->builder->arena, &routine->head, index, line[index]);
}

static Id describe_function(Lowering *lowering, const Function *function)
{
    Builder *builder = lowering->builder;
    Id flags = uint_constant(builder, DEBUG_WORD(FlagIsPublic));
    uint32_t start = operands_mark(lowering);
    push_operand(lowering, flags);
    push_operand(lowering, debug_type(lowering, function->result));
    vector_each (at, &function->parameters)
        push_operand(lowering, debug_type(lowering, function->parameters.items[at].type));
    Words signature = pop_operands(lowering, start);
    Id type = debug_global(lowering, DEBUG_WORD(DebugTypeFunction), signature.items, signature.count);
    Id name = string_id(builder, function->name->text);
    Id linkage_name = string_id(builder, function->mangled->text);
    DebugPlace place = debug_place(lowering, function->definition ? function->definition->at : function->at);
    /* Never shared: one macro can define two functions of which every operand is the same. */
    return define_global(builder, new_id(builder), SpvOpExtInst, void_type(builder),
                         WORDS(lowering->state->debug->set, DEBUG_WORD(DebugFunction), name, type, place.source,
                               place.line, place.column, lowering->state->debug->compilation_unit, linkage_name, flags,
                               place.line));
}

/* A debugger compiles an edited shader again with these flags. */
static void describe_entry_point(Lowering *lowering, const Callable *callable)
{
    Builder *builder = lowering->builder;
    Text arguments = {.arena = builder->arena};
    vector_each (at, &lowering->settings->flag_words)
        words_append(&arguments, lowering->settings->flag_words.items[at]);
    Id compiler = string_id(builder, "shc");
    Id flags = string_id(builder, text_string(&arguments));
    debug_global(lowering, DEBUG_WORD(DebugEntryPoint),
                 WORDS(callable->debug_scope, lowering->state->debug->compilation_unit, compiler, flags));
}

void debug_declare_function(Lowering *lowering, Callable *callable, Location at)
{
    if (lowering->state->debug->set)
        callable->debug_scope = describe_function(lowering, callable->function);
    else
        state_function_line(lowering, callable->routine, at);
}

void debug_declare_functions(Lowering *lowering)
{
    const Unit *unit = lowering->unit;
    bool is_non_semantic = lowering->state->debug->set;
    vector_each (at, &unit->root->list) {
        const Node *node = unit->root->list.items[at];
        if (node->kind == NODE_LIST && node->operation == OP_FUNCTION)
            debug_declare_function(lowering, lowering->state->callables[node->function->id], node->at);
    }
    for (uint32_t at = 0; is_non_semantic && !lowering->settings->no_link && at < unit->entries.count; at++)
        if (unit->entries.items[at]->function)
            describe_entry_point(lowering, lowering->state->callables[unit->entries.items[at]->function->id]);
}

static void set_scope(Lowering *lowering, Id scope)
{
    Position *position = &lowering->builder->position;
    position->scope = scope;
    position->pending = position->line != 0;
}

/* A variable with no initializer is first met where it is used, which may be in a block that began after it. */
static Id scope_of(const Lowering *lowering, const Symbol *symbol)
{
    const Debug *debug = lowering->state->debug;
    Id scope = lowering->builder->position.scope;
    for (uint32_t at = debug->blocks.count; at-- && symbol->at && debug->blocks.items[at].start > symbol->at;)
        scope = debug->blocks.items[at].outer_scope;
    return scope;
}

/* `number` counts parameters from 1, and is 0 for any other local. */
static void describe_local(Lowering *lowering, const Symbol *symbol, Id id, uint32_t number)
{
    Builder *builder = lowering->builder;
    if (!symbol->name || !symbol->name->length)
        return;
    Id name = string_id(builder, strcmp(symbol->name->text, "@this") == 0 ? "this" : symbol->name->text);
    Id type = debug_type(lowering, symbol->type);
    DebugPlace place = debug_place(lowering, symbol->at ? symbol->at : builder->at);
    Id flags = uint_constant(builder, DEBUG_WORD(FlagIsLocal));
    const Id operands[] = {name,         type,
                           place.source, place.line,
                           place.column, scope_of(lowering, symbol),
                           flags,        number ? uint_constant(builder, number) : 0};
    Id variable = debug_global(lowering, DEBUG_WORD(DebugLocalVariable), operands, number ? 8 : 7);
    Id expression = debug_global(lowering, DEBUG_WORD(DebugExpression), NULL, 0);
    bool is_pointer = opcode_of(builder, type_of(builder, id)) == SpvOpTypePointer;
    emit_debug(lowering, is_pointer ? DEBUG_WORD(DebugDeclare) : DEBUG_WORD(DebugValue),
               WORDS(variable, id, expression));
}

void debug_enter_function(Lowering *lowering, const Node *definition)
{
    Callable *callable = lowering->state->current;
    if (!lowering->state->debug->set)
        return;
    set_scope(lowering, callable->debug_scope);
    if (callable->is_described || !definition)
        return;
    callable->is_described = true;
    lower_set_location(lowering, definition->at);
    emit_debug(lowering, DEBUG_WORD(DebugFunctionDefinition), WORDS(callable->debug_scope, callable->routine->id));
    const Nodes *parameters = &definition->list.items[0]->list;
    vector_each (at, parameters)
        describe_local(lowering, parameters->items[at]->symbol, callable->routine->first_parameter + at, at + 1);
}

void debug_enter_block(Lowering *lowering, const Node *block)
{
    Builder *builder = lowering->builder;
    Id outer = builder->position.scope;
    Location at = block->at ? block->at : builder->at;
    DebugPlace place = debug_place(lowering, at);
    Id column = uint_constant(builder, source_place(lowering->context, at).column);
    vector_push(builder->arena, &lowering->state->debug->blocks, (OpenBlock){block->at, outer});
    set_scope(lowering,
              debug_global(lowering, DEBUG_WORD(DebugLexicalBlock), WORDS(place.source, place.line, column, outer)));
}

void debug_leave_block(Lowering *lowering)
{
    set_scope(lowering, vector_pop(&lowering->state->debug->blocks).outer_scope);
}

/* SPIR-V's own pointer type for a variable, which debuggers use to tell where it is stored. */
static void describe_pointer(Lowering *lowering, const Symbol *symbol, Id id)
{
    Builder *builder = lowering->builder;
    Id type = debug_type(lowering, symbol->type);
    Id storage = uint_constant(builder, storage_class_of(builder, id));
    Id flags = uint_constant(builder, 0);
    debug_global(lowering, DEBUG_WORD(DebugTypePointer), WORDS(type, storage, flags));
}

void debug_variable(Lowering *lowering, const Symbol *symbol, Id id)
{
    Builder *builder = lowering->builder;
    SpvOp opcode = opcode_of(builder, id);
    if (!lowering->state->debug->set || (opcode != SpvOpVariable && !is_constant(builder, id)))
        return;
    if (opcode == SpvOpVariable)
        describe_pointer(lowering, symbol, id);
    /* Only an OP_DECLARE names a folded constant within a function. */
    if (builder->ids.items[id].home == HOME_LOCAL_VARIABLE ||
        (lowering->state->current && qualifiers_folded(symbol->qualifiers))) {
        describe_local(lowering, symbol, id, 0);
        return;
    }
    if (opcode == SpvOpSpecConstantOp || opcode == SpvOpSpecConstantCompositeReplicateEXT ||
        opcode == SpvOpConstantCompositeReplicateEXT)
        return;
    Id name = string_id(builder, symbol->is_anonymous ? "" : symbol->name->text);
    Id type = debug_type(lowering, symbol->type);
    DebugPlace place = debug_place(lowering, symbol->at);
    Id flags = uint_constant(builder, DEBUG_WORD(FlagIsDefinition));
    debug_global(lowering, DEBUG_WORD(DebugGlobalVariable),
                 WORDS(name, type, place.source, place.line, place.column, lowering->state->debug->compilation_unit,
                       name, id, flags));
}
