/* Making values, and finding them again by their contents. */
#include "codegen/ir/ir.h"

enum { FIRST_SLOTS = 256 };

IrValue *ir_new_value(Ir *ir, const IrDraft *draft)
{
    uint32_t count = draft->operands.count;
    assert(count <= UINT16_MAX);
    IrValue *value = arena_allocate(ir->arena, sizeof *value + count * sizeof(uint32_t));
    value->opcode = draft->opcode;
    value->count = count;
    value->effect = draft->effect;
    value->marks = draft->marks;
    value->id = ir->values.count;
    value->type = draft->type;
    value->literals = draft->literals;
    value->number = draft->version;
    for (uint32_t index = 0; index < count; index++)
        value->operands[index] = draft->operands.items[index];
    vector_push(ir->arena, &ir->values, value);
    return value;
}

IrDraft ir_draft_of(const IrValue *value)
{
    return (IrDraft){value->opcode,           value->type,          ir_operands(value, 0), value->literals,
                     .effect = value->effect, .marks = value->marks};
}

static uint32_t hash_draft(const IrDraft *draft)
{
    const uint64_t multiplier = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = ((uint64_t)(draft->type + draft->version) << 16 | draft->opcode) * multiplier;
    for (uint32_t index = 0; index < draft->operands.count; index++)
        hash = (hash + draft->operands.items[index]) * multiplier;
    return hash >> 32;
}

static bool equals_draft(const IrValue *value, const IrDraft *draft)
{
    if (value->opcode != draft->opcode || value->type != draft->type || value->count != draft->operands.count)
        return false;
    if (value->block && (value->number != draft->version || (value->marks ^ draft->marks) & (IR_RELAXED | IR_PRECISE)))
        return false;
    for (uint32_t index = 0; index < value->count; index++)
        if (value->operands[index] != draft->operands.items[index])
            return false;
    return true;
}

static NOINLINE void grow_table(Ir *ir, IrTable *table)
{
    IrTable grown = {.capacity = table->capacity ? 4 * table->capacity : FIRST_SLOTS, .count = table->count};
    grown.slots = arena_array(table == &ir->interned ? ir->arena : ir->scratch, IrSlot, grown.capacity);
    for (uint32_t old = 0; old < table->capacity; old++) {
        if (!table->slots[old].id)
            continue;
        uint32_t at = table->slots[old].hash;
        while (grown.slots[at & (grown.capacity - 1)].id)
            at++;
        grown.slots[at & (grown.capacity - 1)] = table->slots[old];
    }
    *table = grown;
}

IrSlot *ir_table_slot(Ir *ir, IrTable *table, const IrDraft *draft)
{
    if (UNLIKELY(2 * table->count >= table->capacity))
        grow_table(ir, table);
    uint32_t hash = hash_draft(draft);
    for (uint32_t at = hash;; at++) {
        IrSlot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->id) {
            slot->hash = hash;
            table->count++;
            return slot;
        }
        if (slot->hash == hash && equals_draft(ir_value(ir, slot->id), draft))
            return slot;
    }
}

Location ir_location(const Ir *ir, Id origin)
{
    const Words *origins = &ir->source->origins;
    return origin && origin < origins->count ? origins->items[origin] : NO_LOCATION;
}

const uint32_t *ir_decoration(const Ir *ir, Id origin, SpvDecoration decoration)
{
    assert(origin < ir->source_bound);
    list_each (const IrNote, note, ir->notes[origin])
        if (reader_opcode(note->words) == SpvOpDecorate && note->words[2] == decoration)
            return note->words;
    return NULL;
}
