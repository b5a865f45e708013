/* What a name can stand for: variables, functions and types. */
#ifndef SHC_AST_SYMBOL_H
#define SHC_AST_SYMBOL_H

#include "ast/constant.h"
#include "ast/operation.h"
#include "support/context.h"

typedef struct Function Function;

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_MEMBER, /* of a block with no instance name */
    SYMBOL_FUNCTION,
    SYMBOL_TYPE,
    SYMBOL_BLOCK_NAME, /* reserved by an interface block */
    SYMBOL_NAMESPACE,
    SYMBOL_TEMPLATE,
} SymbolKind;

/* A node shows the type and qualifiers that its symbol had when it was named. Codegen declares a variable from the
   symbol, so that is where the linker leaves bindings and locations. */
typedef struct Symbol {
    uint8_t kind;       /* SymbolKind */
    bool is_builtin;    /* declared by the language, whether or not the shader redeclared it */
    bool is_anonymous;  /* a block with no instance name: "anon@N" in the tree, and "" in the module */
    bool is_referenced; /* some expression names it */
    uint32_t id;        /* dense within the context, so it can index an array */
    Location at;
    uint32_t member_index; /* SYMBOL_MEMBER */
    Name *name;
    const Type *type;
    const Qualifiers *qualifiers;
    const Constant *value; /* of a constant; the default of a specialization constant; a uniform's initializer */
    union {
        Node *specialized; /* SYMBOL_VARIABLE: the expression that a derived specialization constant stands for */
        struct Symbol *container; /* SYMBOL_MEMBER */
        Function *overloads;      /* SYMBOL_FUNCTION */
    };
    const Name *module_name; /* its name in the module, if that is not `name`; see Record.module_name */
    void *extra;             /* the source language's own */
} Symbol;

typedef struct Parameter {
    Name *name; /* NULL if it has none */
    const Type *type;
    const Qualifiers *qualifiers;
    Location at;
    Node *default_value;
} Parameter;

typedef struct Call {
    Function *callee;
    Location at;
} Call;

typedef enum Inlining { INLINE_UNSTATED, INLINE_ALWAYS, INLINE_NEVER } Inlining;

struct Function {
    Name *name;
    Name *mangled; /* "shade(vf4;f1;" */
    const Type *result;
    const Qualifiers *result_qualifiers;
    VECTOR(Parameter) parameters;
    Location at;
    Location end;          /* of the definition's closing brace */
    uint32_t id;           /* from the same series as symbols' */
    Node *definition;      /* its OP_FUNCTION node, or NULL */
    VECTOR(Call) calls;    /* each call of a user function in its body */
    Function *next;        /* overload */
    uint8_t inlining;      /* Inlining */
    bool is_exported;      /* with --no-link, or by HLSL's `export` */
    const char *spirv_set; /* spirv_instruction(set = ..., id = ...) */
    int32_t spirv_opcode;  /* -1 for an ordinary function */
    void *extra;           /* the source language's own */
};

Symbol *symbol_new(Context *context, SymbolKind kind, Location at, Name *name, const Type *type,
                   const Qualifiers *qualifiers);
Function *function_new(Context *context, Location at, Name *name, const Type *result, const Qualifiers *qualifiers);
/* Sets `mangled` from the name and the parameters. */
void function_mangle(Context *context, Function *function);

#endif
