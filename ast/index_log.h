/* What the front end tells the index of symbols: what each name resolved to, and what the preprocessor did.
   driver/index/ joins this log with the declarations in the syntax. A compile that has no log pays one test for each
   call here. */
#ifndef SHC_AST_INDEX_LOG_H
#define SHC_AST_INDEX_LOG_H

#include "ast/syntax.h"
#include "ast/tree.h"

typedef enum MentionKind {
    MENTION_SYMBOL,
    MENTION_FUNCTION, /* the overload that a call chose, or that a declaration declares */
    MENTION_MEMBER,   /* the name after a dot, whether or not the object has such a member */
    MENTION_CALL,     /* the types that a call ended up with, which tell a built-in's overload */
} MentionKind;

typedef struct CallTypes {
    const Type *result;
    uint32_t count;
    const Type *arguments[];
} CallTypes;

/* One name in the source, and its meaning there. A template's names are mentioned again for each instance. */
typedef struct Mention {
    MentionKind kind;
    Location at;
    const Name *name; /* may be qualified: "Lighting::shade" */
    union {
        const Symbol *symbol;
        const Function *function;
        const Node *object;
        const CallTypes *call;
    };
} Mention;

typedef struct MacroMention {
    const Name *name;
    Location at;
    Location defined_at;  /* the # of its #define; NO_LOCATION if it is predefined or undefined */
    Location expanded_at; /* what its tokens are given; NO_LOCATION in #ifdef, defined and #undef */
} MacroMention;

typedef struct MacroDefinition {
    const Name *name;
    Location at;
    Location directive; /* the # */
} MacroDefinition;

typedef struct Inclusion {
    Location at;            /* the # */
    const SourceFile *file; /* NULL if it was not found */
} Inclusion;

/* A group that #if left out: from the end of one directive's line to the # of another, or the end of the file. */
typedef struct SkippedGroup {
    Location start;
    Location end;
} SkippedGroup;

typedef struct IndexLog {
    VECTOR(Mention) mentions;
    VECTOR(MacroMention) macro_mentions;
    VECTOR(MacroDefinition) macros;
    VECTOR(Inclusion) inclusions;
    VECTOR(SkippedGroup) skipped;
} IndexLog;

void index_log_mention(Context *context, MentionKind kind, Location at, const Name *name, const void *meaning);
void index_log_call(Context *context, const Expr *call, Node *const *arguments, const Node *result);
void index_log_macro(Context *context, const Name *name, Location at, Location defined_at, Location expanded_at);

/* A declaration or a use. The symbol may be NULL. */
static inline void index_symbol(Context *context, Location at, const Name *name, const Symbol *symbol)
{
    if (UNLIKELY(context->index))
        index_log_mention(context, MENTION_SYMBOL, at, name, symbol);
}

/* `at` is the function's name, in a call or a declaration. */
static inline void index_function(Context *context, Location at, const Function *function)
{
    if (UNLIKELY(context->index))
        index_log_mention(context, MENTION_FUNCTION, at, function->name, function);
}

/* object.member, for fields, swizzles and methods alike. */
static inline void index_member(Context *context, const Node *object, const Path *member)
{
    for (; UNLIKELY(context->index) && member; member = member->next)
        if (!member->next)
            index_log_mention(context, MENTION_MEMBER, member->at, member->name, object);
}

/* An EXPR_CALL, after its arguments have been converted. */
static inline void index_call(Context *context, const Expr *call, Node *const *arguments, const Node *result)
{
    if (UNLIKELY(context->index))
        index_log_call(context, call, arguments, result);
}

static inline void index_macro(Context *context, const Name *name, Location at, Location defined_at,
                               Location expanded_at)
{
    if (UNLIKELY(context->index))
        index_log_macro(context, name, at, defined_at, expanded_at);
}

static inline void index_macro_definition(Context *context, const Name *name, Location at, Location directive)
{
    if (UNLIKELY(context->index))
        vector_push(&context->arena, &context->index->macros, (MacroDefinition){name, at, directive});
}

static inline void index_inclusion(Context *context, Location at, const SourceFile *file)
{
    if (UNLIKELY(context->index))
        vector_push(&context->arena, &context->index->inclusions, (Inclusion){at, file});
}

static inline void index_skipped_group(Context *context, Location start, Location end)
{
    if (UNLIKELY(context->index))
        vector_push(&context->arena, &context->index->skipped, (SkippedGroup){start, end});
}

#endif
