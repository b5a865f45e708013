#include "ast/symbol.h"

Symbol *symbol_new(Context *context, SymbolKind kind, Location at, Name *name, const Type *type,
                   const Qualifiers *qualifiers)
{
    Symbol *symbol = arena_new(&context->tree, Symbol);
    symbol->kind = kind;
    symbol->id = context->symbol_count++;
    symbol->at = at;
    symbol->name = name;
    symbol->type = type;
    symbol->qualifiers = qualifiers;
    return symbol;
}

Function *function_new(Context *context, Location at, Name *name, const Type *result, const Qualifiers *qualifiers)
{
    Function *function = arena_new(&context->tree, Function);
    function->id = context->symbol_count++;
    function->at = at;
    function->name = name;
    function->result = result;
    function->result_qualifiers = qualifiers;
    function->spirv_opcode = -1;
    return function;
}

void function_mangle(Context *context, Function *function)
{
    Text text = {.arena = &context->scratch};
    text_append_bytes(&text, function->name->text, function->name->length);
    text_append_char(&text, '(');
    vector_each (i, &function->parameters)
        type_mangle(&text, function->parameters.items[i].type);
    function->mangled = name_intern(context, text.bytes, text.length);
}
