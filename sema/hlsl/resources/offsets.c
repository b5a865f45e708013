/* Checks the offsets that packoffset, register(cN) and vk::offset state. */
#include "sema/hlsl/resources/state.h"
#include "sema/link/liveness.h"
#include "sema/overlap.h"

typedef struct OffsetCheck {
    Hlsl *hlsl;
    Severity severity;
    Map checked; /* records, with the packing that they were checked for */
} OffsetCheck;

static bool states_offset(const Member *member)
{
    return layout_has(member->qualifiers, LAYOUT_OFFSET);
}

static void check_alignment(const OffsetCheck *check, const Member *member, uint64_t start, LayoutRules rules)
{
    uint64_t aligned = layout_next_fit(member, rules, start);
    if (aligned != start)
        report(check->hlsl->context, check->severity, member->at, member->name->text,
               "offset %u is misaligned for a '%s' in this layout; the next that fits is %u", (uint32_t)start,
               sema_spell(&check->hlsl->sema, member->type), (uint32_t)aligned);
}

static void check_record(OffsetCheck *check, const Record *record, LayoutRules rules)
{
    Hlsl *hlsl = check->hlsl;
    uint64_t *checked = &map_slot(hlsl->arena, &check->checked, map_key(record) + rules.packing)->number;
    if (*checked & BIT(check->severity))
        return;
    *checked |= BIT(check->severity);
    uint64_t end = 0;
    vector_each (index, &record->members) {
        const Member *member = &record->members.items[index];
        uint64_t start = layout_place_member(member, rules, &end);
        if (states_offset(member))
            check_alignment(check, member, start, rules);
        if (type_is_record(type_innermost(member->type)))
            check_record(check, type_innermost(member->type)->record, layout_rules_within(rules, member));
    }
    report_overlaps(hlsl->context, check->severity, record, rules);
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
    if (!hlsl->resources->states_offsets || hlsl->context->diagnostics.error_count)
        return;
    if (hlsl->conventions.globals_follow_registers && hlsl->resources->globals)
        place_globals(hlsl, hlsl->resources->globals);
    /* glslang's users may keep a wrong buffer that the entry point does not use. */
    const bool *live = hlsl->conventions.strict ? NULL : live_symbols(hlsl->context, hlsl->sema.unit);
    OffsetCheck check = {hlsl};
    const Nodes *objects = &hlsl->sema.unit->objects->list;
    vector_each (index, objects) {
        const Symbol *block = objects->items[index]->symbol;
        const Type *type = type_innermost(block->type);
        check.severity = !live || live[block->id] ? SEVERITY_ERROR : SEVERITY_CAUTION;
        if (type->kind == TYPE_BLOCK && block->qualifiers->packing != PACKING_NONE)
            check_record(&check, type->record, layout_rules(hlsl->settings, block->qualifiers));
    }
}
