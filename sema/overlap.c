#include "sema/overlap.h"

#include <stdlib.h>

typedef struct ByteSpan {
    uint64_t start;
    uint64_t end;
    const Member *member;
} ByteSpan;

static int compare_spans(const void *left, const void *right)
{
    const ByteSpan *first = left;
    const ByteSpan *second = right;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return first->member < second->member ? -1 : 1;
}

void report_overlaps(Context *context, Severity severity, const Record *record, LayoutRules rules)
{
    ByteSpan *spans = arena_array(&context->scratch, ByteSpan, record->members.count + 1);
    uint64_t end = 0;
    vector_each (index, &record->members) {
        const Member *member = &record->members.items[index];
        uint64_t start = layout_place_member(member, rules, &end);
        spans[index] = (ByteSpan){start, end, member};
    }
    qsort(spans, record->members.count, sizeof *spans, compare_spans);
    for (uint32_t index = 1; index < record->members.count; index++) {
        const Member *member = spans[index].member;
        if (spans[index].start < spans[index - 1].end)
            report(context, severity, member->at, member->name->text, "at offset %u, overlaps '%s'",
                   (uint32_t)spans[index].start, spans[index - 1].member->name->text);
    }
}
