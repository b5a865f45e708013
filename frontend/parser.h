/* What the two parsers share: their state, the roles of names, and the builders that their actions call. */
#ifndef SHC_FRONTEND_PARSER_H
#define SHC_FRONTEND_PARSER_H

#include "frontend/preprocess/literal.h"
#include "frontend/word.h"

/* Bison's location of a phrase. `depth` is how far its syntax nests. */
typedef struct Span {
    Location first;
    Location last;
    uint32_t depth;
} Span;

/* Bison copies a span as soon as it is made, with both ends in one load. That load stalls unless one store wrote them.
   The two units put each end in its half of the word, in either byte order. */
static inline void span_set(Span *span, Location first, Location last, uint32_t depth)
{
    static const union {
        Location ends[2];
        uint64_t word;
    } first_unit = {{1, 0}}, last_unit = {{0, 1}};
    uint64_t ends = first * first_unit.word + last * last_unit.word;
    memcpy(span, &ends, sizeof ends);
    span->depth = depth;
}

/* Name.role: what the innermost declaration makes of a name. HLSL keeps only local values there (see hlsl/roles.h), and
   adds for good what the name has been anywhere, which saves most lookups. */
enum {
    ROLE_VALUE = 1,
    ROLE_TYPE = 2,
    ROLE_TEMPLATE = 4,
    ROLE_REFERENCE = 8, /* GLSL: a type that is also a block's name */
    ROLE_MASK = 15,
    EVER_DECLARED = 16, /* in a RoleScope */
    EVER_MORE = 32,     /* as more than a plain value */
    EVER_TEMPLATE = 64,
    EVER_MEMBER_TEMPLATE = 128,
};

typedef struct RoleScope RoleScope;

typedef enum ScopeKind { SCOPE_NAMESPACE, SCOPE_RECORD, SCOPE_LOCAL } ScopeKind;

/* What to go back to when a scope closes. */
typedef struct OuterScope {
    uint32_t hidden_count;
    ScopeKind kind;
    Arena *arena;
    RoleScope *roles;
} OuterScope;

/* An open scope, by how many lie around it. */
typedef size_t Scope;

typedef struct HiddenRole {
    Name *name;
    uint16_t role;
} HiddenRole;

typedef struct Parser {
    Context *context;
    Preprocessor *preprocessor;
    DeclSink sink;
    Arena *arena; /* for syntax */
    Word (*look_up)(Arena *arena, const char *text);
    VECTOR(Word) words; /* by Name.word; the first two are no keyword's */
    VECTOR(HiddenRole) hidden;
    VECTOR(OuterScope) outer_scopes;
    ScopeKind scope_kind;
    uint32_t macro_tokens; /* how many that it has read came from macros */
    RoleScope *roles;      /* HLSL: the innermost */
    struct RoleSearch *role_search;
    Token token; /* the latest that the grammar was given */
    Token previous;
    uint64_t angles;           /* GLSL: a bit for each open bracket from a type's < on, set where it is such a one */
    struct Recovery *recovery; /* NULL until there is a syntax error */
    struct HlslLexer *hlsl;
} Parser;

/* parser.c */

Parser parser_start(Preprocessor *preprocessor, DeclSink sink, Word (*look_up)(Arena *arena, const char *text));
/* Tells the sink that the unit has ended. If the parser gave up, it first reads on for the errors of the preprocessor.
 */
void parser_finish(Parser *parser);
void parser_look_up(Parser *parser, Name *name);

/* The pointer lasts until another name is looked up. */
static inline const Word *parser_word(Parser *parser, Name *name)
{
    if (UNLIKELY(!name->word))
        parser_look_up(parser, name);
    return &parser->words.items[name->word];
}

/* The kind of a token that belongs to neither language, once it has been reported. No grammar takes it. */
enum { TOKEN_REPORTED = '#' };
void parser_read(Parser *parser, Token *token);
/* The same, past any that recovery has read ahead. */
void parser_read_fresh(Parser *parser, Token *token);
Operation parser_compound_assignment(const Token *token);
/* Gives the sink a top-level declaration, if it is not NULL. */
void parser_deliver(Parser *parser, const Decl *declaration);
_Noreturn void parser_report_nesting(Parser *parser, Location at);

/* Counts the phrase as one level of nesting. */
static inline void parser_nest(Parser *parser, Span *span)
{
    if (UNLIKELY(++span->depth > LIMIT_NESTING))
        parser_report_nesting(parser, span->first);
}

Scope parser_open_scope(Parser *parser, ScopeKind kind);
/* Opens the scope of a function's body, with its parameters in it. */
Scope parser_open_function(Parser *parser, const Decl *function);
void parser_close_scope(Parser *parser, Scope scope);
/* The name may be NULL. */
void parser_declare(Parser *parser, Name *name, uint32_t role);

/* Sema reads syntax through const pointers; its builder may still complete it. */
#define UNFINISHED(Syntax, pointer) ((Syntax *)(pointer)) /* NOLINT(bugprone-macro-parentheses) */

/* Every value on bison's stack is one word, so that it stays in a register while a rule is reduced. So a list that is
   being gathered is a ring, known by its last item. NAME_add takes NULL as no item. NAME_items opens the ring and gives
   the first item, after which the list is spent. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SYNTAX_LIST(List, name, Item)                                                                                  \
    typedef struct List {                                                                                              \
        Item *last;                                                                                                    \
    } List;                                                                                                            \
    static inline List name##_of(Item *item)                                                                           \
    {                                                                                                                  \
        if (item)                                                                                                      \
            item->next = item;                                                                                         \
        return (List){item};                                                                                           \
    }                                                                                                                  \
    static inline List name##_join(List list, List more)                                                               \
    {                                                                                                                  \
        if (!list.last || !more.last)                                                                                  \
            return list.last ? list : more;                                                                            \
        Item *first = list.last->next;                                                                                 \
        list.last->next = more.last->next;                                                                             \
        more.last->next = first;                                                                                       \
        return more;                                                                                                   \
    }                                                                                                                  \
    static inline List name##_add(List list, Item *item)                                                               \
    {                                                                                                                  \
        return name##_join(list, name##_of(item));                                                                     \
    }                                                                                                                  \
    static inline Item *name##_items(List list)                                                                        \
    {                                                                                                                  \
        if (!list.last)                                                                                                \
            return NULL;                                                                                               \
        Item *first = list.last->next;                                                                                 \
        assert(first);                                                                                                 \
        list.last->next = NULL;                                                                                        \
        return first;                                                                                                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

SYNTAX_LIST(Exprs, exprs, Expr)
SYNTAX_LIST(Stmts, stmts, Stmt)
SYNTAX_LIST(Decls, decls, Decl)
SYNTAX_LIST(Declarators, declarators, Declarator)
SYNTAX_LIST(Attributes, attributes, Attribute)
SYNTAX_LIST(QualifierList, qualifiers, QualifierSyntax)
SYNTAX_LIST(Arrays, arrays, ArraySyntax)
SYNTAX_LIST(Annotations, annotations, Annotation)
SYNTAX_LIST(Steps, steps, Path)
SYNTAX_LIST(Types, types, TypeSyntax)
SYNTAX_LIST(TemplateArguments, template_arguments, TemplateArgument)
SYNTAX_LIST(TemplateParameters, template_parameters, TemplateParameter)

/* A declaration whose declarators are being gathered. Until syntax_variables, it holds them as Declarators.last. */
typedef struct Variables {
    Decl *declaration;
} Variables;

/* syntax.c. A builder that takes the phrase's span counts its nesting there. */

Expr *syntax_literal(Parser *parser, Location at, Literal literal);
Expr *syntax_name(Parser *parser, Location at, Name *name);
Expr *syntax_leaf(Parser *parser, Span *span, ExprKind kind);
Expr *syntax_parenthesized(Parser *parser, Span *span, Expr *inner);
Expr *syntax_unary(Parser *parser, Span *span, Location at, Operation operation, Expr *operand);
/* `operands` points at the spans of the left operand, the operator and the right operand. */
Expr *syntax_binary(Parser *parser, Span *span, const Span *operands, Operation operation, Expr *left, Expr *right);
Expr *syntax_assign(Parser *parser, Span *span, Location at, Operation operation, Expr *left, Expr *right);
Expr *syntax_ternary(Parser *parser, Span *span, Location at, Expr *condition, Expr *then, Expr *otherwise);
Expr *syntax_index(Parser *parser, Span *span, Location at, Expr *object, Expr *index);
Expr *syntax_member(Parser *parser, Span *span, Expr *object, Path *member);
Expr *syntax_call(Parser *parser, Span *span, Location at, Expr *callee, Exprs arguments);
/* EXPR_CONSTRUCT, EXPR_CAST, EXPR_SIZEOF or EXPR_BRACES. */
Expr *syntax_typed(Parser *parser, Span *span, Location at, ExprKind kind, TypeSyntax *type, Exprs arguments);

Stmt *syntax_statement(Parser *parser, Span *span, StmtKind kind, Expr *expression);
Stmt *syntax_declaration_statement(Parser *parser, Span *span, Decl *declaration);
Stmt *syntax_jump(Parser *parser, Span *span, Operation operation, Expr *value);
Stmt *syntax_compound(Parser *parser, Span *span, Scope scope, Stmts body);
/* A condition is parsed as the start of the statement that it controls. */
Stmt *syntax_condition(Parser *parser, Expr *expression, Decl *declaration);
Stmt *syntax_controlled(Parser *parser, Span *span, StmtKind kind, Scope scope, Stmt *condition, Stmt *body);
/* `parts` points at the spans of the condition, its parenthesis, the first branch, `else` and the second. */
Stmt *syntax_if_else(Parser *parser, Span *span, const Span *parts, Scope scope, Stmt *condition, Stmt *then,
                     Stmt *otherwise);
Stmt *syntax_for_head(Stmt *start, Stmt *condition, Expr *step);
Stmt *syntax_attributed(Stmt *statement, Attribute *attributes);

Path *syntax_step(Parser *parser, Location at, Name *name);
Path *syntax_step_arguments(Parser *parser, Span *span, Name *name, TemplateArguments arguments);
TemplateArgument *syntax_template_argument(Parser *parser, TypeSyntax *type, Expr *value);
Attribute *syntax_attribute(Parser *parser, Location at, Name *name, Expr *arguments);
QualifierSyntax *syntax_qualifier(Parser *parser, Location at, Name *name, Attribute *arguments);
ArraySyntax *syntax_array(Parser *parser, Location at, Expr *size);
Arrays syntax_add_array(Parser *parser, Span *span, Arrays arrays, ArraySyntax *array);
TypeSyntax *syntax_type(Parser *parser, Location at, TypeSyntaxKind kind, Path *path);
TypeSyntax *syntax_type_arrays(TypeSyntax *type, Arrays arrays);
TypeSyntax *syntax_type_qualifiers(TypeSyntax *type, QualifierSyntax *qualifiers);
RecordSyntax *syntax_record(Parser *parser, Location at, Name *name);
RecordSyntax *syntax_record_body(Parser *parser, Span *span, RecordSyntax *record, Decls members);
TypeSyntax *syntax_record_type(Parser *parser, Location at, TypeSyntaxKind kind, RecordSyntax *record);

Declarator *syntax_declarator(Parser *parser, Location at, Name *name, Arrays arrays);
Declarator *syntax_initialized(Declarator *declarator, Location equals, Expr *initializer);
Decl *syntax_declaration(Parser *parser, Span span, DeclKind kind, TypeSyntax *type, Declarator *declarators);
Variables syntax_add_declarator(Variables variables, Declarator *declarator);
/* The same, and declares the name as a value. */
Variables syntax_add_variable(Parser *parser, Variables variables, Declarator *declarator);
Decl *syntax_variables(Variables variables, Span span);
Decl *syntax_unnamed_parameter(Parser *parser, Span span, TypeSyntax *type);
Decl *syntax_function(Parser *parser, Span span, TypeSyntax *type, Path *name, Decls parameters);
Decl *syntax_function_body(Parser *parser, Span span, Scope scope, Decl *function, Stmt *body);
Decl *syntax_ended(Decl *declaration, Span span);

/* For the grammars' prologues. Bison's stack grows in the arena, and holds an `else if` chain of any real length. */
#define YYMALLOC(size) arena_allocate(&parser->context->arena, size)
#define YYFREE(memory) ((void)(memory))
#define YYMAXDEPTH (1 << 20)
#define YYLLOC_DEFAULT(result, spans, count) span_join(&(result), spans, count)

/* Of spans[1] to spans[count]; an empty phrase lies at the end of spans[0]. */
static inline void span_join(Span *span, const Span *spans, int count)
{
    if (count == 0) {
        span_set(span, spans[0].last, spans[0].last, 0);
        return;
    }
    uint32_t depth = spans[1].depth;
    for (int index = 2; index <= count; index++)
        depth = MAX(depth, spans[index].depth);
    span_set(span, spans[1].first, spans[count].last, depth);
}

#endif
