/* Enums. Each is a source type of its own with a scope for its enumerators, and lowers to its underlying integer. */
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"

static void declare_enumerators(Hlsl *hlsl, const RecordSyntax *syntax, HlslScope *scope, const SourceType *type,
                                Scalar scalar)
{
    HlslFrame *frame = hlsl_frame(hlsl);
    HlslScope *around = frame->scope;
    int64_t value = 0;
    scope->is_started = true;
    scope->has_no_sign = !syntax->bases && !syntax->is_scoped;
    list_each (const Declarator, enumerator, syntax->enumerators) {
        HlslFrame outer = hlsl_enter(hlsl, scope);
        if (enumerator->initializer)
            hlsl_constant_integer(hlsl, enumerator->initializer, &value);
        Symbol *symbol =
            hlsl_new_constant(hlsl, enumerator->at, enumerator->name, constant_integer(scalar, (uint64_t)value), type);
        bool is_new = hlsl_bind(hlsl, enumerator->at, enumerator->name, symbol);
        hlsl_leave(hlsl, &outer);
        frame->scope = scope->parent;
        if (is_new && !syntax->is_scoped)
            hlsl_bind(hlsl, enumerator->at, enumerator->name, symbol);
        frame->scope = around;
        scope->has_no_sign &= value >= 0;
        value = (int64_t)((uint64_t)value + 1);
    }
}

static SourceScalar underlying_scalar(Hlsl *hlsl, const RecordSyntax *record)
{
    if (!record->bases)
        return SOURCE_INT;
    HlslDeclared stated = hlsl_declared_type(hlsl, record->bases);
    if (stated.type->kind == TYPE_SCALAR && !scalar_is_float(stated.type->scalar))
        return source_scalar_of(hlsl_source_of(hlsl, &stated));
    if (!type_is_error(stated.type))
        report_error(hlsl->context, record->at, "enum", "the underlying type must be an integer type");
    return SOURCE_INT;
}

static NOINLINE const Symbol *new_enum(Hlsl *hlsl, const RecordSyntax *record)
{
    HlslScope *scope = hlsl_new_scope(hlsl, hlsl_frame(hlsl)->scope, NULL);
    scope->is_local = hlsl_in_block(hlsl);
    const SourceType *type = source_leaf(hlsl, SOURCE_ENUM, scope, underlying_scalar(hlsl, record));
    source_facts(hlsl, type)->name =
        hlsl_scoped_name(hlsl, record->name ? record->name : name_of(hlsl->context, "enum"));
    HlslDeclared declared = hlsl_lowered(hlsl, type);
    if (record->name)
        return hlsl_bind_type(hlsl, record->at, record->name, &declared, scope);
    return hlsl_new_type_name(hlsl, record->at, NULL, &declared, scope);
}

/* The enum that `enum class E;` declared, or that `enum E x;` names; or NULL. */
static const Symbol *earlier_enum(Hlsl *hlsl, const RecordSyntax *record)
{
    if (!record->name)
        return NULL;
    bool is_here = record->has_body && !record->path->next;
    const Symbol *symbol =
        is_here ? hlsl_find_here(hlsl, record->name, NAME_TYPE) : hlsl_find_path(hlsl, record->path, NAME_TYPE);
    const HlslTypeName *meaning = symbol && symbol->kind == SYMBOL_TYPE ? symbol->extra : NULL;
    bool is_enum = meaning && meaning->scope && !meaning->scope->type;
    return is_enum && !(record->has_body && meaning->scope->is_started) ? symbol : NULL;
}

const Symbol *hlsl_declare_enum(Hlsl *hlsl, const RecordSyntax *record)
{
    const Symbol *symbol = earlier_enum(hlsl, record);
    if (!symbol && record->path && record->path->next) {
        hlsl_report_unknown(hlsl, record->path, "enum");
        return NULL;
    }
    if (!symbol)
        symbol = new_enum(hlsl, record);
    const HlslTypeName *meaning = symbol->extra;
    if (record->has_body)
        declare_enumerators(hlsl, record, meaning->scope, meaning->declared.qualifiers.source, symbol->type->scalar);
    return symbol;
}
