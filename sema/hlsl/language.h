/* What the parts of the HLSL language proper share among themselves: names, structs, functions and templates. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_H
#define SHC_SEMA_HLSL_LANGUAGE_H

#include "sema/hlsl/hlsl.h"

typedef struct HlslScope HlslScope;
typedef struct HlslTemplate HlslTemplate;

/* A variable, a type and a function may share a name, so each is looked up apart. */
typedef enum NameClass {
    NAME_VALUE,
    NAME_TYPE, /* namespaces and type templates too */
    NAME_FUNCTION,
    NAME_CLASS_COUNT,
} NameClass;

/* What a template's parameter stands for. The type is NULL while it is not known. */
typedef struct TemplateValue {
    HlslDeclared declared;
    int64_t integer;
    bool is_integer;
    bool is_stated; /* written out in the call, so not deduced */
} TemplateValue;

/* A data member as the source has it. Several bitfields may share one member of the record. */
typedef struct HlslField {
    HlslScope *owner;
    const Type *type;
    const Name *enumeration;
    uint32_t member;
    uint8_t offset;
    uint8_t width; /* 0 unless it is a bitfield */
} HlslField;

/* The names of a namespace, a struct, an enum or one template instance's parameters. Local names are shared sema's. */
struct HlslScope {
    HlslScope *parent; /* NULL in the global scope */
    Name *name;        /* qualified; NULL where it adds nothing to its members' names */
    Map names[NAME_CLASS_COUNT];
    bool is_namespace;
    VECTOR(HlslScope *) used; /* by `using namespace` */
    uint32_t search;          /* the latest search that came by, since `using namespace` may go round in a circle */

    const Type *type; /* a struct's */
    HlslScope *base;  /* its value is member 0 */
    VECTOR(HlslField *) fields;
    bool has_bitfields;
    bool is_interface;
    bool is_complete;
    bool is_counted;
    uint64_t flat_count;
    uint32_t depth; /* of structs and arrays within it */

    HlslTemplate *template; /* that the struct is an instance of */
    const TemplateValue *arguments;
};

/* Symbol.extra of a SYMBOL_TYPE or SYMBOL_NAMESPACE. */
typedef struct HlslTypeName {
    HlslDeclared declared;
    HlslScope *scope; /* what :: looks into, or NULL */
} HlslTypeName;

/* One step in the chain of instantiations that led here. */
typedef struct Instantiation {
    const struct Instantiation *outer;
    const Name *name;
    Location at;
    uint32_t depth;
} Instantiation;

typedef enum Width { WIDTH_FULL = 'f', WIDTH_HALF = 'h', WIDTH_MINIMUM = 'm' } Width;

/* Function.extra. */
typedef struct HlslFunction {
    Function *function;
    Function *signature; /* as a caller writes it: the function itself, or a method without its `this` */
    HlslScope *owner;    /* the struct of a method that is not static */
    /* Overloads whose parameters have the same types here and other widths in the source, such as float and min16float.
       Overload resolution knows only the first of them. */
    const Name *widths; /* a Width for each parameter */
    struct HlslFunction *twin;
    bool writes_this;
    bool needs_shared_this; /* it has an atomic operation on a member */
    bool is_instance;
    bool is_wanted;
    bool is_specialized;

    /* A definition that waits for its struct to close or, in a template, for its first call. */
    const Decl *waiting;
    HlslScope *waiting_scope;
    const TemplateValue *arguments; /* of a function template */
} HlslFunction;

/* Symbol.extra of a SYMBOL_FUNCTION. */
typedef struct HlslOverloads {
    VECTOR(Function *) signatures;
    VECTOR(HlslTemplate *) templates;
} HlslOverloads;

/* Where analysis stands. A struct's body or a template's instance sets it aside and starts another. */
typedef struct HlslFrame {
    HlslScope *scope;
    uint32_t floor; /* local names at this depth or less belong to an outer frame */
    Function *function;
    Symbol *this_;
    const Instantiation *instantiation;
    uint32_t loop_depth;
    uint32_t switch_depth;
    bool returns_value;
} HlslFrame;

/* A call of a template's function, whose body is analysed once the caller's declaration has ended. */
typedef struct WantedBody {
    HlslFunction *function;
    const Instantiation *instantiation;
} WantedBody;

/* The copy of a method's object back to where it came from, which is dropped if the method never writes it. */
typedef struct WriteBack {
    const HlslFunction *method;
    Node *sequence;
} WriteBack;

/* A call of a method. The two sequences are NULL where the object is passed as it is. */
typedef struct ObjectCall {
    const HlslFunction *method;
    Node *object;
    Node *copy_in;
    Node *write_back;
} ObjectCall;

typedef struct HlslLanguage {
    HlslScope global;
    HlslFrame frame;
    uint32_t searches;
    uint32_t nesting;        /* of expressions and types, across the instantiations within them */
    uint32_t wrapped_links;  /* in the outermost expression */
    Qualifiers literal;      /* marks, by its address, a constant made of unsuffixed literals */
    Map struct_names;        /* the Names that structs have taken */
    Map enum_scopes;         /* an enum's qualified Name to its HlslScope */
    Map places;              /* Node to HlslPlace */
    Map read_only;           /* the Symbols that are const though their storage does not say so */
    Map leaked;              /* the Symbols that have outlived their for, and may be declared again */
    Map known;               /* those of them that have a value, to its Constants */
    uint32_t needs_constant; /* above 0 where these values stand in for their variables */
    bool has_twins;
    VECTOR(WantedBody) wanted;
    uint32_t wanted_done;
    VECTOR(WriteBack) write_backs;
    Map object_calls; /* the Node that is passed as `this`, to its ObjectCall */
    bool has_global_objects;
} HlslLanguage;

/* What is read as a computed value, and yet can be assigned to. */
typedef struct HlslPlace {
    Node *base;                /* the matrix, or the member that holds the bitfield */
    const HlslField *bitfield; /* NULL for a matrix swizzle */
    uint32_t count;
    uint8_t rows[MAX_COMPONENTS]; /* in HLSL's sense: the first index */
    uint8_t columns[MAX_COMPONENTS];
} HlslPlace;

/* The diagnostics so far, for an attempt whose errors may be taken back. */
typedef struct Attempt {
    uint32_t reported;
    uint32_t errors;
} Attempt;

static inline HlslFrame *hlsl_frame(Hlsl *hlsl)
{
    return &hlsl->language->frame;
}

static inline bool hlsl_in_block(Hlsl *hlsl)
{
    return scope_depth(&hlsl->sema) > hlsl_frame(hlsl)->floor;
}

static inline HlslDeclared hlsl_plain(const Type *type)
{
    return (HlslDeclared){.type = type};
}

static inline uint32_t component_count(const Type *numeric)
{
    return (uint32_t)numeric->rows * numeric->columns;
}

static inline bool is_single_component(const Type *type)
{
    return type_is_numeric(type) && component_count(type) == 1;
}

static inline bool passes_out(const Parameter *parameter)
{
    Storage storage = parameter->qualifiers->storage;
    return storage == STORAGE_PARAMETER_OUT || storage == STORAGE_PARAMETER_INOUT;
}

/* analysis.c */
/* Returns the OP_SEQUENCE of what a local declaration must run, or NULL. */
Node *hlsl_declare(Hlsl *hlsl, const Decl *declaration);
Attempt hlsl_attempt(Hlsl *hlsl);
/* Takes back what was reported since, and returns whether that held an error. */
bool hlsl_attempt_failed(Hlsl *hlsl, Attempt attempt);

/* names.c */
HlslScope *hlsl_new_scope(Hlsl *hlsl, HlslScope *parent, Name *name);
/* Starts a frame in the scope, and returns the one to give to hlsl_leave. */
HlslFrame hlsl_enter(Hlsl *hlsl, HlslScope *scope);
void hlsl_leave(Hlsl *hlsl, const HlslFrame *outer);
/* Each of these lookups returns NULL, with nothing reported, if there is no such name. */
Symbol *hlsl_find(Hlsl *hlsl, const Name *name, NameClass class_);
Symbol *hlsl_find_here(Hlsl *hlsl, const Name *name, NameClass class_);
Symbol *hlsl_find_in(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_);
Symbol *hlsl_find_path(Hlsl *hlsl, const Path *path, NameClass class_);
/* The scope that all steps but the last name. */
HlslScope *hlsl_path_scope(Hlsl *hlsl, const Path *path);
const Path *path_last(const Path *path);
Name *hlsl_path_name(Hlsl *hlsl, const Path *path);
/* Reports that the path names no variable, type or function. */
Node *hlsl_report_unknown(Hlsl *hlsl, const Path *path, const char *what);
Symbol *hlsl_bind_type(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared, HlslScope *scope);
Symbol *hlsl_new_constant(Hlsl *hlsl, Location at, Name *name, Constant value, const Name *enumeration);
void hlsl_declare_namespace(Hlsl *hlsl, const Decl *declaration);
void hlsl_declare_using(Hlsl *hlsl, const Decl *declaration);

/* types.c */
Scalar hlsl_half_scalar(const Hlsl *hlsl);
HlslDeclared hlsl_named_type(Hlsl *hlsl, const Path *path);
HlslDeclared hlsl_type_of_symbol(const Symbol *symbol);
/* What a variable or parameter keeps of its declaration: no interpolation, and no matrix layout. */
const Qualifiers *hlsl_private_qualifiers(Hlsl *hlsl, const HlslDeclared *declared, Storage storage);
void hlsl_declare_typedef(Hlsl *hlsl, const Decl *declaration);
Node *hlsl_sizeof(Hlsl *hlsl, Location at, const Type *type);

/* structs.c */
HlslDeclared hlsl_struct_type(Hlsl *hlsl, const TypeSyntax *syntax);
/* Starts a struct with no members yet, under the name that it shows. */
HlslScope *hlsl_new_struct(Hlsl *hlsl, Location at, Name *name);
void hlsl_define_struct(Hlsl *hlsl, HlslScope *scope, const RecordSyntax *syntax);
/* NULL unless the type is a struct of the shader's, a variant of one or a block made from one. */
HlslScope *hlsl_struct_scope(const Type *type);
/* The part of an object that is of that struct: the object itself, or a base. NULL if it has none. */
Node *hlsl_base_part(Hlsl *hlsl, Location at, Node *object, const HlslScope *base);
/* What :: looks into after a name for the type: a struct's scope, an enum's, or NULL. */
HlslScope *hlsl_type_scope(Hlsl *hlsl, const HlslDeclared *declared);
HlslDeclared hlsl_enum_type(Hlsl *hlsl, const TypeSyntax *syntax);

/* variables.c */
Node *hlsl_declare_variables(Hlsl *hlsl, const Decl *declaration);
void hlsl_declare_static_member(Hlsl *hlsl, const Declarator *declarator, HlslDeclared *declared);

/* functions.c */
HlslOverloads *hlsl_overloads_here(Hlsl *hlsl, Location at, Name *name);
/* A function with the declaration's signature, in no scope. NULL after an error. */
HlslFunction *hlsl_new_function(Hlsl *hlsl, const Decl *declaration, Name *name, HlslScope *owner);
/* type_equal takes two buffers that have no name and one element for the same. */
bool hlsl_buffer_classes_differ(const Type *left, const Type *right);
/* Declares it, and leaves any body waiting. NULL after an error. */
HlslFunction *hlsl_declare_function(Hlsl *hlsl, const Decl *declaration);
void hlsl_define_waiting(Hlsl *hlsl, HlslFunction *function);

/* statements.c */
/* The OP_SEQUENCE of a compound's statements, in the current scope; NULL if they come to nothing. */
Node *hlsl_statements(Hlsl *hlsl, const Stmt *compound);

/* templates.c */
void hlsl_declare_template(Hlsl *hlsl, const Decl *declaration);
/* The type or variable that a SYMBOL_TEMPLATE gives with the step's arguments. NULL after an error. */
Symbol *hlsl_instantiate(Hlsl *hlsl, const Path *step, HlslTemplate *template);
/* The signature that fits a call's explicit and deduced arguments, or NULL with nothing reported. */
Function *hlsl_instantiate_signature(Hlsl *hlsl, const Path *step, HlslTemplate *template, Node *const *arguments,
                                     uint32_t count);
void hlsl_want_body(Hlsl *hlsl, Location at, HlslFunction *function);
void hlsl_define_wanted(Hlsl *hlsl);

/* expressions.c */
/* An expression that may be flattened, or an object that only stands before a `.` or `[`. */
Node *hlsl_operand(Hlsl *hlsl, const Expr *expression);
/* Folded as far as it can be, for a place that needs a constant. */
Node *hlsl_constant(Hlsl *hlsl, const Expr *expression);
Node **hlsl_operands(Hlsl *hlsl, const Expr *first, uint32_t count);
/* Counts one more level in `nesting`, which the caller takes back. */
void hlsl_nest(Hlsl *hlsl, Location at);
/* Says, in place, which enum the value is of, if any. */
Node *hlsl_of_enum(Hlsl *hlsl, Node *node, const Name *enumeration);
Node *hlsl_this(Hlsl *hlsl, Location at);
/* The value of a variable, or of a member of `this`. */
Node *hlsl_use_symbol(Hlsl *hlsl, Location at, Symbol *symbol);
/* As a scalar bool. */
Node *hlsl_condition(Hlsl *hlsl, Location at, const char *token, Node *node);

/* literals.c */
Node *hlsl_literal(Hlsl *hlsl, const Expr *expression);
Node *hlsl_rounded(Hlsl *hlsl, Node *node);
bool hlsl_is_unsuffixed(Hlsl *hlsl, const Node *node);
/* An operator on unsuffixed literals alone (`right` is NULL for a unary one), or NULL if it needs no special care. */
Node *hlsl_fold_literals(Hlsl *hlsl, Location at, Operation operation, Node *left, Node *right);

/* access.c */
/* A member, element, row or component, by its number. */
Node *hlsl_part(Hlsl *hlsl, Location at, Node *whole, uint32_t index);
Node *hlsl_index(Hlsl *hlsl, Location at, Node *base, Node *index);
Node *hlsl_member(Hlsl *hlsl, Node *object, const Path *member);
Node *hlsl_field(Hlsl *hlsl, Location at, Node *object, const HlslField *field);
const HlslPlace *hlsl_place_of(Hlsl *hlsl, const Node *node);
Node *hlsl_read_place(Hlsl *hlsl, Location at, const HlslPlace *place);
Node *hlsl_matrix_component(Hlsl *hlsl, Location at, Node *matrix, uint32_t row, uint32_t column);

/* conversion.c */
extern const LanguageRules hlsl_rules;
bool hlsl_converts(const Type *from, const Type *to);
/* How much is lost or assumed when an argument converts; the costs of a call's arguments can be added up. */
uint64_t hlsl_conversion_cost(Hlsl *hlsl, const Node *node, const Type *to);
Node *hlsl_convert_scalar(Hlsl *hlsl, Node *node, Scalar to);
/* Splats or truncates a numeric value; NULL if it cannot be. A new node has the qualifiers. */
Node *hlsl_reshape(Hlsl *hlsl, Node *node, const Type *shape, const Qualifiers *qualifiers);
/* The implicit conversion towards something with these qualifiers; reports an error if there is none, about the token
 * or, if that is NULL, the type. */
Node *hlsl_convert_to(Hlsl *hlsl, Location at, const char *token, Node *node, const Type *to,
                      const Qualifiers *qualifiers);

/* aggregates.c */
/* The value whose scalars are those of the sources, in order. The caller has checked that there are enough. */
Node *hlsl_regroup(Hlsl *hlsl, Location at, const Type *type, Node *const *sources, uint32_t count);
/* How many scalars and objects a value of the type has when it is flattened. */
uint64_t hlsl_flat_count(const Type *type);
/* A struct or array with the scalar in every place. */
Node *hlsl_fill(Hlsl *hlsl, Location at, const Type *type, Node *scalar);
Node *hlsl_zero(Hlsl *hlsl, Location at, const Type *type);

/* initializers.c */
/* The value may be flattened. With no type it is left as it is. */
Node *hlsl_initializer_for(Hlsl *hlsl, Location at, const Expr *initializer, const Type *type,
                           const Qualifiers *qualifiers);

/* operators.c */
const char *hlsl_operator_token(Operation operation);
Node *hlsl_at_full_precision(Hlsl *hlsl, const Node *node);
bool hlsl_takes_remainder(const Hlsl *hlsl, Scalar scalar);
/* Direct3D uses only the low bits of a count, where SPIR-V leaves a larger one undefined. */
Node *hlsl_shift_count(Hlsl *hlsl, Location at, Node *count, Scalar shifted);
/* The ?: operator, which unlike hlsl_select may skip an operand. */
Node *hlsl_ternary(Hlsl *hlsl, Location at, Node *condition, Node *then, Node *otherwise);

/* assignment.c */
/* An assignment or a prefix ++ can itself be assigned to: moves it to the prelude, and returns what it wrote. So can
   a cast that shortens a vector, for which it returns the swizzle. */
Node *hlsl_target(Hlsl *hlsl, Node *node, Node **prelude);
Node *hlsl_increment(Hlsl *hlsl, Location at, Operation operation, Node *target);
/* An assignment with no check and no conversion, as a declaration makes. */
Node *hlsl_initialize(Hlsl *hlsl, Location at, Symbol *variable, Node *value);
/* The word, which may be NULL for zero, with the value in the place of the bitfield. */
Node *hlsl_insert_bits(Hlsl *hlsl, Location at, Node *word, Node *value, const HlslField *field);
/* Whether hlsl_check_writable would pass. */
bool hlsl_is_writable(Hlsl *hlsl, Node *node);

/* temporaries.c */
/* Appends `name = value` to the prelude, and returns a use of that new variable. */
Node *hlsl_hold(Hlsl *hlsl, Location at, const char *name, Node *value, Node **prelude);
void hlsl_run_first(Hlsl *hlsl, Node **prelude, Node *statement);
/* Whether a pure expression is so small that computing it again is no worse than keeping it. */
bool hlsl_can_repeat(Hlsl *hlsl, Node *node);
/* The node as one value, gathered into a temporary if it is flattened. */
Node *hlsl_whole(Hlsl *hlsl, Node *node);

/* calls.c */
Node *hlsl_call(Hlsl *hlsl, const Expr *call);
/* The overloaded operator that the operands select, or NULL if none is declared for them. */
Node *hlsl_call_operator(Hlsl *hlsl, Location at, const char *token, Node **operands, uint32_t count);

/* Where twins may be called, a cast or an intrinsic must say whether its value has a minimum precision. */
Node *hlsl_with_width(Hlsl *hlsl, Node *value, Precision precision);

/* arguments.c */
/* The call of a chosen function, with conversions in and out. `object` is NULL unless it is a method. */
Node *hlsl_pass_arguments(Hlsl *hlsl, Location at, HlslFunction *callee, Node *object, Node *const *arguments,
                          uint32_t count);
void hlsl_drop_needless_write_backs(Hlsl *hlsl);

/* methods.c */
/* Whether it is a struct that can be written, in memory that outlives the function. */
bool hlsl_is_global_object(Hlsl *hlsl, Node *object);
void hlsl_bind_global_objects(Hlsl *hlsl);

#endif
