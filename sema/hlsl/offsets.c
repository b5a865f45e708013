/* Checks the offsets that packoffset, register(cN) and vk::offset state. */
#include <stdlib.h>

#include "ast/layout.h"
#include "sema/hlsl/boundary.h"
#include "sema/liveness.h"

typedef struct Span {
    uint64_t start;
    uint64_t end;
    const Member *member;
} Span;

typedef struct OffsetCheck {
    Hlsl *hlsl;
    Map checked; /* records, with the packing that they were checked for */
} OffsetCheck;

static bool states_offset(const Member *member)
{
    return layout_has(member->qualifiers, LAYOUT_OFFSET);
}

static int compare_spans(const void *left, const void *right)
{
    const Span *first = left;
    const Span *second = right;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return first->member < second->member ? -1 : 1;
}

static void check_alignment(Hlsl *hlsl, const Span *span, LayoutRules rules)
{
    Qualifiers unplaced = *span->member->qualifiers;
    layout_clear(&unplaced, LAYOUT_OFFSET);
    Member natural = *span->member;
    natural.qualifiers = &unplaced;
    uint64_t end = span->start;
    uint64_t aligned = layout_place_member(&natural, rules, &end);
    if (aligned != span->start)
        report_error(hlsl->context, natural.at, natural.name->text,
                     "offset %u is misaligned for a '%s' in this layout; the next that fits is %u",
                     (uint32_t)span->start, sema_spell(&hlsl->sema, natural.type), (uint32_t)aligned);
}

static void check_record(OffsetCheck *check, const Record *record, LayoutRules rules)
{
    Hlsl *hlsl = check->hlsl;
    if (map_slot(hlsl->arena, &check->checked, map_key(record) + rules.packing)->number++)
        return;
    Span *spans = arena_array(hlsl->arena, Span, record->members.count + 1);
    uint64_t end = 0;
    vector_each (index, &record->members) {
        const Member *member = &record->members.items[index];
        uint64_t start = layout_place_member(member, rules, &end);
        spans[index] = (Span){start, end, member};
        if (states_offset(member))
            check_alignment(hlsl, &spans[index], rules);
        if (type_is_record(type_innermost(member->type)))
            check_record(check, type_innermost(member->type)->record, layout_rules_within(rules, member));
    }
    qsort(spans, record->members.count, sizeof *spans, compare_spans);
    for (uint32_t index = 1; index < record->members.count; index++) {
        const Member *member = spans[index].member;
        if (spans[index].start < spans[index - 1].end)
            report_error(hlsl->context, member->at, member->name->text, "at offset %u, overlaps '%s'",
                         (uint32_t)spans[index].start, spans[index - 1].member->name->text);
    }
}

/* DXC puts the globals that state no register after all those that do. */
static void place_globals(Hlsl *hlsl, const Symbol *globals)
{
    LayoutRules rules = layout_rules(hlsl->settings, globals->qualifiers);
    Record *record = globals->type->record;
    uint64_t end = 0;
    vector_each (index, &record->members) {
        uint64_t own_end = 0;
        if (states_offset(&record->members.items[index]))
            layout_place_member(&record->members.items[index], rules, &own_end);
        end = MAX(end, own_end);
    }
    vector_each (index, &record->members) {
        Member *member = &record->members.items[index];
        if (!states_offset(member))
            member->qualifiers = qualifiers_with_layout(hlsl->arena, member->qualifiers, LAYOUT_OFFSET,
                                                        (uint32_t)layout_place_member(member, rules, &end));
    }
}

void check_offsets(Hlsl *hlsl)
{
    if (!hlsl->interface->states_offsets || hlsl->context->diagnostics.error_count)
        return;
    if (hlsl->conventions.direct3d_semantics && hlsl->interface->globals)
        place_globals(hlsl, hlsl->interface->globals);
    if (!must_be_valid(hlsl))
        return;
    /* glslang's users may keep a wrong buffer that the entry point does not use. */
    const bool *live = hlsl->conventions.strict ? NULL : live_symbols(hlsl->context, hlsl->sema.unit);
    OffsetCheck check = {hlsl};
    const Nodes *objects = &hlsl->sema.unit->objects->list;
    vector_each (index, objects) {
        const Symbol *block = objects->items[index]->symbol;
        const Type *type = type_innermost(block->type);
        if (type->kind == TYPE_BLOCK && block->qualifiers->packing != PACKING_NONE && (!live || live[block->id]))
            check_record(&check, type->record, layout_rules(hlsl->settings, block->qualifiers));
    }
}
