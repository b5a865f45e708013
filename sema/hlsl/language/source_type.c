/* Interns source types, and spells them. */
#include "sema/hlsl/language/state.h"

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

static uint64_t term_hash(SourceHead head, const SourceType *const *parts, uint32_t count)
{
    uint64_t hash = mix(mix(mix(0, head.kind), map_key(head.head)), (uint64_t)head.number);
    for (uint32_t index = 0; index < count; index++)
        hash = mix(hash, map_key(parts[index]));
    return hash;
}

static bool is_term(const SourceType *term, SourceHead head, const SourceType *const *parts, uint32_t count)
{
    if (term->kind != head.kind || term->head != head.head || term->number != head.number || term->count != count)
        return false;
    for (uint32_t index = 0; index < count; index++)
        if (term->parts[index] != parts[index])
            return false;
    return true;
}

static const SourceType *search(const SourceType *term, SourceHead head, const SourceType *const *parts, uint32_t count)
{
    while (term && !is_term(term, head, parts, count))
        term = term->same_hash;
    return term;
}

const SourceType *source_find(Hlsl *hlsl, SourceHead head, const SourceType *const *parts, uint32_t count)
{
    return search(map_get(&hlsl->language->terms, term_hash(head, parts, count)).constant, head, parts, count);
}

const SourceType *source_term(Hlsl *hlsl, SourceHead head, const SourceType *const *parts, uint32_t count)
{
    MapValue *bucket = map_slot(hlsl->arena, &hlsl->language->terms, term_hash(head, parts, count));
    const SourceType *found = search(bucket->constant, head, parts, count);
    if (found)
        return found;
    SourceType *term = arena_allocate(hlsl->arena, sizeof(SourceType) + (count * sizeof(const SourceType *)));
    term->kind = head.kind;
    term->head = head.head;
    term->number = head.number;
    term->count = count;
    uint64_t open_parts = 0;
    for (uint32_t index = 0; index < count; index++) {
        term->parts[index] = parts[index];
        open_parts += parts[index]->open_size;
    }
    term->is_dependent = open_parts || head.kind == SOURCE_PARAMETER || head.kind == SOURCE_DEPENDENT;
    term->open_size = (uint16_t)MIN(open_parts + term->is_dependent, UINT16_MAX);
    term->same_hash = bucket->constant;
    bucket->constant = term;
    return term;
}

const SourceType *source_leaf(Hlsl *hlsl, SourceKind kind, const void *head, int64_t number)
{
    return source_term(hlsl, (SourceHead){kind, head, number}, NULL, 0);
}

const SourceType *source_integer(Hlsl *hlsl, int64_t value)
{
    return source_leaf(hlsl, SOURCE_INTEGER, NULL, value);
}

const SourceType *source_scalar(Hlsl *hlsl, SourceScalar scalar)
{
    assert(scalar < SOURCE_SCALAR_COUNT);
    const SourceType **known = &hlsl->language->scalars[scalar];
    if (!*known)
        *known = source_leaf(hlsl, SOURCE_SCALAR, NULL, scalar);
    return *known;
}

const SourceType *source_const(Hlsl *hlsl, const SourceType *type)
{
    if (type->kind == SOURCE_CONST || type->kind == SOURCE_REFERENCE || type->kind == SOURCE_ERROR)
        return type;
    return source_term(hlsl, (SourceHead){.kind = SOURCE_CONST}, &type, 1);
}

SourceFacts *source_facts(Hlsl *hlsl, const SourceType *term)
{
    if (!term->facts)
        ((SourceType *)term)->facts = arena_new(hlsl->arena, SourceFacts);
    return term->facts;
}

const SourceType *source_component(const SourceType *type)
{
    type = source_unqualified(type);
    if (type->kind == SOURCE_VECTOR || type->kind == SOURCE_MATRIX)
        return type->parts[0];
    return type->kind == SOURCE_SCALAR || type->kind == SOURCE_ENUM ? type : NULL;
}

SourceScalar source_scalar_of(const SourceType *numeric)
{
    const SourceType *component = source_component(numeric);
    assert(component);
    return (SourceScalar)component->number;
}

/* Spelling. */

static const char scalar_spellings[SOURCE_SCALAR_COUNT][16] = {
    [SOURCE_BOOL] = "bool",
    [SOURCE_INT16] = "int16_t",
    [SOURCE_UINT16] = "uint16_t",
    [SOURCE_INT] = "int",
    [SOURCE_UINT] = "uint",
    [SOURCE_INT64] = "int64_t",
    [SOURCE_UINT64] = "uint64_t",
    [SOURCE_FLOAT16] = "float16_t",
    [SOURCE_FLOAT] = "float",
    [SOURCE_DOUBLE] = "double",
    [SOURCE_HALF] = "half",
    [SOURCE_MIN16FLOAT] = "min16float",
    [SOURCE_MIN10FLOAT] = "min10float",
    [SOURCE_MIN16INT] = "min16int",
    [SOURCE_MIN12INT] = "min12int",
    [SOURCE_MIN16UINT] = "min16uint",
    [SOURCE_INT8_PACKED] = "int8_t4_packed",
    [SOURCE_UINT8_PACKED] = "uint8_t4_packed",
};

/* Pair<Pair<...>, Pair<...>> doubles at each level, so a spelling is cut off. That bounds the recursion too. */
enum { LONGEST_SPELLING = 512 };

static void append_term(Hlsl *hlsl, Text *text, const SourceType *term);

void source_append_arguments(Hlsl *hlsl, Text *text, const SourceType *const *arguments, uint32_t count)
{
    text_append_char(text, '<');
    for (uint32_t index = 0; index < count; index++) {
        text_append(text, index ? ", " : "");
        if (text->length > LONGEST_SPELLING) {
            text_append(text, "...");
            break;
        }
        append_term(hlsl, text, arguments[index]);
    }
    text_append_char(text, '>');
}

static void append_array(Hlsl *hlsl, Text *text, const SourceType *array)
{
    const SourceType *element = array;
    while (element->kind == SOURCE_ARRAY)
        element = element->parts[0];
    append_term(hlsl, text, element);
    for (; array != element; array = array->parts[0]) {
        text_append_char(text, '[');
        if (array->count > 1)
            append_term(hlsl, text, array->parts[1]);
        text_append_char(text, ']');
    }
}

static void append_term(Hlsl *hlsl, Text *text, const SourceType *term)
{
    switch (term->kind) {
    case SOURCE_VOID:
    case SOURCE_STRING:
        text_append(text, term->kind == SOURCE_VOID ? "void" : "string");
        break;
    case SOURCE_SCALAR:
        text_append(text, scalar_spellings[term->number]);
        break;
    case SOURCE_VECTOR:
    case SOURCE_MATRIX:
        for (uint32_t index = 0; index < term->count; index++) {
            text_append(text, index == 2 ? "x" : "");
            append_term(hlsl, text, term->parts[index]);
        }
        break;
    case SOURCE_ARRAY:
        append_array(hlsl, text, term);
        break;
    case SOURCE_CONST:
        text_append(text, "const ");
        append_term(hlsl, text, term->parts[0]);
        break;
    case SOURCE_REFERENCE:
        append_term(hlsl, text, term->parts[0]);
        text_append(text, " &");
        break;
    case SOURCE_INTEGER:
        text_append_integer(text, term->number);
        break;
    default:
        text_append(text, term->facts && term->facts->name ? term->facts->name->text : "?");
        if (term->count)
            source_append_arguments(hlsl, text, term->parts, term->count);
        break;
    }
}

const char *source_spelling(Hlsl *hlsl, const SourceType *type)
{
    Text text = {.arena = &hlsl->context->scratch};
    append_term(hlsl, &text, type);
    return text_string(&text);
}
