/* HLSL's grammar, up to HLSL 2021. What C++ leaves to name lookup, the lexer has settled (see paths.c): it tells a type's
   name from a value's, marks the angle brackets of templates, and ends each a::b or a<b> with a token that says which
   of the two it is. */

%define api.prefix {hlsl_}
%define api.token.prefix {HLSL_}
%define api.pure full
%define api.value.type union
%define api.location.type {Span}
%token-table
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "frontend/hlsl/syntax.h"
}

%code {
#include "frontend/hlsl/lexer.h"

#define LEXER hlsl_lex
#include "frontend/automaton.h"
}

%token INCREMENT "'++'" DECREMENT "'--'" SHIFT_LEFT "'<<'" SHIFT_RIGHT "'>>'" LESS_EQUAL "'<='" GREATER_EQUAL "'>='"
%token EQUAL "'=='" NOT_EQUAL "'!='" LOGICAL_AND "'&&'" LOGICAL_OR "'||'" LOGICAL_XOR "'^^'" SCOPE "'::'"
%token IF "'if'" ELSE "'else'" SWITCH "'switch'" CASE "'case'" DEFAULT "'default'" WHILE "'while'" DO "'do'"
%token FOR "'for'" RETURN "'return'" STRUCT "'struct'"
%token <Operation> COMPOUND_ASSIGN "an assignment" JUMP "a jump"
%token <Expr *> LITERAL "a literal"
%token TYPEDEF "'typedef'" NAMESPACE "'namespace'" USING "'using'" ENUM "'enum'" TEMPLATE "'template'"
%token TYPENAME "'typename'" THIS "'this'" SIZEOF "'sizeof'" STATIC_ASSERT "'static_assert'" REGISTER "'register'"
%token PACKOFFSET "'packoffset'" SAMPLER_STATE "'sampler_state'" LAYOUT "'layout'"
%token INTERFACE "'interface'" BARE_SIZEOF "a 'sizeof' with no parenthesis" WIDTH "a bit width"
%token OPEN_ANGLE "template arguments" CLOSE_ANGLE "a closing '>'" IS_TYPE "a type's path" IS_VALUE "a value's path"
%token <Name *> NAME "a name" TYPE_NAME "a type" STEP "a qualified name" QUALIFIER "a qualifier" BLOCK "'cbuffer'"
%token <Name *> DECLTYPE "'__decltype'"
%token <Decl *> RESUMED_FUNCTION /* recovery's: the head of a function that was found within another */

%type <Name *> any_name optional_name layout_name
%type <Operation> prefix_operator
%type <Expr *> operand expression optional_expression initializer braces
%type <Exprs> arguments initializers
%type <Stmt *> statement bare_statement simple_statement expression_statement
%type <Stmt *> compound condition optional_condition for_head
%type <Stmts> statements
%type <Decl *> member declaration head definition_head function_head parameter block_head
%type <Decls> members parameters parameter_list
%type <Variables> variables
%type <Declarator *> variable declarator annotated enumerator parameter_name
%type <Declarators> typedef_names enumerators enumerator_list
%type <TypeSyntax *> type named_type type_id
%type <Types> bases
%type <RecordSyntax *> struct_name struct_head enum_name enum_head
%type <Prefix *> prefix
%type <QualifierSyntax *> qualifier
%type <QualifierList> qualifiers
%type <Attribute *> attribute layout_item register_item
%type <Attributes> alias_attributes attribute_group attribute_list layout_items register_items
%type <Annotation *> annotation
%type <Annotations> annotations
%type <ArraySyntax *> array
%type <Arrays> arrays
%type <Path *> step any_path value_path
%type <Steps> steps
%type <TemplateArgument *> template_argument default_argument
%type <TemplateArguments> template_arguments template_argument_list
%type <TemplateParameter *> template_parameter
%type <TemplateParameters> template_parameters template_parameter_list
%type <Scope> scope template_scope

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
    | unit member                           { parser_deliver(parser, $2); }
    ;

/* Names */

/* The commonest rules spell this out, as they do `initializer`, which spares them a reduction. */
any_name
    : NAME
    | TYPE_NAME
    ;

optional_name
    : %empty                                { $$ = NULL; }
    | any_name
    ;

step
    : STEP                                           { $$ = syntax_step(parser, @1.first, $1); }
    | STEP OPEN_ANGLE template_arguments CLOSE_ANGLE { $$ = syntax_step_arguments(parser, &@$, $1, $3); }
    | DECLTYPE '(' expression ')'                    { $$ = syntax_decltype(parser, &@$, $1, $3); }
    ;

steps
    : step                                  { $$ = steps_of($1); }
    | SCOPE step                            { $$ = steps_add(steps_of(syntax_step(parser, @1.first, NULL)), $2); }
    | steps SCOPE step                      { $$ = steps_add($1, $3); }
    ;

value_path
    : steps IS_VALUE                        { $$ = steps_items($1); }
    ;

any_path
    : NAME                                  { $$ = syntax_step(parser, @1.first, $1); }
    | TYPE_NAME                             { $$ = syntax_step(parser, @1.first, $1); }
    | steps IS_TYPE                         { $$ = steps_items($1); }
    | value_path
    ;

template_arguments
    : %empty                                { $$ = template_arguments_of(NULL); }
    | template_argument_list
    ;

template_argument_list
    : template_argument                            { $$ = template_arguments_of($1); }
    | template_argument_list ',' template_argument { $$ = template_arguments_add($1, $3); }
    ;

template_argument
    : type_id                               { $$ = syntax_template_argument(parser, $1, NULL); }
    | operand                               { $$ = syntax_template_argument(parser, NULL, $1); }
    ;

/* Expressions */

/* Any expression but a comma's. With one rule, ordered by the precedences above, a name is reduced once and not once
   for each level. */
operand
    : NAME                                  { $$ = syntax_name(parser, @1.first, $1); }
    | value_path                            { $$ = syntax_path_expression(parser, &@$, $1); }
    | THIS                                  { $$ = syntax_leaf(parser, &@$, EXPR_THIS); }
    | LITERAL
    | '(' expression ')'                    { $$ = syntax_parenthesized(parser, &@$, $2); }
    | SIZEOF '(' type_id ')' { $$ = syntax_typed(parser, &@$, @1.first, EXPR_SIZEOF, $3, exprs_of(NULL)); }
    | SIZEOF '(' expression ')' { $$ = syntax_typed(parser, &@$, @1.first, EXPR_SIZEOF, NULL, exprs_of($3)); }
    | BARE_SIZEOF operand %prec PREFIX { $$ = syntax_typed(parser, &@$, @1.first, EXPR_SIZEOF, NULL, exprs_of($2)); }
    | operand '[' expression ']'            { $$ = syntax_index(parser, &@$, @2.first, $1, $3); }
    | operand '.' any_path                  { $$ = syntax_member(parser, &@$, $1, $3); }
    | operand '(' arguments ')'             { $$ = syntax_call(parser, &@$, @2.first, $1, $3); }
    | named_type '(' arguments ')'          { $$ = syntax_typed(parser, &@$, @2.first, EXPR_CONSTRUCT, $1, $3); }
    | operand INCREMENT                     { $$ = syntax_unary(parser, &@$, @2.first, OP_POST_INCREMENT, $1); }
    | operand DECREMENT                     { $$ = syntax_unary(parser, &@$, @2.first, OP_POST_DECREMENT, $1); }
    | prefix_operator operand %prec PREFIX  { $$ = syntax_unary(parser, &@$, @1.first, $1, $2); }
    | '(' type_id ')' operand %prec PREFIX  { $$ = syntax_typed(parser, &@$, @1.first, EXPR_CAST, $2, exprs_of($4)); }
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
    | operand '?' expression ':' operand %prec '=' { $$ = syntax_ternary(parser, &@$, @4.first, $1, $3, $5); }
    | operand '=' operand                   { $$ = syntax_assign(parser, &@$, @2.first, OP_ASSIGN, $1, $3); }
    | operand COMPOUND_ASSIGN operand       { $$ = syntax_assign(parser, &@$, @2.first, $2, $1, $3); }
    | operand '=' braces                    { $$ = syntax_assign(parser, &@$, @2.first, OP_ASSIGN, $1, $3); }
    ;

arguments
    : %empty                                { $$ = exprs_of(NULL); }
    | initializers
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
    | braces
    ;

braces
    : '{' arguments '}'                     { $$ = syntax_typed(parser, &@$, @1.first, EXPR_BRACES, NULL, $2); }
    | '{' initializers ',' '}'              { $$ = syntax_typed(parser, &@$, @1.first, EXPR_BRACES, NULL, $2); }
    | SAMPLER_STATE state_block             { $$ = syntax_leaf(parser, &@$, EXPR_STATE); }
    ;

initializers
    : operand                               { $$ = exprs_of($1); }
    | braces                                { $$ = exprs_of($1); }
    | initializers ',' operand              { $$ = exprs_add($1, $3); }
    | initializers ',' braces               { $$ = exprs_add($1, $3); }
    ;

/* The settings of an effect's sampler, which mean nothing to a shader. */
state_block
    : '{' states '}'
    ;

states
    : %empty
    | states any_name arrays '=' operand ';'
    | states any_name arrays '=' '<' any_name '>' ';'
    ;

/* Declarations */

member
    : declaration
    | definition_head <Scope>{ $$ = syntax_open_function(parser, $1); } compound
        { $$ = syntax_function_body(parser, @$, $2, $1, $3); }
    | block_head '{' members '}'                                   { $$ = syntax_block_body(parser, &@$, $1, $3); }
    | NAMESPACE any_path '{' <Scope>{ $$ = role_open_namespace(parser, $2); } members '}'
        { $$ = syntax_namespace(parser, &@$, $4, $2, $5); }
    | NAMESPACE '{' <Scope>{ $$ = role_open_namespace(parser, NULL); } members '}'
        { $$ = syntax_namespace(parser, &@$, $3, NULL, $4); }
    | NAMESPACE any_path '=' any_path ';'                          { $$ = syntax_namespace_alias(parser, @$, $2, $4); }
    | TEMPLATE template_scope OPEN_ANGLE template_parameters CLOSE_ANGLE member
        { $$ = syntax_template(parser, &@$, $2, $4, $6); }
    | TEMPLATE declaration                                         { $$ = syntax_instantiation(parser, @$, $2); }
    | ';'                                                          { $$ = NULL; }
    ;

members
    : %empty                                { $$ = decls_of(NULL); }
    | members member                        { $$ = decls_add($1, $2); }
    ;

definition_head
    : function_head
    | RESUMED_FUNCTION
    ;

/* Those that a function's body may hold too. */
declaration
    : variables ';'                          { $$ = syntax_variables($1, @$); }
    | function_head ';'                      { $$ = syntax_ended($1, @$); }
    | head ';'                               { $$ = syntax_ended($1, @$); }
    | enum_name ':' bases ';'                { $$ = syntax_opaque_enum(parser, @$, syntax_bases($1, $3)); }
    | TYPEDEF head typedef_names ';'         { $$ = syntax_typedef(parser, @$, $2, declarators_items($3)); }
    | USING any_name '=' type_id ';'         { $$ = syntax_alias(parser, @$, @2.first, $2, $4); }
    | USING any_name alias_attributes '=' type_id ';'
                                             { $$ = syntax_with_attributes(syntax_alias(parser, @$, @2.first, $2, $5), $3); }
    | USING steps IS_TYPE ';'                { $$ = syntax_using_name(parser, @$, steps_items($2), ROLE_TYPE); }
    | USING steps IS_VALUE ';'               { $$ = syntax_using_name(parser, @$, steps_items($2), ROLE_VALUE); }
    | USING NAMESPACE any_path ';'           { $$ = syntax_using_namespace(parser, @$, $3); }
    | STATIC_ASSERT '(' initializers ')' ';' { $$ = syntax_static_assert(parser, @$, $3); }
    ;

/* All that comes before the first declarator. */
head
    : type                                  { $$ = syntax_head(parser, @$, NULL, $1); }
    | prefix type                           { $$ = syntax_head(parser, @$, $1, $2); }
    | head QUALIFIER { $$ = syntax_late_qualifier($1, syntax_qualifier(parser, @2.first, $2, NULL)); }
    ;

typedef_names
    : declarator                            { $$ = declarators_of($1); }
    | typedef_names ',' declarator          { $$ = declarators_add($1, $3); }
    ;

variables
    : head variable                              { $$ = syntax_hlsl_add_variable(parser, (Variables){$1}, $2); }
    | head steps IS_VALUE arrays '=' initializer { $$ = syntax_static_member(parser, $1, $2, $4, @5.first, $6); }
    | head steps IS_VALUE arrays                 { $$ = syntax_static_member(parser, $1, $2, $4, NO_LOCATION, NULL); }
    | variables ',' variable                     { $$ = syntax_hlsl_add_variable(parser, $1, $3); }
    ;

variable
    : annotated
    | annotated '=' { syntax_declare_early(parser, $1); } initializer { $$ = syntax_initialized($1, @2.first, $4); }
    | annotated state_block { $$ = syntax_initialized($1, @2.first, syntax_leaf(parser, &@2, EXPR_STATE)); }
    | declarator ':' LITERAL annotations    { $$ = syntax_annotated($1, $3, $4); }
    | declarator WIDTH operand annotations  { $$ = syntax_annotated($1, $3, $4); }
    | WIDTH operand                         { $$ = syntax_unnamed_bitfield(parser, @1.first, $2); }
    ;

annotated
    : declarator
    | declarator annotation annotations { $$ = syntax_annotated($1, NULL, annotations_join(annotations_of($2), $3)); }
    ;

declarator
    : NAME arrays                           { $$ = syntax_declarator(parser, @1.first, $1, $2); }
    | TYPE_NAME arrays                      { $$ = syntax_declarator(parser, @1.first, $1, $2); }
    ;

function_head
    : head any_path '(' parameters ')'      { $$ = syntax_hlsl_function(parser, @$, $1, $2, $4); }
    | head any_path '(' parameters ')' array
        { $$ = syntax_hlsl_function(parser, @$, syntax_array_result($1, $6), $2, $4); }
    | function_head annotation              { $$ = syntax_annotate(parser, &@$, $1, $2); }
    | function_head QUALIFIER               { $$ = syntax_const_method(parser, $1, @2.first, $2); }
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
    : head parameter_name                   { $$ = syntax_parameter(@$, $1, $2); }
    | head parameter_name '=' <Scope>{ $$ = syntax_open_lasting(parser); } initializer
        { parser_close_scope(parser, $4); $$ = syntax_parameter(@$, $1, syntax_initialized($2, @3.first, $5)); }
    ;

parameter_name
    : annotated
    | arrays                                { $$ = syntax_declarator(parser, @0.last, NULL, $1); }
    ;

block_head
    : BLOCK optional_name
        { $$ = syntax_hlsl_block(parser, @$, syntax_prefix(parser), @1.first, $1, $2); }
    | prefix BLOCK optional_name            { $$ = syntax_hlsl_block(parser, @$, $1, @2.first, $2, $3); }
    | block_head annotation                 { $$ = syntax_annotate(parser, &@$, $1, $2); }
    ;

template_scope
    : %empty                                { $$ = syntax_open_template(parser); }
    ;

template_parameters
    : %empty                                { $$ = template_parameters_of(NULL); }
    | template_parameter_list
    ;

template_parameter_list
    : template_parameter                             { $$ = template_parameters_of($1); }
    | template_parameter_list ',' template_parameter { $$ = template_parameters_add($1, $3); }
    ;

template_parameter
    : TYPENAME optional_name default_argument { $$ = syntax_template_parameter(parser, @2.last, NULL, $2, $3); }
    | type_id optional_name default_argument  { $$ = syntax_template_parameter(parser, @2.last, $1, $2, $3); }
    | template_template optional_name default_argument { $$ = syntax_template_template(parser, @2.last, $2, $3); }
    ;

/* What parameters the argument must have is left to its uses. */
template_template
    : TEMPLATE template_scope OPEN_ANGLE template_parameters CLOSE_ANGLE TYPENAME { syntax_close(parser, &@$, $2); }
    ;

default_argument
    : %empty                                { $$ = NULL; }
    | '=' template_argument                 { $$ = $2; }
    ;

/* Types */

named_type
    : TYPE_NAME                             { $$ = syntax_named_type(parser, syntax_step(parser, @1.first, $1)); }
    | steps IS_TYPE                         { $$ = syntax_named_type(parser, steps_items($1)); }
    ;

/* A type that declares nothing. */
type_id
    : named_type arrays                     { $$ = syntax_type_arrays($1, $2); }
    | qualifiers named_type arrays
        { $$ = syntax_type_qualifiers(syntax_type_arrays($2, $3), qualifiers_items($1)); }
    | named_type qualifiers arrays
        { $$ = syntax_type_qualifiers(syntax_type_arrays($1, $3), qualifiers_items($2)); }
    | struct_name arrays { $$ = syntax_type_arrays(syntax_elaborated(parser, @1.first, TYPE_SYNTAX_STRUCT, $1), $2); }
    ;

type
    : named_type
    | struct_name                           { $$ = syntax_elaborated(parser, @1.first, TYPE_SYNTAX_STRUCT, $1); }
    | struct_head '{' <Scope>{ $$ = role_open_record(parser, $1); } members '}'
        { $$ = syntax_hlsl_struct_type(parser, &@$, $3, $1, $4); }
    | enum_name                             { $$ = syntax_elaborated(parser, @1.first, TYPE_SYNTAX_ENUM, $1); }
    | enum_head '{' <Scope>{ $$ = role_open_enum(parser, $1); } enumerators '}'
        { $$ = syntax_enum_type(parser, &@$, $3, $1, $4); }
    ;

struct_name
    : STRUCT any_path                       { $$ = syntax_hlsl_record(parser, $2, NULL, false); }
    | STRUCT attribute_group any_path       { $$ = syntax_hlsl_record(parser, $3, attributes_items($2), false); }
    ;

struct_head
    : STRUCT                                { $$ = syntax_record(parser, @1.first, NULL); }
    | struct_name                           { $$ = syntax_defined_record(parser, $1); }
    | struct_name ':' { role_declare_record(parser, $1->path); } bases { $$ = syntax_bases($1, $4); }
    | INTERFACE any_path                    { $$ = syntax_interface(parser, $2); }
    ;

bases
    : any_path                              { $$ = types_of(syntax_named_type(parser, $1)); }
    | bases ',' any_path                    { $$ = types_add($1, syntax_named_type(parser, $3)); }
    ;

enum_name
    : ENUM any_path                         { $$ = syntax_hlsl_record(parser, $2, NULL, false); }
    | ENUM STRUCT any_path                  { $$ = syntax_hlsl_record(parser, $3, NULL, true); }
    ;

enum_head
    : ENUM                                  { $$ = syntax_record(parser, @1.first, NULL); }
    | ENUM ':' bases                        { $$ = syntax_bases(syntax_record(parser, @1.first, NULL), $3); }
    | enum_name                             { $$ = syntax_defined_record(parser, $1); }
    | enum_name ':' bases                   { $$ = syntax_bases(syntax_defined_record(parser, $1), $3); }
    ;

enumerators
    : %empty                                { $$ = declarators_of(NULL); }
    | enumerator_list
    | enumerator_list ','
    ;

enumerator_list
    : enumerator                            { $$ = declarators_of($1); }
    | enumerator_list ',' enumerator        { $$ = declarators_add($1, $3); }
    ;

enumerator
    : any_name                              { $$ = syntax_enumerator(parser, @1.first, $1); }
    | any_name '=' operand { $$ = syntax_initialized(syntax_enumerator(parser, @1.first, $1), @2.first, $3); }
    ;

arrays
    : %empty                                { $$ = arrays_of(NULL); }
    | arrays array                          { $$ = syntax_add_array(parser, &@$, $1, $2); }
    ;

array
    : '[' ']'                               { $$ = syntax_array(parser, @1.first, NULL); }
    | '[' operand ']'                       { $$ = syntax_array(parser, @1.first, $2); }
    ;

/* Qualifiers, attributes and annotations */

prefix
    : qualifier                             { $$ = syntax_add_qualifier(syntax_prefix(parser), $1); }
    | attribute_group                       { $$ = syntax_add_attributes(syntax_prefix(parser), $1); }
    | prefix qualifier                      { $$ = syntax_add_qualifier($1, $2); }
    | prefix attribute_group                { $$ = syntax_add_attributes($1, $2); }
    ;

qualifiers
    : qualifier                             { $$ = qualifiers_of($1); }
    | qualifiers qualifier                  { $$ = qualifiers_add($1, $2); }
    ;

qualifier
    : QUALIFIER                             { $$ = syntax_qualifier(parser, @1.first, $1, NULL); }
    | LAYOUT '(' layout_items ')'           { $$ = syntax_layout(parser, @1.first, $3); }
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
    : any_name
    | QUALIFIER
    ;

alias_attributes
    : attribute_group                       { $$ = $1; }
    | alias_attributes attribute_group      { $$ = attributes_join($1, $2); }
    ;

attribute_group
    : '[' attribute_list ']'                { $$ = $2; }
    | '[' '[' attribute_list ']' ']'        { $$ = $3; }
    ;

attribute_list
    : %empty                                { $$ = attributes_of(NULL); }
    | attribute                             { $$ = attributes_of($1); }
    | attribute ',' attribute_list          { $$ = attributes_join(attributes_of($1), $3); }
    ;

attribute
    : any_path                              { $$ = syntax_hlsl_attribute(parser, $1, NULL); }
    | any_path '(' arguments ')'            { $$ = syntax_hlsl_attribute(parser, $1, exprs_items($3)); }
    ;

annotations
    : %empty                                { $$ = annotations_of(NULL); }
    | annotations annotation                { $$ = annotations_add($1, $2); }
    ;

annotation
    : ':' any_name                          { $$ = syntax_annotation(parser, @2.first, ANNOTATION_SEMANTIC, $2, NULL); }
    | ':' REGISTER '(' register_items ')'   { $$ = syntax_register(parser, @2.first, $4); }
    | ':' PACKOFFSET '(' any_name ')' { $$ = syntax_annotation(parser, @2.first, ANNOTATION_PACKOFFSET, $4, NULL); }
    | ':' PACKOFFSET '(' any_name '.' any_name ')'
        { $$ = syntax_annotation(parser, @2.first, ANNOTATION_PACKOFFSET, $4, $6); }
    | ':' LAYOUT '(' layout_items ')'       { $$ = syntax_layout_annotation(parser, @2.first, $4); }
    | ':' any_name '(' arguments ')'        { $$ = syntax_payload_access(parser, @2.first, $2); }
    ;

register_items
    : register_item                         { $$ = attributes_of($1); }
    | register_items ',' register_item      { $$ = attributes_add($1, $3); }
    ;

register_item
    : any_name                              { $$ = syntax_attribute(parser, @1.first, $1, NULL); }
    | any_name '[' operand ']'              { $$ = syntax_attribute(parser, @1.first, $1, $3); }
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
    | bare_statement
    | prefix bare_statement                 { $$ = syntax_hlsl_attributed(parser, $1, $2); }
    | prefix expression_statement           { $$ = syntax_hlsl_attributed(parser, $1, $2); }
    ;

expression_statement
    : ';'                                   { $$ = syntax_statement(parser, &@$, STMT_EMPTY, NULL); }
    | expression ';'                        { $$ = syntax_statement(parser, &@$, STMT_EXPRESSION, $1); }
    ;

simple_statement
    : expression_statement
    | declaration                           { $$ = syntax_declaration_statement(parser, &@$, $1); }
    ;

bare_statement
    : compound
    | CASE operand ':'                      { $$ = syntax_statement(parser, &@$, STMT_CASE, $2); }
    | DEFAULT ':'                           { $$ = syntax_statement(parser, &@$, STMT_DEFAULT, NULL); }
    | JUMP ';'                              { $$ = syntax_jump(parser, &@$, $1, NULL); }
    | RETURN optional_expression ';'        { $$ = syntax_jump(parser, &@$, OP_RETURN, $2); }
    | RETURN '{' arguments '}' ';'
        { $$ = syntax_jump(parser, &@$, OP_RETURN, syntax_typed(parser, &@$, @2.first, EXPR_BRACES, NULL, $3)); }
    | IF scope '(' condition ')' statement %prec WITHOUT_ELSE
        { $$ = syntax_controlled(parser, &@$, STMT_IF, $2, $4, $6); }
    | IF scope '(' condition ')' statement ELSE statement { $$ = syntax_if_else(parser, &@$, &@4, $2, $4, $6, $8); }
    | SWITCH scope '(' condition ')' compound { $$ = syntax_controlled(parser, &@$, STMT_SWITCH, $2, $4, $6); }
    | WHILE scope '(' condition ')' statement { $$ = syntax_controlled(parser, &@$, STMT_WHILE, $2, $4, $6); }
    | DO scope statement WHILE '(' expression ')' ';'
        { $$ = syntax_controlled(parser, &@$, STMT_DO, $2, syntax_condition(parser, $6, NULL), $3); }
    | FOR scope '(' for_head ')' statement  { $$ = syntax_controlled(parser, &@$, STMT_FOR, $2, $4, $6); }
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
    | head declarator '=' initializer
        { $$ = syntax_hlsl_declared_condition(parser, @$, $1, syntax_initialized($2, @3.first, $4)); }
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
    return symbol == YYSYMBOL_function_head ? PHRASE_FUNCTION_HEAD : PHRASE_OTHER;
}

#define TERMINAL(name) HLSL_##name
#define PATH_TERMINALS .step = HLSL_STEP, .is_type = HLSL_IS_TYPE, .is_value = HLSL_IS_VALUE
#define FORESEE hlsl_foresee
#include "frontend/automaton.inc"
