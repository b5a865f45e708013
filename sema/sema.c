/* The services that all of analysis uses: errors, temporaries and linker objects. */
#include "sema/sema.h"

void sema_start(Sema *sema, Context *context, const Settings *settings, const LanguageRules *rules, Unit *unit)
{
    *sema = (Sema){
        .context = context,
        .arena = &context->tree,
        .settings = settings,
        .rules = rules,
        .unit = unit,
        .dialect = &unit->dialect,
    };
}

Node *sema_error(Sema *sema, Location at, const char *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(sema->context, SEVERITY_ERROR, at, token, format, arguments);
    va_end(arguments);
    return node_error(sema->arena, at);
}

Symbol *sema_temporary(Sema *sema, Location at, const char *name, const Type *type, const Qualifiers *qualifiers)
{
    return symbol_new(sema->context, SYMBOL_VARIABLE, at, name_of(sema->context, name), type, qualifiers);
}

void sema_add_linker_object(Sema *sema, Symbol *symbol)
{
    node_append(sema->arena, sema->unit->objects, node_symbol(sema->arena, NO_LOCATION, symbol));
}

bool sema_check_object_size(Sema *sema, Location at, const Type *type)
{
    if (type_is_numeric(type) || type_scalar_count(type) <= LIMIT_OBJECT_SCALARS)
        return true;
    report_error(sema->context, at, sema_spell(sema, type), "the value is past the object size limit of %d scalars",
                 LIMIT_OBJECT_SCALARS);
    return false;
}
