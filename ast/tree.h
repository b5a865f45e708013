/* The typed tree, which -i prints and codegen lowers. These constructors check and fold nothing; sema/build.h does.

   Depth is bounded by LIMIT_NESTING except along two spines, which every walker must follow with a loop: the left
   operands of binary nodes and commas (a + b + c + ...), and the `otherwise` of selections (else if ...). */
#ifndef SHC_AST_TREE_H
#define SHC_AST_TREE_H

#include "ast/symbol.h"

typedef enum NodeKind {
    NODE_SYMBOL,
    NODE_CONSTANT,
    NODE_UNARY,
    NODE_BINARY,
    NODE_LIST, /* sequences, calls, constructors, and built-ins that do not have exactly one argument */
    NODE_SELECTION,
    NODE_SWITCH,
    NODE_LOOP,
    NODE_BRANCH,
} NodeKind;

_Static_assert(NODE_CONSTANT == 1 && NODE_LIST == NODE_UNARY + 2, "the two leaves come first, and then the operations");

enum {
    NODE_LITERAL = 1 << 0, /* a constant that was written as one */
    NODE_FLATTEN = 1 << 1, /* selections and switches */
    NODE_DONT_FLATTEN = 1 << 2,
    NODE_EAGER = 1 << 3, /* a ?:, && or || that evaluates all its operands, as HLSL's do before 2021 */
    NODE_PARENTHESIZED = 1 << 4,
    NODE_NAMED_AS_FLOAT =
        1 << 5, /* a constructor that glslang's dump misnames: vecN whatever its scalar, or an array a structure */
};

typedef enum LoopHint {
    LOOP_UNROLL,
    LOOP_DONT_UNROLL,
    LOOP_DEPENDENCY_INFINITE,
    LOOP_DEPENDENCY_LENGTH,
    LOOP_MIN_ITERATIONS,
    LOOP_MAX_ITERATIONS,
    LOOP_ITERATION_MULTIPLE,
    LOOP_PEEL_COUNT,
    LOOP_PARTIAL_COUNT,
    LOOP_WAIT_QUEUES,
    LOOP_HINT_COUNT,
} LoopHint;

typedef struct Loop {
    Node *test; /* each of the three may be NULL */
    Node *body;
    Node *step;
    bool tests_first;
    uint32_t hints; /* a bit for each LoopHint */
    uint32_t hint_values[LOOP_HINT_COUNT];
} Loop;

typedef VECTOR(Node *) Nodes;

/* A node is allocated with only the fields of its kind: copy one with node_copy, never by assignment. */
struct Node {
    uint8_t kind;           /* NodeKind */
    unsigned flags : 6;     /* NODE_LITERAL ... */
    unsigned precision : 2; /* that the operation is done in, where it differs from the result's; else PRECISION_NONE */
    uint16_t operation;     /* Operation */
    Location at;
    const Type *type; /* void for statements */
    const Qualifiers *qualifiers;
    union {
        Symbol *symbol;
        const Constant *values;
        Node *operand; /* NODE_UNARY; NODE_BRANCH, where it may be NULL */
        struct {
            Node *left;
            /* The selector of a member or a swizzle, a constant or a list of them, is shared by all accesses that have
               it. It then has no location, and must be copied before it is changed. */
            Node *right;
        };
        struct {
            Nodes list;
            union {
                Function *function; /* OP_FUNCTION, OP_CALL, OP_SPIRV_INSTRUCTION */
                Location end;       /* OP_SEQUENCE and OP_SCOPE: the closing brace, if there is one */
            };
        };
        struct {
            Node *condition;
            Node *then; /* may be NULL. In a switch, an OP_SEQUENCE of labels and the sequences between them. */
            Node *otherwise;
        };
        Loop *loop;
    };
};

static inline bool node_is_error(const Node *node)
{
    return type_is_error(node->type);
}

static inline bool operation_assigns(Operation operation)
{
    return operation >= OP_ASSIGN && operation <= OP_SHIFT_RIGHT_ASSIGN;
}

/* Whether a driver may fuse it with another or reassociate it, unless it is `precise`. */
static inline bool operation_is_arithmetic(Operation operation)
{
    return operation == OP_NEGATE || operation == OP_DOT || operation == OP_FMA ||
           (operation >= OP_POST_INCREMENT && operation <= OP_PRE_DECREMENT) ||
           (operation >= OP_ADD && operation <= OP_REMAINDER) ||
           (operation >= OP_VECTOR_TIMES_SCALAR && operation <= OP_MATRIX_TIMES_MATRIX) ||
           (operation >= OP_ADD_ASSIGN && operation <= OP_REMAINDER_ASSIGN);
}

/* An index, a member selection or a swizzle: a[i], s.m, v.xy. */
static inline bool node_is_access(const Node *node)
{
    return node->kind == NODE_BINARY && node->operation >= OP_INDEX_DIRECT && node->operation <= OP_MATRIX_SWIZZLE;
}

/* The value that a chain of accesses starts from. */
static inline Node *node_base(Node *node)
{
    while (node_is_access(node))
        node = node->left;
    return node;
}

/* Stands for an expression whose error has been reported. */
Node *node_error(Arena *arena, Location at);
Node *node_symbol(Arena *arena, Location at, Symbol *symbol);
/* Keeps the pointer, to type_scalar_count(type) values. The node is `const`. */
Node *node_constant(Arena *arena, Location at, const Type *type, const Constant *values);
Node *node_scalar(Arena *arena, Location at, Constant value);
Node *node_int(Arena *arena, Location at, int32_t value);
Node *node_uint(Arena *arena, Location at, uint32_t value);
/* These make temporaries with no precision. */
Node *node_unary(Arena *arena, Location at, Operation operation, const Type *type, Node *operand);
Node *node_binary(Arena *arena, Location at, Operation operation, const Type *type, Node *left, Node *right);
/* Copies the `count` item pointers. */
Node *node_list(Arena *arena, Location at, Operation operation, const Type *type, Node *const *items, uint32_t count);
Node *node_sequence(Arena *arena, Location at);
Node *node_selection(Arena *arena, Location at, const Type *type, Node *condition, Node *then, Node *otherwise);
Node *node_switch(Arena *arena, Location at, Node *condition, Node *body);
Node *node_loop(Arena *arena, Location at, Node *test, Node *body, Node *step, bool tests_first);
Node *node_branch(Arena *arena, Location at, Operation operation, Node *operand);
/* The node itself, sharing its children. */
Node *node_copy(Arena *arena, const Node *node);
/* Appending NULL does nothing. */
void node_append(Arena *arena, Node *list, Node *item);

/* A node's children in source order, by address so that a pass can replace one. Some may be NULL. */
uint32_t node_child_count(const Node *node);
Node **node_child(Node *node, uint32_t index);

/* Visits a node before its children, and these only if `visit` returns true. It does not recurse. */
void node_walk(Context *context, Node *root, bool (*visit)(void *state, Node *node), void *state);

#endif
