/* Walks a declaration's syntax for what it declares, the scopes that those lie in, and the names that it uses. */
#include "driver/index/state.h"

typedef struct Outline {
    Index *index;
    Entity *parent;
    Location scope_end; /* of the innermost block or function; NO_LOCATION directly in a struct or namespace */
    bool is_in_template;
} Outline;

static UseNumber walk_expression(Outline outline, const Expr *expression);
static UseNumber walk_type(Outline outline, const TypeSyntax *type, const Decl *declaration);
static Entity *walk_declaration(Outline outline, const Decl *declaration);

static Outline inside(Outline outline, Entity *parent, Location scope_end)
{
    return (Outline){outline.index, parent, scope_end, outline.is_in_template};
}

static bool is_record(const Entity *entity)
{
    return entity && (entity->visible.kind == SHC_SYMBOL_STRUCT || entity->visible.kind == SHC_SYMBOL_BLOCK);
}

static Entity *declare(Outline outline, shc_symbol_kind kind, const Name *name, Location at)
{
    Index *index = outline.index;
    bool is_named = name && name->text[0] != '<'; /* recovery supplies "<missing>" */
    Entity *entity = entity_declare(index, kind, is_named ? name : name_of(index->context, ""), at, outline.parent);
    entity->scope_end = outline.scope_end;
    entity->visible.is_local = outline.scope_end || (outline.parent && outline.parent->visible.is_local);
    return entity;
}

static void set_extent(Entity *entity, Location first, Location head_last, Location last)
{
    entity->first = first;
    entity->head_last = head_last;
    entity->last = last;
}

/* A struct that was declared ahead, a specialization, or a namespace that is opened again. */
static void merge_with_earlier(Entity *entity)
{
    const Entity *scope = entity->parent ? entity->parent->canonical : NULL;
    for (Entity *earlier = entity->homonym; earlier && entity->name->length; earlier = earlier->homonym) {
        bool is_sibling = (earlier->parent ? earlier->parent->canonical : NULL) == scope;
        if (is_sibling && earlier->visible.kind == entity->visible.kind && earlier->scope_end == entity->scope_end) {
            entity_merge(earlier, entity);
            return;
        }
    }
}

/* Uses. */

static UseNumber use(Outline outline, const Name *name, Location at, UseNumber owner)
{
    vector_push(outline.index->arena, &outline.index->uses, (NameUse){name, at, owner, .within = outline.parent});
    return outline.index->uses.count;
}

static void walk_arguments(Outline outline, const TemplateArgument *arguments)
{
    list_each (const TemplateArgument, argument, arguments) {
        walk_type(outline, argument->type, NULL);
        walk_expression(outline, argument->value);
    }
}

/* The steps before `end`. Returns the last of them. */
static UseNumber walk_path(Outline outline, const Path *path, const Path *end)
{
    list_each (const Path, step, path)
        walk_arguments(outline, step->arguments);
    UseNumber owner = 0;
    for (const Path *step = path; step != end; step = step->next)
        owner = step->name ? use(outline, step->name, step->at, owner) : 0;
    return owner;
}

/* Sema knows every other member, but not those of a template's function that nothing calls. */
static UseNumber walk_member(Outline outline, const Expr *expression)
{
    const Path *member = expression->member;
    UseNumber object = walk_expression(outline, expression->object);
    walk_arguments(outline, member->arguments);
    if (!outline.is_in_template || !member->name || (!object && expression->object->kind != EXPR_THIS))
        return 0;
    UseNumber number = use(outline, member->name, member->at, object);
    outline.index->uses.items[number - 1].is_member = true;
    return number;
}

static void walk_expressions(Outline outline, const Expr *first)
{
    list_each (const Expr, expression, first)
        walk_expression(outline, expression);
}

/* Returns the name whose declared type is the expression's, give or take array dimensions. */
static UseNumber walk_expression(Outline outline, const Expr *expression)
{
    for (; expression && expression->kind == EXPR_BINARY; expression = expression->left)
        walk_expression(outline, expression->right);
    switch (expression ? expression->kind : EXPR_ERROR) {
    case EXPR_NAME:
        return use(outline, expression->name, expression->at, 0);
    case EXPR_PATH:
        return walk_path(outline, expression->path, NULL);
    case EXPR_UNARY:
        return walk_expression(outline, expression->operand);
    case EXPR_ASSIGN:
    case EXPR_INDEX:
        walk_expression(outline, expression->right);
        return walk_expression(outline, expression->left);
    case EXPR_TERNARY:
        walk_expression(outline, expression->condition);
        walk_expression(outline, expression->then);
        return walk_expression(outline, expression->otherwise);
    case EXPR_MEMBER:
        return walk_member(outline, expression);
    case EXPR_CALL:
        walk_expressions(outline, expression->arguments);
        return walk_expression(outline, expression->callee);
    case EXPR_CONSTRUCT:
    case EXPR_CAST:
    case EXPR_SIZEOF:
    case EXPR_BRACES:
        walk_expressions(outline, expression->arguments);
        return walk_type(outline, expression->type, NULL);
    default:
        return 0;
    }
}

/* A hull shader names its patch function in a string. */
static void walk_attributes(Outline outline, const Attribute *attributes)
{
    list_each (const Attribute, attribute, attributes) {
        const Expr *first = attribute->arguments;
        bool has_string = first && first->kind == EXPR_LITERAL && first->literal.scalar == SCALAR_NONE;
        if (has_string && name_is(attribute->name, "patchconstantfunc"))
            use(outline, name_of(outline.index->context, first->literal.string), first->at + 1, 0);
        walk_expressions(outline, first);
    }
}

static void walk_qualifiers(Outline outline, const QualifierSyntax *qualifiers)
{
    list_each (const QualifierSyntax, qualifier, qualifiers)
        walk_attributes(outline, qualifier->arguments);
}

static void walk_arrays(Outline outline, const ArraySyntax *arrays)
{
    list_each (const ArraySyntax, array, arrays)
        walk_expression(outline, array->size);
}

/* Statements. */

static void walk_statement(Outline outline, const Stmt *statement)
{
    for (; statement; statement = statement->otherwise) {
        /* Before HLSL 2021 a loop's variable outlives it, but there sema resolves the name. */
        if (statement->kind != STMT_DECLARATION)
            outline.scope_end = statement->last;
        walk_attributes(outline, statement->attributes);
        walk_statement(outline, statement->start);
        if (statement->declaration)
            walk_declaration(outline, statement->declaration);
        walk_expression(outline, statement->expression);
        walk_expression(outline, statement->step);
        list_each (const Stmt, item, statement->body)
            walk_statement(outline, item);
    }
}

/* Declarations. */

static bool has_word(const QualifierSyntax *qualifiers, QualifierWord word)
{
    list_each (const QualifierSyntax, qualifier, qualifiers)
        if (qualifier->word == word)
            return true;
    return false;
}

/* Declares each named declarator, and returns the last, or NULL. */
static Entity *declare_each(Outline outline, shc_symbol_kind kind, const Decl *declaration, UseNumber type)
{
    Entity *entity = NULL;
    list_each (const Declarator, declarator, declaration->declarators) {
        walk_arrays(outline, declarator->arrays);
        walk_expression(outline, declarator->initializer);
        walk_expression(outline, declarator->bit_width);
        if (!declarator->name || !declarator->name->length)
            continue;
        entity = declare(outline, kind, declarator->name, declarator->at);
        set_extent(entity, declaration->first, declaration->last, declaration->last);
        entity->type_use = type;
        entity->gap = declaration->declarators->at;
    }
    return entity;
}

static void walk_members(Outline outline, Entity *owner, const Decl *members)
{
    list_each (const Decl, member, members)
        walk_declaration(inside(outline, owner, NO_LOCATION), member);
}

static Entity *walk_record(Outline outline, shc_symbol_kind kind, const RecordSyntax *record, Location first)
{
    Entity *entity = declare(outline, kind, record->name, record->at);
    Location last = record->has_body ? record->last : record->at;
    set_extent(entity, first, last, last);
    entity->has_body = record->has_body;
    merge_with_earlier(entity);
    walk_arguments(outline, record->arguments);
    list_each (const TypeSyntax, base, record->bases) {
        UseNumber name = walk_type(outline, base, NULL);
        entity->base = entity->base ? entity->base : name;
    }
    walk_members(outline, entity, record->members);
    Outline within = inside(outline, entity, NO_LOCATION);
    list_each (const Declarator, enumerator, record->enumerators) {
        walk_expression(within, enumerator->initializer);
        Entity *constant = declare(within, SHC_SYMBOL_ENUMERATOR, enumerator->name, enumerator->at);
        constant->last = constant->head_last = enumerator->initializer ? enumerator->initializer->last : enumerator->at;
    }
    entity->is_transparent = kind == SHC_SYMBOL_ENUM && !record->is_scoped;
    return entity;
}

/* `declaration` is the one that starts with the type, or NULL. Returns the type's name. */
static UseNumber walk_type(Outline outline, const TypeSyntax *type, const Decl *declaration)
{
    if (!type)
        return 0;
    walk_qualifiers(outline, type->qualifiers);
    walk_arrays(outline, type->arrays);
    const RecordSyntax *record = type->record;
    bool stands_alone = declaration && declaration->kind == DECL_VARIABLES && !declaration->declarators;
    if (type->kind == TYPE_SYNTAX_NAMED)
        return walk_path(outline, type->path, NULL);
    if (type->path)
        walk_arguments(outline, type->path->arguments);
    else if (record && (record->has_body || stands_alone))
        walk_record(outline, type->kind == TYPE_SYNTAX_ENUM ? SHC_SYMBOL_ENUM : SHC_SYMBOL_STRUCT, record, type->at);
    else if (record && record->name) /* struct Light light; */
        return use(outline, record->name, record->at, 0);
    return 0;
}

static shc_symbol_kind variable_kind(Outline outline, const TypeSyntax *type)
{
    bool is_member = is_record(outline.parent) && !outline.scope_end;
    if (is_member && !has_word(type->qualifiers, WORD_STATIC))
        return SHC_SYMBOL_FIELD;
    return has_word(type->qualifiers, WORD_CONST) ? SHC_SYMBOL_CONSTANT : SHC_SYMBOL_VARIABLE;
}

static Entity *walk_variables(Outline outline, const Decl *declaration)
{
    Index *index = outline.index;
    uint32_t count = index->entities.count;
    UseNumber type = walk_type(outline, declaration->type, declaration);
    if (declaration->path && declaration->path->next) { /* float S::scale = 2; */
        walk_path(outline, declaration->path, NULL);
        walk_expression(outline, declaration->declarators->initializer);
        return NULL;
    }
    if (!declaration->declarators)
        return count < index->entities.count ? index->entities.items[count] : NULL;
    return declare_each(outline, variable_kind(outline, declaration->type), declaration, type);
}

static Entity *walk_function(Outline outline, const Decl *declaration)
{
    const Path *name = declaration->path;
    while (name->next)
        name = name->next;
    UseNumber result = walk_type(outline, declaration->type, declaration);
    walk_path(outline, declaration->path, name);
    bool is_method = outline.parent && outline.parent->visible.kind == SHC_SYMBOL_STRUCT;
    Entity *function = declare(outline, is_method ? SHC_SYMBOL_METHOD : SHC_SYMBOL_FUNCTION, name->name, name->at);
    const Stmt *body = declaration->body;
    set_extent(function, declaration->first, body ? body->at : declaration->last, declaration->last);
    function->type_use = result;
    function->has_body = body != NULL;
    entity_add_key(outline.index, function, declaration->at);
    if (body)
        entity_add_key(outline.index, function, body->at);

    Outline within = inside(outline, function, declaration->last);
    list_each (const Decl, parameter, declaration->parameters) {
        walk_attributes(within, parameter->attributes);
        declare_each(within, SHC_SYMBOL_PARAMETER, parameter, walk_type(within, parameter->type, NULL));
    }
    walk_statement(within, body);
    return function;
}

/* Sema knows a GLSL block and its instance by the declaration's first token. */
static void walk_block(Outline outline, const Decl *declaration)
{
    Entity *block = walk_record(outline, SHC_SYMBOL_BLOCK, declaration->record, declaration->first);
    block->last = block->head_last = declaration->last;
    entity_add_key(outline.index, block, declaration->first);
    Entity *instance =
        declare_each(outline, is_record(outline.parent) ? SHC_SYMBOL_FIELD : SHC_SYMBOL_VARIABLE, declaration, 0);
    if (instance)
        entity_add_key(outline.index, instance, declaration->first);
    block->is_transparent = !instance;
    list_each (const QualifierSyntax, qualifier, declaration->qualifiers)
        list_each (const Attribute, item, qualifier->arguments)
            block->is_transparent &= !name_is(item->name, "buffer_reference");
}

/* `invariant gl_Position;` uses a name, and `layout(buffer_reference) buffer Node;` declares one. */
static void walk_qualified_names(Outline outline, const Decl *declaration)
{
    list_each (const Declarator, declarator, declaration->declarators) {
        if (!has_word(declaration->qualifiers, WORD_BUFFER)) {
            use(outline, declarator->name, declarator->at, 0);
            continue;
        }
        Entity *block = declare(outline, SHC_SYMBOL_BLOCK, declarator->name, declarator->at);
        set_extent(block, declaration->first, declaration->last, declaration->last);
        entity_add_key(outline.index, block, declaration->first);
        merge_with_earlier(block);
    }
}

static void walk_namespace(Outline outline, const Decl *declaration)
{
    const Path unnamed = {.at = declaration->first};
    list_each (const Path, step, declaration->path ? declaration->path : &unnamed) {
        Entity *space = declare(outline, SHC_SYMBOL_NAMESPACE, step->name, step->at);
        set_extent(space, declaration->first, step->at, declaration->last);
        space->is_transparent = !step->name;
        merge_with_earlier(space);
        outline.parent = space;
    }
    walk_members(outline, outline.parent, declaration->members);
}

static void walk_using(Outline outline, const Decl *declaration)
{
    Index *index = outline.index;
    UseNumber name = walk_path(outline, declaration->path, NULL);
    if (declaration->kind != DECL_USING_NAMESPACE || !name)
        return;
    Entity *alias = declare_each(outline, SHC_SYMBOL_NAMESPACE, declaration, 0);
    Location end = outline.parent && !outline.scope_end ? outline.parent->last : outline.scope_end;
    if (alias)
        alias->base = name;
    else
        vector_push(index->arena, &index->usings, (UsingRange){name - 1, end});
}

static Entity *walk_template(Outline outline, const Decl *declaration)
{
    Outline within = inside(outline, outline.parent, declaration->last);
    list_each (const TemplateParameter, parameter, declaration->template_parameters) {
        walk_type(within, parameter->type, NULL);
        walk_arguments(within, parameter->default_argument);
        if (!parameter->name)
            continue;
        shc_symbol_kind kind = parameter->type ? SHC_SYMBOL_CONSTANT : SHC_SYMBOL_TYPE_PARAMETER;
        Entity *entity = declare(within, kind, parameter->name, parameter->at);
        entity->first = parameter->type ? parameter->type->at : parameter->at;
    }
    outline.is_in_template = true;
    Entity *entity = declaration->members ? walk_declaration(outline, declaration->members) : NULL;
    if (entity)
        entity->first = declaration->first;
    if (entity && !declaration->template_parameters) /* an explicit specialization */
        merge_with_earlier(entity);
    return entity;
}

/* Returns what a template around it would declare, or NULL. */
static Entity *walk_declaration(Outline outline, const Decl *declaration)
{
    walk_attributes(outline, declaration->attributes);
    walk_qualifiers(outline, declaration->qualifiers);
    switch (declaration->kind) {
    case DECL_VARIABLES:
        return walk_variables(outline, declaration);
    case DECL_FUNCTION:
        return walk_function(outline, declaration);
    case DECL_TYPEDEF:
        return declare_each(outline, SHC_SYMBOL_TYPE, declaration, walk_type(outline, declaration->type, declaration));
    case DECL_TEMPLATE:
        return walk_template(outline, declaration);
    case DECL_BLOCK:
        walk_block(outline, declaration);
        break;
    case DECL_QUALIFIERS:
        walk_qualified_names(outline, declaration);
        break;
    case DECL_NAMESPACE:
        walk_namespace(outline, declaration);
        break;
    case DECL_USING:
    case DECL_USING_NAMESPACE:
        walk_using(outline, declaration);
        break;
    case DECL_STATIC_ASSERT:
        walk_expressions(outline, declaration->condition);
        break;
    default:
        break;
    }
    return NULL;
}

void outline_declaration(Index *index, const Decl *declaration)
{
    walk_declaration((Outline){.index = index}, declaration);
}
