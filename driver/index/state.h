/* What the parts of the index share: the declarations, and the tables that find them. */
#ifndef SHC_DRIVER_INDEX_STATE_H
#define SHC_DRIVER_INDEX_STATE_H

#include "ast/index_log.h"
#include "ast/vocabulary.h"
#include "driver/index/cursor.h"
#include "driver/index/index.h"

/* One more than an index into Index.uses; 0 for none. */
typedef uint32_t UseNumber;

/* A declaration, a macro, an included file or a built-in. */
typedef struct Entity {
    shc_symbol visible;
    const Name *name;
    uint32_t order; /* among the declarations. Locations are not in order within a macro call. */
    Location at;    /* of the name */
    Location first; /* the first and last tokens of the whole declaration */
    Location last;
    /* What describes it is the text from `first` to `head_last`, less the declarators from `gap` up to its own. Of
       `float a, b = 1, c;` that leaves `float b = 1`. */
    Location gap;
    Location head_last;
    Location scope_end;  /* of a local */
    bool has_body;       /* a definition, as against a prototype or a forward declaration */
    bool is_transparent; /* its members are in the enclosing scope too: a cbuffer, a plain enum */

    struct Entity *parent;
    struct Entity *canonical;     /* the first declaration */
    struct Entity *redeclaration; /* the next one, in a list that starts at `canonical` */
    struct Entity *homonym;       /* the previous entity of this name */
    VECTOR(struct Entity *) children;
    UseNumber base;     /* a struct's; for an alias, the namespace that it stands for */
    UseNumber type_use; /* the name of a variable's type, or of a function's result */

    const Symbol *symbol;  /* sema's, if it has made one */
    const CallTypes *call; /* for a call of a built-in function */
    const Type *type;      /* for a member of a built-in struct */
    shc_description description;
    bool is_described;
} Entity;

typedef VECTOR(Entity *) Entities;

/* A name in the syntax that declares nothing. If sema never resolves it, as in a template with no instance or in a
   faulty call, it is looked up in the index's own scopes. */
typedef struct NameUse {
    const Name *name;
    Location at;
    UseNumber owner; /* what stands before its :: or its dot */
    bool is_member;  /* it follows a dot. Only those in templates are listed. */
    Entity *within;
    Entity *meaning;
} NameUse;

/* using namespace N; */
typedef struct UsingRange {
    uint32_t use; /* N's, in Index.uses */
    Location end; /* of its scope; NO_LOCATION for the end of the unit */
} UsingRange;

/* A position in a file's text. */
typedef struct Spot {
    const SourceFile *file; /* NULL for NO_LOCATION */
    uint32_t offset;
} Spot;

/* A multimap from a location and a name. All tokens of a macro expansion share a location, so it takes both. */
typedef struct NameEntry {
    struct NameEntry *next;
    const Name *name;
    union {
        Entity *entity;
        Spot spot;
    };
    bool follows_dot;
} NameEntry;

typedef struct NameMap {
    Map map;
} NameMap;

typedef struct MemoRun MemoRun;

struct Index {
    Context *context;
    Arena *arena;
    const shc_query *query; /* these two are gone after index_finish */
    const Settings *settings;
    bool is_hlsl;
    Unit *unit;
    Preprocessor *preprocessor;
    DeclSink sema;
    Includer includer;
    IndexLog log;
    MemoRun *memo; /* or NULL */
    bool is_void;  /* the memo was wrong */

    Entities entities;
    VECTOR(NameUse) uses;
    VECTOR(UsingRange) usings;
    NameMap declared; /* by each location that sema may know the declaration by */
    Map latest;       /* a Name to the last Entity that has it */
    Map builtins;     /* a Symbol, Member, Name or SourceFile to its Entity */

    Map expanded;    /* a location to Words: the # of each macro that was expanded there */
    NameMap spelled; /* the names in each macro's body, by its # */

    SourceFile *cursor_file;
    Cursor cursor;
    bool cursor_is_in_template;

    VECTOR(shc_occurrence) occurrences;
    VECTOR(shc_range) inactive;
    const shc_candidates *candidates;
};

static inline bool query_has_cursor(const shc_query *query)
{
    return query->kind != SHC_QUERY_DIAGNOSTICS && query->kind != SHC_QUERY_INDEX;
}

/* entity.c */

/* A new entry, in front of any others under the key. */
NameEntry *name_map_add(Arena *arena, NameMap *names, Location at, const Name *name);
/* The newest entry, and then each older one; NULL after the last. */
const NameEntry *name_map_find(const NameMap *names, Location at, const Name *name);
const NameEntry *name_map_next(const NameEntry *entry);

/* A declaration, which is listed among the unit's and its parent's, and can be found by `at`. */
Entity *entity_declare(Index *index, shc_symbol_kind kind, const Name *name, Location at, Entity *parent);
/* Lets another location find it too. */
void entity_add_key(Index *index, Entity *entity, Location at);
/* A built-in, which is listed nowhere. */
Entity *entity_builtin(Index *index, shc_symbol_kind kind, const Name *name);
/* NULL if nothing of the name is declared there. */
Entity *entity_at(const Index *index, Location at, const Name *name);
/* Makes the two declarations of one thing. */
void entity_merge(Entity *one, Entity *other);
/* Fills in `visible`. */
void entity_publish(Index *index, Entity *entity);
/* "shade" of "Lighting::shade", and "Box" of "Box<float>". */
const Name *index_bare_name(Index *index, const Name *name);

/* outline.c */

/* Adds the entities and the uses in a top-level declaration. */
void outline_declaration(Index *index, const Decl *declaration);

/* spelling.c */

typedef enum Access { ACCESS_PLAIN, ACCESS_MEMBER, ACCESS_EITHER } Access;
typedef VECTOR(Spot) Spots;

Spot index_spot(const Index *index, Location at);
/* The cursor in the first reading of its file. Until the preprocessor has reached it, this lies past every token. */
Location index_cursor_location(const Index *index);
/* As index_spot, but for a token of a macro call, or out of one, it is the name of the outermost macro. */
Spot index_written_spot(const Index *index, Location at);
shc_range index_range(const Index *index, Spot spot, uint32_t length);
/* Just past the token, or past the whole macro call that it came from. */
uint32_t index_token_end(const Index *index, Location at);
/* The end of the directive that starts at the spot. */
uint32_t index_directive_end(Spot directive);
/* Declares the macros, and finds the names in their bodies. */
void index_read_macros(Index *index);
/* Sets `spots` to where the token was spelled: at the location itself, or in the macros that were expanded there. */
void index_find_spellings(Index *index, Location at, const Name *name, Access access, Spots *spots);
/* Whether the tokens of the location come from the body of a macro. */
bool index_is_from_macro(const Index *index, Location at);

/* lookup.c */

/* The innermost function, struct, enum or namespace around the location, or NULL. */
Entity *index_enclosing(const Index *index, Location at);
/* Whether an unqualified name at the location, inside `within`, can mean the entity. */
bool index_is_visible(const Index *index, const Entity *entity, const Entity *within, Location at);
/* The innermost such entity of the name, or NULL. */
Entity *index_look_up(const Index *index, const Name *name, const Entity *within, Location at);
/* Appends what `scope::` can name; if `name` is not NULL, only what has it. */
void index_scope_members(Index *index, const Entity *scope, const Name *name, Entities *members);
/* The same for `object.`, where the object has the type. */
void index_type_members(Index *index, const Type *type, const Name *name, Entities *members);
/* The same for a use that has an owner, from the syntax alone. */
void index_members_for_use(Index *index, const NameUse *use, const Name *name, Entities *members);

/* resolve.c */

/* Gives the entities their symbols and their first declarations, and the uses their meanings. */
void index_resolve(Index *index);
/* Lists the occurrences and the inactive regions. */
void index_list_occurrences(Index *index);

/* placement.c, complete.c and describe.c */

void index_place(Index *index);
void index_list_candidates(Index *index);
const shc_description *index_describe(Index *index, Entity *entity);

#endif
