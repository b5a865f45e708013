/* Builds the syntax that only HLSL has, and notes the role that each declaration gives its name. */
#include "frontend/hlsl/lexer.h"

static void declare(Parser *parser, Name *name, uint32_t role)
{
    if (!name)
        return;
    if (parser->declares_template)
        role |= ROLE_TEMPLATE;
    parser->declares_template = false;
    parser_declare(parser, name, role);
    if (parser->scope_kind != SCOPE_LOCAL)
        name->role |= role << EVER_SHIFT;
}

Prefix syntax_add_qualifier(Prefix prefix, QualifierSyntax *qualifier)
{
    qualifier->next = prefix.qualifiers;
    return (Prefix){qualifier, prefix.attributes};
}

static Attribute *reverse_onto(Attribute *attributes, Attribute *reversed)
{
    while (attributes) {
        Attribute *next = attributes->next;
        attributes->next = reversed;
        reversed = attributes;
        attributes = next;
    }
    return reversed;
}

static QualifierSyntax *qualifiers_in_order(QualifierSyntax *reversed)
{
    QualifierSyntax *qualifiers = NULL;
    while (reversed) {
        QualifierSyntax *next = reversed->next;
        reversed->next = qualifiers;
        qualifiers = reversed;
        reversed = next;
    }
    return qualifiers;
}

Prefix syntax_add_attributes(Prefix prefix, Attributes attributes)
{
    return (Prefix){prefix.qualifiers, reverse_onto(attributes.first, prefix.attributes)};
}

QualifierSyntax *syntax_layout(Parser *parser, Location at, Attributes items)
{
    QualifierSyntax *qualifier = syntax_qualifier(parser, at, name_of(parser->context, "layout"), items.first);
    qualifier->word = WORD_LAYOUT;
    return qualifier;
}

Attribute *syntax_hlsl_attribute(Parser *parser, Path *name, Expr *arguments)
{
    const Path *last = name->next ? name->next : name;
    if (last->next)
        report_error(parser->context, last->at, last->name->text, "an attribute has at most one namespace");
    Attribute *attribute = syntax_attribute(parser, name->at, last->name, arguments);
    attribute->space = name->next ? name->name : NULL;
    return attribute;
}

Stmt *syntax_hlsl_attributed(Parser *parser, Prefix prefix, Stmt *statement)
{
    if (prefix.qualifiers)
        report_error(parser->context, prefix.qualifiers->at, prefix.qualifiers->spelling->text,
                     "syntax error; a type must follow");
    return syntax_attributed(statement, reverse_onto(prefix.attributes, NULL));
}

Annotation *syntax_annotation(Parser *parser, Location at, AnnotationKind kind, Name *name, Name *component)
{
    return arena_clone(parser->arena, (&(Annotation){.kind = kind, .at = at, .name = name, .component = component}));
}

/* register([profile,] register[subscript] [, space]), or register(space). */
Annotation *syntax_register(Parser *parser, Location at, Attributes items)
{
    Annotation *annotation = syntax_annotation(parser, at, ANNOTATION_REGISTER, NULL, NULL);
    list_each (const Attribute, item, items.first) {
        bool is_space = strncmp(item->name->text, "space", strlen("space")) == 0;
        const char *held = annotation->name ? annotation->name->text : "";
        bool follows_register = held[0] && held[1] >= '0' && held[1] <= '9';
        if (annotation->space || (!is_space && (annotation->profile || follows_register))) {
            report_error(parser->context, item->at, item->name->text,
                         "expected a register and then a space, as in (t0, space1)");
        } else if (is_space) {
            annotation->space = item->name;
        } else {
            annotation->profile = annotation->name;
            annotation->name = item->name;
            annotation->subscript = item->arguments;
        }
    }
    return annotation;
}

Annotation *syntax_layout_annotation(Parser *parser, Location at, Attributes items)
{
    Annotation *annotation = syntax_annotation(parser, at, ANNOTATION_LAYOUT, NULL, NULL);
    annotation->layout = items.first;
    return annotation;
}

/* A ray payload's read(...) and write(...) only help a Direct3D driver to optimize. */
Annotation *syntax_payload_access(Parser *parser, Location at, Name *name)
{
    if (!name_is(name, "read") && !name_is(name, "write"))
        report_error(parser->context, at, name->text, "syntax error; a semantic takes no arguments");
    return NULL;
}

Declarator *syntax_annotated(Declarator *declarator, Expr *bit_width, Annotations annotations)
{
    declarator->bit_width = bit_width;
    declarator->annotations = annotations.first;
    return declarator;
}

Declarator *syntax_unnamed_bitfield(Parser *parser, Location at, Expr *bit_width)
{
    Declarator *declarator = syntax_declarator(parser, at, name_of(parser->context, ""), arrays_of(NULL));
    return syntax_annotated(declarator, bit_width, annotations_of(NULL));
}

Decl *syntax_annotate(Parser *parser, Span *span, Decl *declaration, Annotation *annotation)
{
    parser_nest(parser, span); /* bounds the walk */
    Annotation **link = &declaration->annotations;
    while (*link)
        link = &(*link)->next;
    *link = annotation;
    return declaration;
}

Expr *syntax_path_expression(Parser *parser, Span *span, Path *path)
{
    Expr *expression = syntax_leaf(parser, span, EXPR_PATH);
    expression->path = path;
    return expression;
}

TypeSyntax *syntax_named_type(Parser *parser, Path *path)
{
    const Word *word = path->next || (path->name->role & ROLE_TYPE) ? NULL : parser_word(parser, path->name);
    bool is_built_in = word && word->token == BUILT_IN_TYPE;
    TypeSyntax *type = syntax_type(parser, path->at, is_built_in ? TYPE_SYNTAX_KEYWORD : TYPE_SYNTAX_NAMED, path);
    type->hlsl_word = is_built_in ? word->hlsl : NULL;
    return type;
}

RecordSyntax *syntax_hlsl_record(Parser *parser, Path *name, Attribute *attributes, bool is_scoped)
{
    if (name->next)
        report_error(parser->context, name->at, "::", "a type must be declared by its own name, inside its scope");
    while (name->next)
        name = name->next;
    RecordSyntax *record = syntax_record(parser, name->at, name->name);
    record->arguments = name->arguments;
    record->attributes = attributes;
    record->is_scoped = is_scoped;
    declare(parser, name->name, ROLE_TYPE | (name->has_arguments ? ROLE_TEMPLATE : 0));
    return record;
}

RecordSyntax *syntax_interface(Parser *parser, Path *name)
{
    RecordSyntax *record = syntax_hlsl_record(parser, name, NULL, false);
    record->is_interface = true;
    return record;
}

RecordSyntax *syntax_bases(RecordSyntax *record, Types bases)
{
    record->bases = bases.first;
    return record;
}

TypeSyntax *syntax_hlsl_struct_type(Parser *parser, Span *span, Scope scope, RecordSyntax *record, Decls members)
{
    parser_close_scope(parser, scope);
    return syntax_record_type(parser, span->first, TYPE_SYNTAX_STRUCT,
                              syntax_record_body(parser, span, record, members));
}

TypeSyntax *syntax_enum_type(Parser *parser, Span *span, RecordSyntax *record, Declarators enumerators)
{
    list_each (Declarator, enumerator, enumerators.first) {
        if (record->is_scoped)
            enumerator->name->role |= ROLE_VALUE << EVER_SHIFT;
        else
            declare(parser, enumerator->name, ROLE_VALUE);
    }
    record->enumerators = enumerators.first;
    syntax_record_body(parser, span, record, decls_of(NULL));
    return syntax_record_type(parser, span->first, TYPE_SYNTAX_ENUM, record);
}

Decl *syntax_head(Parser *parser, Span span, Prefix prefix, TypeSyntax *type)
{
    type->qualifiers = qualifiers_in_order(prefix.qualifiers);
    Decl *head = syntax_declaration(parser, span, DECL_VARIABLES, type, NULL);
    head->attributes = reverse_onto(prefix.attributes, NULL);
    return head;
}

Decl *syntax_late_qualifier(Decl *head, QualifierSyntax *qualifier)
{
    TypeSyntax *type = UNFINISHED(TypeSyntax, head->type);
    qualifier->next = type->qualifiers;
    type->qualifiers = qualifier;
    return head;
}

/* Looks at no more qualifiers than a sound declaration has, since each of its declarators asks. */
static bool is_static(const TypeSyntax *type)
{
    const QualifierSyntax *qualifier = type->qualifiers;
    for (uint32_t count = 0; qualifier && count < QUALIFIER_WORD_COUNT; qualifier = qualifier->next, count++)
        if (qualifier->word == WORD_STATIC)
            return true;
    return false;
}

Variables syntax_hlsl_add_variable(Parser *parser, Variables variables, Declarator *declarator)
{
    if (parser->scope_kind == SCOPE_RECORD && !is_static(variables.declaration->type))
        declarator->name->role |= EVER_FIELD;
    else if (parser->scope_kind != SCOPE_LOCAL)
        declarator->name->role |= ROLE_VALUE << EVER_SHIFT;
    return syntax_add_variable(parser, variables, declarator);
}

Variables syntax_static_member(Parser *parser, Decl *head, Steps name, Arrays arrays, Location equals,
                               Expr *initializer)
{
    Declarator *declarator = syntax_declarator(parser, name.last->at, name.last->name, arrays);
    head->declarators = syntax_initialized(declarator, equals, initializer);
    head->at = declarator->at;
    head->path = name.first;
    return (Variables){head, declarator};
}

Stmt *syntax_hlsl_declared_condition(Parser *parser, Span span, Decl *head, Declarator *declarator)
{
    syntax_add_variable(parser, (Variables){head}, declarator);
    return syntax_condition(parser, NULL, syntax_ended(head, span));
}

Decl *syntax_parameter(Span span, Decl *head, Declarator *declarator)
{
    head->declarators = declarator;
    head->at = declarator->at;
    return syntax_ended(head, span);
}

/* An overload that is no template leaves the name a template's. */
static void declare_function(Parser *parser, const Path *name)
{
    if (!name->next)
        declare(parser, name->name, ROLE_VALUE | (name->name->role & ROLE_TEMPLATE));
    parser->declares_template = false;
}

Decl *syntax_hlsl_function(Parser *parser, Span span, Decl *head, Path *name, Decls parameters)
{
    Decl *function = syntax_function(parser, span, UNFINISHED(TypeSyntax, head->type), name, parameters);
    function->attributes = head->attributes;
    declare_function(parser, name);
    return function;
}

/* float f()[2] */
Decl *syntax_array_result(Decl *head, ArraySyntax *array)
{
    UNFINISHED(TypeSyntax, head->type)->arrays = array;
    return head;
}

Decl *syntax_const_method(Parser *parser, Decl *function, Location at, Name *qualifier)
{
    if (!name_is(qualifier, "const"))
        report_error(parser->context, at, qualifier->text, "syntax error; is a ';' missing before it?");
    return function;
}

Decl *syntax_typedef(Parser *parser, Span span, Decl *head, Declarator *names)
{
    list_each (Declarator, name, names)
        declare(parser, name->name, ROLE_TYPE);
    head->kind = DECL_TYPEDEF;
    head->first = span.first;
    return syntax_parameter(span, head, names);
}

Decl *syntax_alias(Parser *parser, Span span, Location at, Name *name, TypeSyntax *type)
{
    Decl *head = syntax_declaration(parser, span, DECL_TYPEDEF, type, NULL);
    return syntax_typedef(parser, span, head, syntax_declarator(parser, at, name, arrays_of(NULL)));
}

Decl *syntax_using(Parser *parser, Span span, DeclKind kind, Path *path)
{
    Decl *declaration = syntax_declaration(parser, span, kind, NULL, NULL);
    declaration->path = path;
    return declaration;
}

Decl *syntax_namespace_alias(Parser *parser, Span span, Path *name, Path *path)
{
    if (name->next)
        report_error(parser->context, name->at, "::", "an alias must be declared by its own name");
    Decl *alias = syntax_using(parser, span, name->next ? DECL_ERROR : DECL_USING_NAMESPACE, path);
    alias->declarators = syntax_declarator(parser, name->at, name->name, arrays_of(NULL));
    return alias;
}

Decl *syntax_static_assert(Parser *parser, Span span, Exprs operands)
{
    Decl *declaration = syntax_declaration(parser, span, DECL_STATIC_ASSERT, NULL, NULL);
    declaration->condition = operands.first;
    return declaration;
}

Decl *syntax_hlsl_block(Parser *parser, Span span, Prefix prefix, Location at, Name *keyword, Name *name)
{
    Decl *block = syntax_declaration(parser, span, DECL_BLOCK, NULL, NULL);
    block->at = span.last;
    prefix = syntax_add_qualifier(prefix, syntax_qualifier(parser, at, keyword, NULL));
    block->qualifiers = qualifiers_in_order(prefix.qualifiers);
    block->attributes = reverse_onto(prefix.attributes, NULL);
    block->record = syntax_record(parser, span.last, name);
    return block;
}

Decl *syntax_block_body(Parser *parser, Span *span, Decl *block, Decls members)
{
    syntax_record_body(parser, span, UNFINISHED(RecordSyntax, block->record), members);
    return syntax_ended(block, *span);
}

Decl *syntax_namespace(Parser *parser, Span *span, Scope scope, Path *name, Decls members)
{
    parser_close_scope(parser, scope);
    list_each (const Path, step, name)
        parser_nest(parser, span);
    Decl *declaration = syntax_using(parser, *span, DECL_NAMESPACE, name);
    declaration->at = name ? name->at : span->first;
    declaration->members = members.first;
    return declaration;
}

Scope syntax_open_template(Parser *parser)
{
    Scope scope = parser_open_scope(parser, parser->scope_kind);
    parser->arena = &parser->context->arena;
    return scope;
}

TemplateParameter *syntax_template_parameter(Parser *parser, Location at, TypeSyntax *type, Name *name,
                                             TemplateArgument *default_argument)
{
    parser_declare(parser, name, type ? ROLE_VALUE : ROLE_TYPE);
    return arena_clone(parser->arena, (&(TemplateParameter){NULL, name, at, type, default_argument}));
}

/* The name was declared within the scope of the parameters, and outlives it. */
static void declare_template(Parser *parser, const Decl *member)
{
    parser->declares_template = true;
    if (member->kind == DECL_FUNCTION)
        declare_function(parser, member->path);
    else if (member->kind == DECL_TYPEDEF)
        declare(parser, member->declarators->name, ROLE_TYPE);
    else if (member->kind == DECL_VARIABLES && member->type->record)
        declare(parser, member->type->record->name, ROLE_TYPE);
    else if (member->kind == DECL_VARIABLES && member->declarators && (!member->path || !member->path->next))
        declare(parser, member->declarators->name, ROLE_VALUE);
    parser->declares_template = false;
}

Decl *syntax_template(Parser *parser, Span *span, Scope scope, TemplateParameters parameters, Decl *member)
{
    parser_nest(parser, span);
    Decl *declaration = syntax_declaration(parser, *span, member ? DECL_TEMPLATE : DECL_ERROR, NULL, NULL);
    declaration->template_parameters = parameters.first;
    declaration->members = member;
    parser_close_scope(parser, scope);
    if (member)
        declare_template(parser, member);
    else
        report_error(parser->context, span->last, ";", "a template must declare something");
    return declaration;
}
