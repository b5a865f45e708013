/* GLSL's grammar, for every version and extension. It accepts a little more than the language does, and leaves the
   rest to sema, which can say more than "syntax error". */

%define api.prefix {glsl_}
%define api.token.prefix {GLSL_}
%define api.pure full
%define api.value.type union
%define api.location.type {Span}
%token-table
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "frontend/parser.h"
}

%code {
#include "frontend/glsl/lexer.h"

#define LEXER glsl_lex
#include "frontend/automaton.h"
}

%token INCREMENT "'++'" DECREMENT "'--'" SHIFT_LEFT "'<<'" SHIFT_RIGHT "'>>'" LESS_EQUAL "'<='" GREATER_EQUAL "'>='"
%token EQUAL "'=='" NOT_EQUAL "'!='" LOGICAL_AND "'&&'" LOGICAL_OR "'||'" LOGICAL_XOR "'^^'" SCOPE "'::'"
%token IF "'if'" ELSE "'else'" SWITCH "'switch'" CASE "'case'" DEFAULT "'default'" WHILE "'while'" DO "'do'"
%token FOR "'for'" RETURN "'return'" STRUCT "'struct'"
%token <Operation> COMPOUND_ASSIGN "an assignment" JUMP "a jump"
%token <Expr *> LITERAL "a literal"
%token PRECISION "'precision'" SPIRV_TYPE "'spirv_type'" OPEN_ANGLE "type parameters" CLOSE_ANGLE "a closing '>'"
%token <Name *> NAME "a name" TYPE_NAME "a struct's name" TYPE "a type"
%token <Name *> QUALIFIER "a qualifier" PRECISION_QUALIFIER "a precision" LAYOUT "'layout'" SUBROUTINE "'subroutine'"
%token <Name *> NONUNIFORM "'nonuniformEXT'" SPIRV_QUALIFIER "a SPIR-V qualifier"
%token <Decl *> RESUMED_FUNCTION /* recovery's: the head of a function that was found within another */

%type <Name *> any_name layout_name
%type <Operation> prefix_operator
%type <Expr *> operand expression optional_expression initializer
%type <Exprs> arguments argument_list initializers
%type <Stmt *> statement simple_statement control_statement compound condition optional_condition for_head
%type <Stmts> statements
%type <Decl *> external declaration definition_head prototype function_head parameter member block_head
%type <Decls> parameters parameter_list members
%type <Variables> variables
%type <Declarator *> declarator variable
%type <Declarators> member_declarators names
%type <TypeSyntax *> full_type type constructed_type
%type <RecordSyntax *> struct_head
%type <QualifierSyntax *> qualifier
%type <QualifierList> qualifiers
%type <Attribute *> layout_item spirv_operand attribute
%type <Attributes> layout_items spirv_operands attributes attribute_list
%type <ArraySyntax *> array
%type <Arrays> arrays
%type <TemplateArgument *> type_argument
%type <TemplateArguments> type_arguments
%type <Scope> scope

%precedence WITHOUT_ELSE
%precedence ELSE
%right '=' COMPOUND_ASSIGN '?'
%left LOGICAL_OR
%left LOGICAL_XOR
%left LOGICAL_AND
%left '|'
%left '^'
%left '&'
%left EQUAL NOT_EQUAL
%left '<' '>' LESS_EQUAL GREATER_EQUAL
%left SHIFT_LEFT SHIFT_RIGHT
%left '+' '-'
%left '*' '/' '%'
%precedence PREFIX
%precedence '(' '[' '.' INCREMENT DECREMENT

%%

unit
    : %empty
    | unit external                         { parser_deliver(parser, $2); }
    ;

external
    : declaration
    | definition_head <Scope>{ $$ = parser_open_function(parser, $1); } compound
        { $$ = syntax_function_body(parser, @$, $2, $1, $3); }
    | ';'                                   { $$ = syntax_extra_semicolon(parser, @1.first); }
    ;

definition_head
    : prototype
    | RESUMED_FUNCTION
    ;

/* A declaration may give any name a new meaning. The commonest rules spell this out, which spares them a reduction. */
any_name
    : NAME
    | TYPE_NAME
    ;

/* Expressions */

/* Any expression but a comma's. With one rule, ordered by the precedences above, a name is reduced once and not once
   for each level. */
operand
    : NAME                                  { $$ = syntax_name(parser, @1.first, $1); }
    | LITERAL
    | '(' expression ')'                    { $$ = syntax_parenthesized(parser, &@$, $2); }
    | operand '[' expression ']'            { $$ = syntax_index(parser, &@$, @2.first, $1, $3); }
    | operand '.' NAME                      { $$ = syntax_member(parser, &@$, $1, syntax_step(parser, @3.first, $3)); }
    | operand '.' TYPE_NAME                 { $$ = syntax_member(parser, &@$, $1, syntax_step(parser, @3.first, $3)); }
    | operand '(' arguments ')'             { $$ = syntax_call(parser, &@$, @2.first, $1, $3); }
    | constructed_type '(' arguments ')'    { $$ = syntax_typed(parser, &@$, @2.first, EXPR_CONSTRUCT, $1, $3); }
    | operand INCREMENT                     { $$ = syntax_unary(parser, &@$, @2.first, OP_POST_INCREMENT, $1); }
    | operand DECREMENT                     { $$ = syntax_unary(parser, &@$, @2.first, OP_POST_DECREMENT, $1); }
    | prefix_operator operand %prec PREFIX  { $$ = syntax_unary(parser, &@$, @1.first, $1, $2); }
    | '(' type ')' operand %prec PREFIX     { $$ = syntax_glsl_cast(parser, &@$, @3.first, $2, $4); }
    | operand '*' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_MULTIPLY, $1, $3); }
    | operand '/' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_DIVIDE, $1, $3); }
    | operand '%' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_MOD, $1, $3); }
    | operand '+' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_ADD, $1, $3); }
    | operand '-' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_SUBTRACT, $1, $3); }
    | operand SHIFT_LEFT operand            { $$ = syntax_binary(parser, &@$, &@1, OP_SHIFT_LEFT, $1, $3); }
    | operand SHIFT_RIGHT operand           { $$ = syntax_binary(parser, &@$, &@1, OP_SHIFT_RIGHT, $1, $3); }
    | operand '<' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_LESS, $1, $3); }
    | operand '>' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_GREATER, $1, $3); }
    | operand LESS_EQUAL operand            { $$ = syntax_binary(parser, &@$, &@1, OP_LESS_EQUAL, $1, $3); }
    | operand GREATER_EQUAL operand         { $$ = syntax_binary(parser, &@$, &@1, OP_GREATER_EQUAL, $1, $3); }
    | operand EQUAL operand                 { $$ = syntax_binary(parser, &@$, &@1, OP_EQUAL, $1, $3); }
    | operand NOT_EQUAL operand             { $$ = syntax_binary(parser, &@$, &@1, OP_NOT_EQUAL, $1, $3); }
    | operand '&' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_AND, $1, $3); }
    | operand '^' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_XOR, $1, $3); }
    | operand '|' operand                   { $$ = syntax_binary(parser, &@$, &@1, OP_OR, $1, $3); }
    | operand LOGICAL_AND operand           { $$ = syntax_binary(parser, &@$, &@1, OP_LOGICAL_AND, $1, $3); }
    | operand LOGICAL_XOR operand           { $$ = syntax_binary(parser, &@$, &@1, OP_LOGICAL_XOR, $1, $3); }
    | operand LOGICAL_OR operand            { $$ = syntax_binary(parser, &@$, &@1, OP_LOGICAL_OR, $1, $3); }
    | operand '?' expression ':' operand %prec '=' { $$ = syntax_ternary(parser, &@$, @2.first, $1, $3, $5); }
    | operand '=' operand                   { $$ = syntax_assign(parser, &@$, @2.first, OP_ASSIGN, $1, $3); }
    | operand COMPOUND_ASSIGN operand       { $$ = syntax_assign(parser, &@$, @2.first, $2, $1, $3); }
    ;

constructed_type
    : type
    | NONUNIFORM                            { $$ = syntax_nonuniform_type(parser, @1.first, $1); }
    ;

arguments
    : %empty                                { $$ = exprs_of(NULL); }
    | TYPE                                  { $$ = syntax_void_arguments(parser, @1.first, $1); }
    | argument_list
    ;

argument_list
    : operand                               { $$ = exprs_of($1); }
    | argument_list ',' operand             { $$ = exprs_add($1, $3); }
    ;

prefix_operator
    : INCREMENT                             { $$ = OP_PRE_INCREMENT; }
    | DECREMENT                             { $$ = OP_PRE_DECREMENT; }
    | '+'                                   { $$ = OP_ADD; }
    | '-'                                   { $$ = OP_NEGATE; }
    | '!'                                   { $$ = OP_LOGICAL_NOT; }
    | '~'                                   { $$ = OP_BITWISE_NOT; }
    ;

expression
    : operand
    | expression ',' operand                { $$ = syntax_binary(parser, &@$, &@1, OP_COMMA, $1, $3); }
    ;

optional_expression
    : %empty                                { $$ = NULL; }
    | expression
    ;

initializer
    : operand
    | '{' '}' { $$ = syntax_typed(parser, &@$, @1.first, EXPR_BRACES, NULL, exprs_of(NULL)); }
    | '{' initializers '}'                  { $$ = syntax_typed(parser, &@$, @1.first, EXPR_BRACES, NULL, $2); }
    | '{' initializers ',' '}'              { $$ = syntax_typed(parser, &@$, @1.first, EXPR_BRACES, NULL, $2); }
    ;

initializers
    : initializer                           { $$ = exprs_of($1); }
    | initializers ',' initializer          { $$ = exprs_add($1, $3); }
    ;

/* Declarations */

declaration
    : prototype ';'                         { $$ = syntax_ended($1, @$); }
    | variables ';'                         { $$ = syntax_variables($1, @$); }
    | full_type ';'                         { $$ = syntax_declaration(parser, @$, DECL_VARIABLES, $1, NULL); }
    | PRECISION PRECISION_QUALIFIER type ';'
        { $$ = syntax_precision(parser, @$, syntax_qualifier(parser, @2.first, $2, NULL), $3); }
    | block_head ';'                        { $$ = syntax_block_instance(parser, @$, $1, NULL); }
    | block_head declarator ';'             { $$ = syntax_block_instance(parser, @$, $1, $2); }
    | qualifiers ';'                        { $$ = syntax_glsl_qualifiers(parser, @$, $1, NULL); }
    | qualifiers names ';'                  { $$ = syntax_glsl_qualifiers(parser, @$, $1, declarators_items($2)); }
    ;

names
    : NAME { $$ = declarators_of(syntax_declarator(parser, @1.first, $1, arrays_of(NULL))); }
    | names ',' NAME { $$ = declarators_add($1, syntax_declarator(parser, @3.first, $3, arrays_of(NULL))); }
    ;

block_head
    : qualifiers any_name '{' members '}'
        { $$ = syntax_glsl_block(parser, &@$, $1, syntax_record(parser, @2.first, $2), $4); }
    ;

variables
    : full_type variable                    { $$ = syntax_glsl_variables(parser, @$, $1, $2); }
    | full_type ',' variable                { $$ = syntax_glsl_variables(parser, @$, $1, $3); }
    | variables ',' variable                { $$ = syntax_add_variable(parser, $1, $3); }
    ;

variable
    : declarator
    | declarator '=' initializer            { $$ = syntax_initialized($1, @2.first, $3); }
    ;

declarator
    : NAME                                  { $$ = syntax_declarator(parser, @1.first, $1, arrays_of(NULL)); }
    | TYPE_NAME                             { $$ = syntax_declarator(parser, @1.first, $1, arrays_of(NULL)); }
    | any_name arrays                       { $$ = syntax_declarator(parser, @1.first, $1, $2); }
    ;

prototype
    : function_head
    | function_head attributes              { $$ = syntax_function_attributes($1, attributes_of(NULL), $2); }
    | attributes function_head              { $$ = syntax_function_attributes($2, $1, attributes_of(NULL)); }
    | attributes function_head attributes   { $$ = syntax_function_attributes($2, $1, $3); }
    ;

function_head
    : full_type any_name '(' parameters ')'
        { $$ = syntax_function(parser, @$, $1, syntax_step(parser, @2.first, $2), $4); }
    ;

parameters
    : %empty                                { $$ = decls_of(NULL); }
    | parameter_list
    ;

parameter_list
    : parameter                             { $$ = decls_of($1); }
    | parameter_list ',' parameter          { $$ = decls_add($1, $3); }
    ;

parameter
    : full_type declarator                  { $$ = syntax_declaration(parser, @$, DECL_VARIABLES, $1, $2); }
    | full_type declarator '=' initializer
        { $$ = syntax_refused_default(parser, @3.first, syntax_declaration(parser, @$, DECL_VARIABLES, $1, $2)); }
    | full_type                             { $$ = syntax_unnamed_parameter(parser, @$, $1); }
    ;

members
    : member                                { $$ = decls_of($1); }
    | members member                        { $$ = decls_add($1, $2); }
    ;

member
    : full_type member_declarators ';'
        { $$ = syntax_declaration(parser, @$, DECL_VARIABLES, $1, declarators_items($2)); }
    | qualifiers '{' members '}' declarator ';' { $$ = syntax_member_block(parser, &@$, $1, $3, $5); }
    ;

member_declarators
    : declarator                            { $$ = declarators_of($1); }
    | member_declarators ',' declarator     { $$ = declarators_add($1, $3); }
    ;

/* Types */

full_type
    : type
    | qualifiers type                       { $$ = syntax_type_qualifiers($2, qualifiers_items($1)); }
    ;

type
    : TYPE                                  { $$ = syntax_keyword_type(parser, syntax_step(parser, @1.first, $1)); }
    | TYPE OPEN_ANGLE type_arguments CLOSE_ANGLE
        { $$ = syntax_keyword_type(parser, syntax_step_arguments(parser, &@$, $1, $3)); }
    | TYPE_NAME { $$ = syntax_type(parser, @1.first, TYPE_SYNTAX_NAMED, syntax_step(parser, @1.first, $1)); }
    | struct_head '{' members '}'           { $$ = syntax_glsl_struct_type(parser, &@$, $1, $3); }
    | SPIRV_TYPE '(' spirv_operands ')'     { $$ = syntax_spirv_type(parser, &@$, $3); }
    | type array                            { $$ = syntax_add_dimension(parser, &@$, $1, $2); }
    ;

struct_head
    : STRUCT                                { $$ = syntax_record(parser, @1.first, NULL); }
    | STRUCT any_name                       { $$ = syntax_record(parser, @2.first, $2); }
    ;

type_arguments
    : type_argument                         { $$ = template_arguments_of($1); }
    | type_arguments ',' type_argument      { $$ = template_arguments_add($1, $3); }
    ;

type_argument
    : type                                  { $$ = syntax_template_argument(parser, $1, NULL); }
    | operand                               { $$ = syntax_template_argument(parser, NULL, $1); }
    ;

arrays
    : array                                 { $$ = arrays_of($1); }
    | arrays array                          { $$ = syntax_add_array(parser, &@$, $1, $2); }
    ;

array
    : '[' ']'                               { $$ = syntax_array(parser, @1.first, NULL); }
    | '[' operand ']'                       { $$ = syntax_array(parser, @1.first, $2); }
    ;

/* Qualifiers and attributes */

qualifiers
    : qualifier                             { $$ = qualifiers_of($1); }
    | qualifiers qualifier                  { $$ = qualifiers_add($1, $2); }
    ;

qualifier
    : QUALIFIER                              { $$ = syntax_qualifier(parser, @1.first, $1, NULL); }
    | PRECISION_QUALIFIER                    { $$ = syntax_qualifier(parser, @1.first, $1, NULL); }
    | NONUNIFORM                             { $$ = syntax_qualifier(parser, @1.first, $1, NULL); }
    | SUBROUTINE                             { $$ = syntax_qualifier(parser, @1.first, $1, NULL); }
    | SUBROUTINE '(' layout_items ')'        { $$ = syntax_qualifier(parser, @1.first, $1, attributes_items($3)); }
    | LAYOUT '(' layout_items ')'            { $$ = syntax_qualifier(parser, @1.first, $1, attributes_items($3)); }
    | SPIRV_QUALIFIER '(' spirv_operands ')' { $$ = syntax_qualifier(parser, @1.first, $1, attributes_items($3)); }
    ;

layout_items
    : layout_item                           { $$ = attributes_of($1); }
    | layout_items ',' layout_item          { $$ = attributes_add($1, $3); }
    ;

layout_item
    : layout_name                           { $$ = syntax_attribute(parser, @1.first, $1, NULL); }
    | layout_name '=' operand               { $$ = syntax_attribute(parser, @1.first, $1, $3); }
    ;

layout_name
    : NAME
    | TYPE_NAME
    | QUALIFIER
    ;

spirv_operands
    : spirv_operand                         { $$ = attributes_of($1); }
    | spirv_operands ',' spirv_operand      { $$ = attributes_add($1, $3); }
    ;

spirv_operand
    : operand                               { $$ = syntax_spirv_operand(parser, $1); }
    | type                                  { $$ = syntax_type_operand(parser, $1); }
    | operand '=' '[' argument_list ']'     { $$ = syntax_spirv_list(parser, &@$, $1, @3.first, $4); }
    ;

attributes
    : '[' '[' attribute_list ']' ']'        { $$ = $3; }
    ;

attribute_list
    : attribute                             { $$ = attributes_of($1); }
    | attribute_list ',' attribute          { $$ = attributes_add($1, $3); }
    ;

attribute
    : any_name                              { $$ = syntax_attribute(parser, @1.first, $1, NULL); }
    | any_name '(' argument_list ')'        { $$ = syntax_attribute(parser, @1.first, $1, exprs_items($3)); }
    ;

/* Statements */

scope
    : %empty                                { $$ = parser_open_scope(parser, SCOPE_LOCAL); }
    ;

compound
    : '{' scope statements '}'              { $$ = syntax_compound(parser, &@$, $2, $3); }
    ;

statements
    : %empty                                { $$ = stmts_of(NULL); }
    | statements statement                  { $$ = stmts_add($1, $2); }
    ;

statement
    : simple_statement
    | compound
    | control_statement
    | attributes control_statement          { $$ = syntax_attributed($2, attributes_items($1)); }
    | CASE expression ':'                   { $$ = syntax_statement(parser, &@$, STMT_CASE, $2); }
    | DEFAULT ':'                           { $$ = syntax_statement(parser, &@$, STMT_DEFAULT, NULL); }
    | JUMP ';'                              { $$ = syntax_jump(parser, &@$, $1, NULL); }
    | RETURN optional_expression ';'        { $$ = syntax_jump(parser, &@$, OP_RETURN, $2); }
    ;

simple_statement
    : ';'                                   { $$ = syntax_statement(parser, &@$, STMT_EMPTY, NULL); }
    | expression ';'                        { $$ = syntax_statement(parser, &@$, STMT_EXPRESSION, $1); }
    | declaration                           { $$ = syntax_declaration_statement(parser, &@$, $1); }
    ;

control_statement
    : IF scope '(' expression ')' statement %prec WITHOUT_ELSE
        { $$ = syntax_controlled(parser, &@$, STMT_IF, $2, syntax_condition(parser, $4, NULL), $6); }
    | IF scope '(' expression ')' statement ELSE statement
        { $$ = syntax_if_else(parser, &@$, &@4, $2, syntax_condition(parser, $4, NULL), $6, $8); }
    | SWITCH scope '(' expression ')' compound
        { $$ = syntax_controlled(parser, &@$, STMT_SWITCH, $2, syntax_condition(parser, $4, NULL), $6); }
    | WHILE scope '(' condition ')' statement { $$ = syntax_controlled(parser, &@$, STMT_WHILE, $2, $4, $6); }
    | DO scope statement WHILE '(' expression ')' ';'
        { $$ = syntax_controlled(parser, &@$, STMT_DO, $2, syntax_condition(parser, $6, NULL), $3); }
    | FOR scope '(' for_head ')' statement    { $$ = syntax_controlled(parser, &@$, STMT_FOR, $2, $4, $6); }
    ;

for_head
    : simple_statement optional_condition ';' optional_expression { $$ = syntax_for_head($1, $2, $4); }
    ;

optional_condition
    : %empty                                { $$ = syntax_condition(parser, NULL, NULL); }
    | condition
    ;

condition
    : expression                            { $$ = syntax_condition(parser, $1, NULL); }
    | full_type declarator '=' initializer
        { $$ = syntax_glsl_declared_condition(parser, @$, $1, syntax_initialized($2, @3.first, $4)); }
    ;

%%

static Phrase phrase_of(yysymbol_kind_t symbol)
{
    if (symbol == YYSYMBOL_unit || symbol == YYSYMBOL_members || symbol == YYSYMBOL_statements)
        return PHRASE_LIST;
    if (symbol == YYSYMBOL_statement || symbol == YYSYMBOL_ELSE)
        return PHRASE_BRANCH;
    if (symbol == YYTRANSLATE('{'))
        return PHRASE_OPEN_BRACE;
    return symbol == YYSYMBOL_prototype ? PHRASE_FUNCTION_HEAD : PHRASE_OTHER;
}

#define TERMINAL(name) GLSL_##name
#define FORESEE glsl_foresee
#include "frontend/automaton.inc"
