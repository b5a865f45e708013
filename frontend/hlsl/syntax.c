/* Builds the syntax that only HLSL has, and notes the role that each declaration gives its name. */
#include "frontend/hlsl/lexer.h"
#include "frontend/preprocess/preprocessor.h"

Prefix *syntax_prefix(Parser *parser)
{
    return arena_new(parser->arena, Prefix);
}

Prefix *syntax_add_qualifier(Prefix *prefix, QualifierSyntax *qualifier)
{
    prefix->qualifiers = qualifiers_add(prefix->qualifiers, qualifier);
    return prefix;
}

Prefix *syntax_add_attributes(Prefix *prefix, Attributes attributes)
{
    prefix->attributes = attributes_join(prefix->attributes, attributes);
    return prefix;
}

QualifierSyntax *syntax_layout(Parser *parser, Location at, Attributes items)
{
    QualifierSyntax *qualifier =
        syntax_qualifier(parser, at, name_of(parser->context, "layout"), attributes_items(items));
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
    if (attribute->space && parser->sink.check_attribute)
        parser->sink.check_attribute(parser->sink.state, attribute);
    return attribute;
}

Stmt *syntax_hlsl_attributed(Parser *parser, Prefix *prefix, Stmt *statement)
{
    const QualifierSyntax *qualifier = prefix->qualifiers.last;
    if (qualifier)
        report_error(parser->context, qualifier->at, qualifier->spelling->text, "syntax error; a type must follow");
    return syntax_attributed(statement, attributes_items(prefix->attributes));
}

Annotation *syntax_annotation(Parser *parser, Location at, AnnotationKind kind, Name *name, Name *component)
{
    return arena_clone(parser->arena, (&(Annotation){.kind = kind, .at = at, .name = name, .component = component}));
}

/* register([profile,] register[subscript] [, space]), or register(space). */
Annotation *syntax_register(Parser *parser, Location at, Attributes items)
{
    Annotation *annotation = syntax_annotation(parser, at, ANNOTATION_REGISTER, NULL, NULL);
    list_each (const Attribute, item, attributes_items(items)) {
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
    annotation->layout = attributes_items(items);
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
    declarator->annotations = annotations_items(annotations);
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

Path *syntax_decltype(Parser *parser, Span *span, Name *keyword, Expr *operand)
{
    parser_nest(parser, span);
    Path *step = syntax_step(parser, span->first, keyword);
    step->operand = operand;
    return step;
}

TypeSyntax *syntax_named_type(Parser *parser, Path *path)
{
    const Path *step = path->name ? path : path->next; /* ::vector<float, 2> is the built-in one */
    const Word *word = parser_word(parser, step->name);
    bool is_built_in = !step->next && word->token == BUILT_IN_TYPE &&
                       !((step->name->role & EVER_MORE) && (role_of_path(parser, path).role & ROLE_TYPE));
    if (!is_built_in)
        return syntax_type(parser, path->at, TYPE_SYNTAX_NAMED, path);
    TypeSyntax *type = syntax_type(parser, path->at, TYPE_SYNTAX_KEYWORD, UNFINISHED(Path, step));
    type->hlsl_word = word->hlsl;
    return type;
}

RecordSyntax *syntax_hlsl_record(Parser *parser, Path *name, Attribute *attributes, bool is_scoped)
{
    const Path *last = name;
    while (last->next)
        last = last->next;
    RecordSyntax *record = syntax_record(parser, last->at, last->name);
    record->path = name;
    record->arguments = last->arguments;
    record->attributes = attributes;
    record->is_scoped = is_scoped;
    return record;
}

RecordSyntax *syntax_defined_record(Parser *parser, RecordSyntax *record)
{
    role_declare_record(parser, record->path);
    return record;
}

TypeSyntax *syntax_elaborated(Parser *parser, Location at, TypeSyntaxKind kind, RecordSyntax *record)
{
    if (parser->token.kind == ';' || !(role_of_path(parser, record->path).role & ROLE_TYPE))
        role_declare_record(parser, record->path);
    return syntax_record_type(parser, at, kind, record);
}

RecordSyntax *syntax_interface(Parser *parser, Path *name)
{
    RecordSyntax *record = syntax_hlsl_record(parser, name, NULL, false);
    record->is_interface = true;
    return syntax_defined_record(parser, record);
}

RecordSyntax *syntax_bases(RecordSyntax *record, Types bases)
{
    record->bases = types_items(bases);
    return record;
}

TypeSyntax *syntax_hlsl_struct_type(Parser *parser, Span *span, Scope scope, RecordSyntax *record, Decls members)
{
    parser_close_scope(parser, scope);
    return syntax_record_type(parser, span->first, TYPE_SYNTAX_STRUCT,
                              syntax_record_body(parser, span, record, members));
}

Declarator *syntax_enumerator(Parser *parser, Location at, Name *name)
{
    role_declare_enumerator(parser, name);
    return syntax_declarator(parser, at, name, arrays_of(NULL));
}

TypeSyntax *syntax_enum_type(Parser *parser, Span *span, Scope scope, RecordSyntax *record, Declarators enumerators)
{
    parser_close_scope(parser, scope);
    record->enumerators = declarators_items(enumerators);
    syntax_record_body(parser, span, record, decls_of(NULL));
    return syntax_record_type(parser, span->first, TYPE_SYNTAX_ENUM, record);
}

Decl *syntax_head(Parser *parser, Span span, Prefix *prefix, TypeSyntax *type)
{
    Decl *head = syntax_declaration(parser, span, DECL_VARIABLES, type, NULL);
    if (prefix) {
        type->qualifiers = qualifiers_items(prefix->qualifiers);
        head->attributes = attributes_items(prefix->attributes);
    }
    return head;
}

Decl *syntax_opaque_enum(Parser *parser, Span span, RecordSyntax *record)
{
    TypeSyntax *type = syntax_record_type(parser, span.first, TYPE_SYNTAX_ENUM, syntax_defined_record(parser, record));
    return syntax_declaration(parser, span, DECL_VARIABLES, type, NULL);
}

Decl *syntax_late_qualifier(Decl *head, QualifierSyntax *qualifier)
{
    TypeSyntax *type = UNFINISHED(TypeSyntax, head->type);
    qualifier->next = type->qualifiers;
    type->qualifiers = qualifier;
    return head;
}

void syntax_declare_early(Parser *parser, const Declarator *declarator)
{
    if (parser->preprocessor->settings->hlsl.dxc)
        role_declare(parser, declarator->name, (NameRole){ROLE_VALUE});
}

Variables syntax_hlsl_add_variable(Parser *parser, Variables variables, Declarator *declarator)
{
    role_declare(parser, declarator->name, (NameRole){ROLE_VALUE});
    return syntax_add_declarator(variables, declarator);
}

Variables syntax_static_member(Parser *parser, Decl *head, Steps name, Arrays arrays, Location equals,
                               Expr *initializer)
{
    Declarator *declarator = syntax_declarator(parser, name.last->at, name.last->name, arrays);
    head->path = steps_items(name);
    return syntax_add_declarator((Variables){head}, syntax_initialized(declarator, equals, initializer));
}

Stmt *syntax_hlsl_declared_condition(Parser *parser, Span span, Decl *head, Declarator *declarator)
{
    Variables variables = syntax_add_variable(parser, (Variables){head}, declarator);
    return syntax_condition(parser, NULL, syntax_variables(variables, span));
}

Decl *syntax_parameter(Span span, Decl *head, Declarator *declarator)
{
    head->declarators = declarator;
    head->at = declarator->at;
    return syntax_ended(head, span);
}

Decl *syntax_hlsl_function(Parser *parser, Span span, Decl *head, Path *name, Decls parameters)
{
    Decl *function = syntax_function(parser, span, UNFINISHED(TypeSyntax, head->type), name, parameters);
    function->attributes = head->attributes;
    if (!name->next && !name->has_arguments)
        role_declare(parser, name->name, (NameRole){ROLE_VALUE});
    return function;
}

Scope syntax_open_function(Parser *parser, const Decl *function)
{
    Scope scope = role_open_member(parser, function->path);
    list_each (const Decl, parameter, function->parameters)
        parser_declare(parser, parameter->declarators->name, ROLE_VALUE);
    return scope;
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
    NameRole role = {ROLE_TYPE, role_scope_of_type(parser, head->type)};
    list_each (Declarator, name, names)
        role_declare(parser, name->name, role);
    head->kind = DECL_TYPEDEF;
    head->first = span.first;
    return syntax_parameter(span, head, names);
}

Decl *syntax_alias(Parser *parser, Span span, Location at, Name *name, TypeSyntax *type)
{
    Decl *head = syntax_declaration(parser, span, DECL_TYPEDEF, type, NULL);
    return syntax_typedef(parser, span, head, syntax_declarator(parser, at, name, arrays_of(NULL)));
}

Decl *syntax_with_attributes(Decl *declaration, Attributes attributes)
{
    declaration->attributes = attributes_items(attributes);
    return declaration;
}

static Decl *syntax_using(Parser *parser, Span span, DeclKind kind, Path *path)
{
    Decl *declaration = syntax_declaration(parser, span, kind, NULL, NULL);
    declaration->path = path;
    return declaration;
}

Decl *syntax_using_name(Parser *parser, Span span, Path *path, uint32_t role)
{
    NameRole found = role_of_path(parser, path);
    const Path *last = path;
    while (last->next)
        last = last->next;
    role_declare(parser, last->name, found.role ? found : (NameRole){role});
    return syntax_using(parser, span, DECL_USING, path);
}

Decl *syntax_using_namespace(Parser *parser, Span span, Path *path)
{
    role_use_namespace(parser, path);
    return syntax_using(parser, span, DECL_USING_NAMESPACE, path);
}

Decl *syntax_namespace_alias(Parser *parser, Span span, Path *name, Path *path)
{
    if (name->next)
        report_error(parser->context, name->at, "::", "an alias must be declared by its own name");
    role_declare(parser, name->name, (NameRole){.inner = role_of_path(parser, path).inner});
    Decl *alias = syntax_using(parser, span, name->next ? DECL_ERROR : DECL_USING_NAMESPACE, path);
    alias->declarators = syntax_declarator(parser, name->at, name->name, arrays_of(NULL));
    return alias;
}

Decl *syntax_static_assert(Parser *parser, Span span, Exprs operands)
{
    Decl *declaration = syntax_declaration(parser, span, DECL_STATIC_ASSERT, NULL, NULL);
    declaration->condition = exprs_items(operands);
    return declaration;
}

Decl *syntax_hlsl_block(Parser *parser, Span span, Prefix *prefix, Location at, Name *keyword, Name *name)
{
    Decl *block = syntax_declaration(parser, span, DECL_BLOCK, NULL, NULL);
    block->at = span.last;
    syntax_add_qualifier(prefix, syntax_qualifier(parser, at, keyword, NULL));
    block->qualifiers = qualifiers_items(prefix->qualifiers);
    block->attributes = attributes_items(prefix->attributes);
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
    declaration->members = decls_items(members);
    return declaration;
}

Scope syntax_open_lasting(Parser *parser)
{
    Scope scope = parser_open_scope(parser, parser->scope_kind);
    parser->arena = &parser->context->arena;
    return scope;
}

Scope syntax_open_template(Parser *parser)
{
    Scope scope = role_open_template(parser);
    parser->arena = &parser->context->arena;
    return scope;
}

TemplateParameter *syntax_template_parameter(Parser *parser, Location at, TypeSyntax *type, Name *name,
                                             TemplateArgument *default_argument)
{
    role_declare_parameter(parser, name, type ? ROLE_VALUE : ROLE_TYPE);
    return arena_clone(parser->arena, (&(TemplateParameter){NULL, name, at, type, false, default_argument}));
}

void syntax_close(Parser *parser, Span *span, Scope scope)
{
    parser_nest(parser, span);
    parser_close_scope(parser, scope);
}

TemplateParameter *syntax_template_template(Parser *parser, Location at, Name *name, TemplateArgument *default_argument)
{
    role_declare_parameter(parser, name, ROLE_TYPE | ROLE_TEMPLATE);
    return arena_clone(parser->arena, (&(TemplateParameter){NULL, name, at, NULL, true, default_argument}));
}

Decl *syntax_instantiation(Parser *parser, Span span, Decl *declaration)
{
    Decl *instantiation = syntax_declaration(parser, span, DECL_INSTANTIATION, NULL, NULL);
    instantiation->members = declaration;
    return instantiation;
}

Decl *syntax_template(Parser *parser, Span *span, Scope scope, TemplateParameters parameters, Decl *member)
{
    parser_nest(parser, span);
    Decl *declaration = syntax_declaration(parser, *span, member ? DECL_TEMPLATE : DECL_ERROR, NULL, NULL);
    declaration->template_parameters = template_parameters_items(parameters);
    declaration->members = member;
    parser_close_scope(parser, scope);
    if (!member)
        report_error(parser->context, span->last, ";", "a template must declare something");
    return declaration;
}
