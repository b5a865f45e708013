/* Joins the front end's log with the declarations: which entity each name in the text means. */
#include <stdlib.h>

#include "driver/index/state.h"

/* Where several accounts of one name in the text differ, only the best are kept. */
typedef enum Evidence {
    EVIDENCE_SCOPE,    /* the index's own lookup */
    EVIDENCE_OVERLOAD, /* some function of that name */
    EVIDENCE_BUILTIN,  /* a call that succeeded */
    EVIDENCE_RESOLVED, /* sema's own answer */
    EVIDENCE_DECLARED,
} Evidence;

typedef struct Finding {
    shc_occurrence occurrence;
    Evidence evidence;
    uint32_t order; /* makes the sort stable */
} Finding;

typedef struct Findings {
    Index *index;
    VECTOR(Finding) all;
    Spots spots;
    Entities members;
} Findings;

static Entity *builtin_for(Index *index, const void *key, shc_symbol_kind kind, const Name *name)
{
    Entity *entity = map_get(&index->builtins, map_key(key)).pointer;
    if (!entity) {
        entity = entity_builtin(index, kind, name);
        map_slot(index->arena, &index->builtins, map_key(key))->pointer = entity;
    }
    return entity;
}

static shc_symbol_kind builtin_kind(const Symbol *symbol)
{
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_MEMBER)
        return symbol->kind == SYMBOL_NAMESPACE ? SHC_SYMBOL_NAMESPACE : SHC_SYMBOL_TYPE;
    return symbol->value ? SHC_SYMBOL_CONSTANT : SHC_SYMBOL_VARIABLE;
}

/* NULL for a mention of a member or a call, and for what the compiler made up. */
static Entity *entity_mentioned(Index *index, const Mention *mention)
{
    if (mention->kind == MENTION_FUNCTION)
        return entity_at(index, mention->function->at, mention->name);
    if (mention->kind != MENTION_SYMBOL)
        return NULL;
    const Symbol *symbol = mention->symbol;
    bool is_builtin = symbol->is_builtin || symbol->at == NO_LOCATION;
    Entity *entity = is_builtin ? builtin_for(index, symbol, builtin_kind(symbol), mention->name)
                                : entity_at(index, symbol->at, mention->name);
    if (entity && !entity->symbol)
        entity->symbol = symbol;
    return entity;
}

/* In a macro's body, a name may mean a macro or a global that is declared later. */
static Entity *look_up_use(Index *index, const NameUse *use, Entities *members)
{
    bool is_in_macro = use->within && use->within->visible.kind == SHC_SYMBOL_MACRO;
    if (!use->owner && !use->is_member)
        return index_look_up(index, use->name, use->within, is_in_macro ? UINT32_MAX : use->at);
    members->count = 0;
    index_members_for_use(index, use, use->name, members);
    return members->count ? members->items[0] : NULL;
}

void index_resolve(Index *index)
{
    NameMap resolved = {0};
    vector_each (i, &index->log.mentions) {
        Mention *mention = &index->log.mentions.items[i];
        mention->name = index_bare_name(index, mention->name);
        Entity *entity = entity_mentioned(index, mention);
        if (!entity)
            continue;
        name_map_add(index->arena, &resolved, mention->at, mention->name)->entity = entity;
        Entity *declared = entity_at(index, mention->at, mention->name);
        if (declared && mention->kind == MENTION_FUNCTION && declared->at == mention->at &&
            !index_is_from_macro(index, mention->at))
            entity_merge(declared, entity);
    }
    Entities members = {0};
    vector_each (i, &index->uses) {
        NameUse *use = &index->uses.items[i];
        const NameEntry *entry = name_map_find(&resolved, use->at, use->name);
        if (!use->meaning)
            use->meaning = entry ? entry->entity : look_up_use(index, use, &members);
    }
}

/* Occurrences. */

static Finding *add_finding(Findings *findings, shc_range range, const Entity *entity, Evidence evidence)
{
    Finding finding = {{range, &entity->canonical->visible}, evidence, findings->all.count};
    vector_push(findings->index->arena, &findings->all, finding);
    return &vector_last(&findings->all);
}

static void add_name(Findings *findings, Location at, const Entity *entity, Access access, Evidence evidence)
{
    Index *index = findings->index;
    index_find_spellings(index, at, entity->name, access, &findings->spots);
    bool declares = evidence == EVIDENCE_DECLARED;
    vector_each (i, &findings->spots) {
        shc_range range = index_range(index, findings->spots.items[i], entity->name->length);
        add_finding(findings, range, entity, evidence)->occurrence.is_declaration = declares && i == 0;
    }
    if (findings->spots.count || !entity->name->length || entity->visible.is_builtin || !index_is_from_macro(index, at))
        return;
    Spot call = index_written_spot(index, at);
    uint32_t length = (uint32_t)cursor_word_length(call.file->text + call.offset);
    shc_occurrence *pasted =
        &add_finding(findings, index_range(index, call, length), entity, EVIDENCE_RESOLVED)->occurrence;
    pasted->is_pasted = true;
    pasted->is_declaration = declares;
}

static void add_member(Findings *findings, const Mention *mention)
{
    findings->members.count = 0;
    index_type_members(findings->index, mention->object->type, mention->name, &findings->members);
    if (!findings->members.count)
        return;
    const Entity *member = findings->members.items[0];
    bool is_method = member->visible.kind == SHC_SYMBOL_METHOD;
    add_name(findings, mention->at, member, ACCESS_MEMBER, is_method ? EVIDENCE_OVERLOAD : EVIDENCE_RESOLVED);
}

static void add_mention(Findings *findings, const Mention *mention)
{
    Index *index = findings->index;
    if (mention->kind == MENTION_MEMBER) {
        add_member(findings, mention);
    } else if (mention->kind == MENTION_CALL && !type_is_error(mention->call->result)) {
        Entity *callee = entity_builtin(index, SHC_SYMBOL_FUNCTION, mention->name);
        callee->call = mention->call;
        add_name(findings, mention->at, callee, ACCESS_EITHER, EVIDENCE_BUILTIN);
    }
    const Entity *entity = entity_mentioned(index, mention);
    if (!entity || entity->at == mention->at)
        return;
    bool is_overload_set = mention->kind == MENTION_SYMBOL && mention->symbol->kind == SYMBOL_FUNCTION;
    const Entity *owner = entity->canonical->parent;
    bool may_follow_dot = owner && owner->visible.kind == SHC_SYMBOL_STRUCT && entity->visible.kind != SHC_SYMBOL_FIELD;
    add_name(findings, mention->at, entity, may_follow_dot ? ACCESS_EITHER : ACCESS_PLAIN,
             is_overload_set ? EVIDENCE_OVERLOAD : EVIDENCE_RESOLVED);
}

static void add_macro_mention(Findings *findings, const MacroMention *mention)
{
    Index *index = findings->index;
    const Entity *macro = entity_at(index, mention->defined_at, mention->name);
    /* A guard is tested before it is defined. */
    if (!macro && !mention->expanded_at)
        macro = map_get(&index->latest, map_key(mention->name)).constant;
    if (!macro && mention->expanded_at)
        macro = builtin_for(index, mention->name, SHC_SYMBOL_MACRO, mention->name);
    if (macro && macro->visible.kind == SHC_SYMBOL_MACRO)
        add_name(findings, mention->at, macro, ACCESS_EITHER, EVIDENCE_RESOLVED);
}

static void add_inclusion(Findings *findings, const Inclusion *inclusion)
{
    Index *index = findings->index;
    Spot spot = index_spot(index, inclusion->at);
    const char *opening = spot.file->text + spot.offset;
    opening += strcspn(opening, "\"<\r\n");
    if (!inclusion->file || (*opening != '"' && *opening != '<'))
        return;
    Entity *file = builtin_for(index, inclusion->file, SHC_SYMBOL_FILE, name_of(index->context, inclusion->file->name));
    file->visible.is_builtin = false;
    file->visible.name_range = (shc_range){inclusion->file->name, 0, 0};
    file->visible.extent = (shc_range){inclusion->file->name, 0, inclusion->file->length};
    spot.offset = (uint32_t)(opening + 1 - spot.file->text);
    add_finding(findings, index_range(index, spot, (uint32_t)strcspn(opening + 1, "\">\r\n")), file, EVIDENCE_RESOLVED);
}

static int compare_findings(const void *left, const void *right)
{
    const Finding *one = left;
    const Finding *other = right;
    const shc_range *ours = &one->occurrence.range;
    const shc_range *theirs = &other->occurrence.range;
    int order = ours->file == theirs->file ? 0 : strcmp(ours->file, theirs->file);
    if (order)
        return order;
    if (ours->start != theirs->start)
        return ours->start < theirs->start ? -1 : 1;
    if (one->evidence != other->evidence)
        return one->evidence > other->evidence ? -1 : 1;
    return one->order < other->order ? -1 : 1;
}

static bool is_same_place(const shc_range *one, const shc_range *other)
{
    return one->start == other->start && one->file == other->file;
}

/* One macro may declare a thing of its own at each call, and each call of a built-in has an entity. */
static bool is_same_symbol(const shc_symbol *one, const shc_symbol *other)
{
    return one == other || (one->name == other->name && is_same_place(&one->name_range, &other->name_range));
}

/* Keeps the best findings at each place, and each symbol once. A few symbols show that a place has several. */
static void keep_best(Index *index, const Finding *findings, uint32_t count)
{
    enum { MOST_SYMBOLS_AT_A_PLACE = 64 };
    for (uint32_t i = 0; i < count;) {
        const Finding *best = &findings[i];
        uint32_t first = index->occurrences.count;
        for (; i < count && is_same_place(&findings[i].occurrence.range, &best->occurrence.range); i++) {
            bool is_kept = findings[i].evidence >= MIN(best->evidence, EVIDENCE_RESOLVED) &&
                           index->occurrences.count - first < MOST_SYMBOLS_AT_A_PLACE;
            for (uint32_t kept = first; is_kept && kept < index->occurrences.count; kept++)
                is_kept = !is_same_symbol(index->occurrences.items[kept].symbol, findings[i].occurrence.symbol);
            if (is_kept)
                vector_push(index->arena, &index->occurrences, findings[i].occurrence);
        }
    }
}

/* A file that is included again, perhaps only to find its guard defined, is shown as it was read first. */
static bool is_in_first_reading(const Index *index, Map *first_readings, Location at)
{
    Place place = source_exact_place(index->context, at);
    return map_get(first_readings, map_key(place.file)).number == place.included_at + UINT64_C(1);
}

/* From the line after the directive that starts the group to the line of the one that ends it. */
static void add_inactive_region(Index *index, SkippedGroup group)
{
    Spot start = index_spot(index, group.start);
    const char *text = start.file->text;
    uint32_t end = MIN(start.offset + (group.end - group.start), start.file->length);
    while (end > start.offset && end < start.file->length && !strchr("\r\n", text[end - 1]))
        end--;
    start.offset += (uint32_t)strcspn(text + start.offset, "\r\n");
    start.offset += strncmp(text + start.offset, "\r\n", 2) == 0 ? 2 : 1;
    if (start.offset >= end)
        return;
    shc_range range = index_range(index, start, end - start.offset);
    if (range.file)
        vector_push(index->arena, &index->inactive, range);
}

static void list_inactive_regions(Index *index)
{
    Map first_readings = {0};
    const SourceMap *map = &index->context->sources;
    for (uint32_t i = map->segments.count; i--;)
        map_slot(index->arena, &first_readings, map_key(map->segments.items[i].file))->number =
            map->segments.items[i].included_at + UINT64_C(1);
    vector_each (i, &index->log.skipped)
        if (is_in_first_reading(index, &first_readings, index->log.skipped.items[i].start))
            add_inactive_region(index, index->log.skipped.items[i]);
}

void index_list_occurrences(Index *index)
{
    Findings findings = {.index = index};
    const IndexLog *log = &index->log;
    vector_each (i, &index->entities)
        add_name(&findings, index->entities.items[i]->at, index->entities.items[i], ACCESS_PLAIN, EVIDENCE_DECLARED);
    vector_each (i, &log->macro_mentions)
        add_macro_mention(&findings, &log->macro_mentions.items[i]);
    vector_each (i, &log->mentions)
        add_mention(&findings, &log->mentions.items[i]);
    vector_each (i, &index->uses) {
        const NameUse *use = &index->uses.items[i];
        if (use->meaning)
            add_name(&findings, use->at, use->meaning, use->is_member ? ACCESS_MEMBER : ACCESS_PLAIN, EVIDENCE_SCOPE);
    }
    vector_each (i, &log->inclusions)
        add_inclusion(&findings, &log->inclusions.items[i]);

    uint32_t count = 0;
    vector_each (i, &findings.all)
        if (findings.all.items[i].occurrence.range.file)
            findings.all.items[count++] = findings.all.items[i];
    if (count)
        qsort(findings.all.items, count, sizeof(Finding), compare_findings);
    keep_best(index, findings.all.items, count);
    list_inactive_regions(index);
}
