/* Lists what could stand at the cursor: names in scope, members, swizzles, and the language's own words. */
#include "driver/index/state.h"
#include "sema/terms.h"

typedef struct Offers {
    Index *index;
    const Name *only; /* the one name that is wanted, or NULL for all */
    Location at;
    const Entity *within;
    Entities found;
} Offers;

static Entity *offer(Offers *offers, shc_symbol_kind kind, const char *name, const char *declaration)
{
    Index *index = offers->index;
    if (offers->only && !name_is(offers->only, name))
        return NULL;
    Entity *entity = entity_builtin(index, kind, name_of(index->context, name));
    entity->description.declaration = declaration;
    vector_push(index->arena, &offers->found, entity);
    return entity;
}

static void offer_keywords(Offers *offers, const char *const *words)
{
    for (; *words; words++)
        offer(offers, SHC_SYMBOL_KEYWORD, *words, NULL);
}

/* Under the qualifier "vk::", the term "vk::binding" is offered as "binding". */
static void offer_vocabulary(Offers *offers, WordPlace place, const Node *object)
{
    static const shc_symbol_kind kinds[] = {
        [TERM_KEYWORD] = SHC_SYMBOL_KEYWORD,   [TERM_TYPE] = SHC_SYMBOL_TYPE,
        [TERM_VARIABLE] = SHC_SYMBOL_VARIABLE, [TERM_CONSTANT] = SHC_SYMBOL_CONSTANT,
        [TERM_FUNCTION] = SHC_SYMBOL_FUNCTION,
    };
    Index *index = offers->index;
    const char *qualifier = index->cursor.qualifier ? index->cursor.qualifier : "";
    Vocabulary vocabulary = {.arena = index->arena, .place = place, .object = object};
    if (offers->only)
        vocabulary.only = arena_format(index->arena, "%s%s", qualifier, offers->only->text);
    if (place == PLACE_CODE)
        (index->is_hlsl ? hlsl_list_keywords : glsl_list_keywords)(index->preprocessor, &vocabulary);
    (index->is_hlsl ? hlsl_list_terms : glsl_list_terms)(index->sema.state, &vocabulary);
    vector_each (i, &vocabulary.terms) {
        const Term *term = &vocabulary.terms.items[i];
        if (strncmp(term->name, qualifier, strlen(qualifier)) == 0)
            offer(offers, object && term->kind == TERM_FUNCTION ? SHC_SYMBOL_METHOD : kinds[term->kind],
                  term->name + strlen(qualifier), term->declaration);
    }
}

/* Locals come first, and among each group the latest declarations. */
static void offer_visible(Offers *offers, bool only_macros)
{
    Index *index = offers->index;
    for (int wants_locals = 1; wants_locals >= 0; wants_locals--) {
        for (uint32_t i = index->entities.count; i--;) {
            Entity *entity = index->entities.items[i];
            bool is_wanted = entity->visible.is_local == wants_locals && entity->name->length &&
                             (!offers->only || entity->name == offers->only) &&
                             (!only_macros || entity->visible.kind == SHC_SYMBOL_MACRO);
            if (is_wanted && index_is_visible(index, entity, offers->within, offers->at))
                vector_push(index->arena, &offers->found, entity);
        }
    }
}

static void offer_scope_members(Offers *offers)
{
    Index *index = offers->index;
    const Entity *scope = NULL;
    for (const char *step = index->cursor.qualifier; *step; step += strcspn(step, ":") + strlen("::")) {
        const Name *name = name_intern(index->context, step, strcspn(step, ":"));
        if (!name->length)
            continue;
        Entities members = {0};
        if (scope)
            index_scope_members(index, scope, name, &members);
        else
            vector_push(index->arena, &members, index_look_up(index, name, offers->within, offers->at));
        if (!members.count || !(scope = members.items[0]))
            return;
    }
    if (scope) {
        index_scope_members(index, scope, offers->only, &offers->found);
    } else {
        offers->within = NULL;
        offer_visible(offers, false);
    }
}

static const char *spell(const Index *index, const Type *type)
{
    return (index->is_hlsl ? type_hlsl_spelling : type_glsl_spelling)(index->arena, type);
}

static void offer_swizzle(Offers *offers, Scalar scalar, const char *letters, size_t count)
{
    Index *index = offers->index;
    const char *name = arena_string(index->arena, letters, count);
    const char *type = spell(index, type_scalar_or_vector(scalar, (uint32_t)count));
    offer(offers, SHC_SYMBOL_SWIZZLE, name, arena_format(index->arena, "%s %s", type, name));
}

/* Each letter, the runs xy, xyz and xyzw, and what has been typed with each letter after it. */
static void offer_swizzles(Offers *offers, const Type *type)
{
    static const char sets[][MAX_COMPONENTS + 1] = {"xyzw", "rgba", "stpq"};
    const Index *index = offers->index;
    const char *typed = offers->only ? offers->only->text : index->cursor.typed;
    size_t length = strlen(typed);
    for (size_t set = 0; set < COUNT_OF(sets) - index->is_hlsl; set++) {
        const char *letters = arena_string(index->arena, sets[set], type->rows);
        bool is_begun = length && length <= MAX_COMPONENTS && strspn(typed, letters) == length;
        if (is_begun)
            offer_swizzle(offers, type->scalar, typed, length);
        for (uint32_t i = 0; i < type->rows && !offers->only; i++) {
            offer_swizzle(offers, type->scalar, letters + i, 1);
            if (is_begun && length < MAX_COMPONENTS)
                offer_swizzle(offers, type->scalar, arena_format(index->arena, "%s%c", typed, letters[i]), length + 1);
        }
        for (uint32_t count = 2; count <= type->rows && !offers->only; count++)
            offer_swizzle(offers, type->scalar, letters, count);
    }
}

/* HLSL's _m00 and _11. Its rows are the tree's columns. */
static void offer_matrix_elements(Offers *offers, const Type *type)
{
    Arena *arena = offers->index->arena;
    for (uint32_t first = 0; first <= 1; first++) {
        for (uint32_t i = 0; i < (uint32_t)type->columns * type->rows; i++) {
            const char *name =
                arena_format(arena, "_%s%u%u", first ? "" : "m", first + i / type->rows, first + i % type->rows);
            const char *scalar = spell(offers->index, type_scalar(type->scalar));
            offer(offers, SHC_SYMBOL_SWIZZLE, name, arena_format(arena, "%s %s", scalar, name));
        }
    }
}

static void offer_members_of(Offers *offers, const Node *object)
{
    Index *index = offers->index;
    const Type *type = object->type;
    if (index->is_hlsl)
        offer_vocabulary(offers, PLACE_MEMBER, object);
    if (offers->found.count) /* a buffer or a stream has methods, and not its element's members */
        return;
    if (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR)
        offer_swizzles(offers, type);
    else if (type->kind == TYPE_MATRIX && index->is_hlsl)
        offer_matrix_elements(offers, type);
    else if (type->kind != TYPE_REFERENCE || !index->is_hlsl)
        index_type_members(index, type, offers->only, &offers->found);
    if (!index->is_hlsl) /* length() */
        offer_vocabulary(offers, PLACE_MEMBER, object);
}

/* In a template, the object is that of the first instance; or with none, what its declaration says. */
static void offer_members(Offers *offers)
{
    const IndexLog *log = &offers->index->log;
    vector_each (i, &log->mentions) {
        const Mention *mention = &log->mentions.items[i];
        if (mention->kind == MENTION_MEMBER && name_is(mention->name, CURSOR_NAME)) {
            offer_members_of(offers, mention->object);
            return;
        }
    }
    vector_each (i, &offers->index->uses) {
        const NameUse *use = &offers->index->uses.items[i];
        if (use->is_member && name_is(use->name, CURSOR_NAME))
            index_members_for_use(offers->index, use, offers->only, &offers->found);
    }
}

static void offer_in_code(Offers *offers)
{
    const Cursor *cursor = &offers->index->cursor;
    if (cursor->place == PLACE_MEMBER) {
        offer_members(offers);
        return;
    }
    if (cursor->place == PLACE_CODE && cursor->qualifier)
        offer_scope_members(offers);
    else if (cursor->place == PLACE_CODE)
        offer_visible(offers, false);
    offer_vocabulary(offers, cursor->place, NULL);
}

static void offer_all(Offers *offers)
{
    static const char *const directives[] = {"include", "define", "undef", "if",     "ifdef", "ifndef", "elif",
                                             "else",    "endif",  "error", "pragma", "line",  NULL};
    static const char *const glsl_directives[] = {"version", "extension", NULL};
    static const char *const behaviors[] = {"require", "enable", "warn", "disable", NULL};
    switch (offers->index->cursor.kind) {
    case CURSOR_IN_CODE:
        offer_in_code(offers);
        break;
    case CURSOR_AT_DIRECTIVE:
        offer_keywords(offers, directives);
        if (!offers->index->is_hlsl)
            offer_keywords(offers, glsl_directives);
        break;
    case CURSOR_AT_MACRO:
        offer_visible(offers, true);
        break;
    case CURSOR_AT_EXTENSION:
        for (Extension extension = NO_EXTENSION + 1; extension < EXTENSION_COUNT; extension++)
            offer(offers, SHC_SYMBOL_KEYWORD, extension_name(extension), NULL);
        break;
    case CURSOR_AT_BEHAVIOR:
        offer_keywords(offers, behaviors);
        break;
    default:
        break;
    }
}

/* A GLSL struct is called with a value for each field. */
static Entity *constructor_of(Index *index, const Entity *record)
{
    Text text = {.arena = index->arena};
    text_format(&text, "%s(", record->name->text);
    vector_each (i, &record->children) {
        const char *field = index_describe(index, record->children.items[i])->declaration;
        text_format(&text, "%s%s", i ? ", " : "", field ? field : "");
    }
    text_append_char(&text, ')');
    Entity *constructor = entity_builtin(index, SHC_SYMBOL_FUNCTION, record->name);
    constructor->description.declaration = text_string(&text);
    return constructor;
}

static bool is_function(const Entity *entity)
{
    return entity->visible.kind == SHC_SYMBOL_FUNCTION || entity->visible.kind == SHC_SYMBOL_METHOD;
}

void index_list_candidates(Index *index)
{
    const Cursor *cursor = &index->cursor;
    if (cursor->kind == CURSOR_NOWHERE)
        return;
    Offers offers = {.index = index, .at = index_cursor_location(index)};
    offers.within = index_enclosing(index, offers.at);
    if (index->query->kind != SHC_QUERY_COMPLETION)
        offers.only = name_of(index->context, cursor->word);
    offer_all(&offers);

    /* The first of a name hides the others, unless its overloads are wanted. */
    VECTOR(const shc_symbol *) symbols = {0};
    Map firsts = {0};
    vector_each (i, &offers.found) {
        Entity *entity = offers.found.items[i];
        MapValue *first = map_slot(index->arena, &firsts, map_key(entity->name));
        bool is_overload = offers.only && first->pointer && is_function(first->pointer) && is_function(entity);
        if ((first->pointer && !is_overload) || name_is(entity->name, CURSOR_NAME))
            continue;
        first->pointer = entity;
        if (index->query->kind == SHC_QUERY_CALL && !index->is_hlsl && entity->visible.kind == SHC_SYMBOL_STRUCT)
            entity = constructor_of(index, entity);
        for (Entity *declaration = entity; declaration; declaration = declaration->redeclaration)
            entity_publish(index, declaration);
        vector_push(index->arena, &symbols, &entity->visible);
    }
    shc_candidates candidates = {
        .symbols = symbols.items,
        .count = symbols.count,
        .word = {index->cursor_file->name, cursor->start, cursor->end},
        .is_path = cursor->kind == CURSOR_AT_PATH,
        .argument = cursor->argument,
    };
    index->candidates = arena_clone(index->arena, &candidates);
}
