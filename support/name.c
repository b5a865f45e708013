#include "support/name.h"

#include "support/context.h"

enum { FIRST_CAPACITY = 256 };

static void grow(Context *context)
{
    NameTable old = context->names;
    uint32_t capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    Name **slots = arena_array(&context->arena, Name *, capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (!old.slots[i])
            continue;
        uint32_t index = old.slots[i]->hash & (capacity - 1);
        while (slots[index])
            index = (index + 1) & (capacity - 1);
        slots[index] = old.slots[i];
    }
    context->names = (NameTable){.slots = slots, .count = old.count, .capacity = capacity};
}

/* With no text yet. */
static Name *add(Context *context, size_t length, uint32_t hash)
{
    NameTable *table = &context->names;
    if (table->count >= table->capacity / 2)
        grow(context);
    uint32_t index = hash & (table->capacity - 1);
    while (table->slots[index])
        index = (index + 1) & (table->capacity - 1);
    Name *name = arena_allocate(&context->arena, offsetof(Name, text) + MAX(length + 1, NAME_HEAD));
    name->hash = hash;
    name->length = (uint32_t)length;
    table->count++;
    return table->slots[index] = name;
}

typedef struct Head {
    uint64_t words[NAME_HEAD / sizeof(uint64_t)];
} Head;

static inline Head head_at(const void *bytes)
{
    Head head;
    memcpy(&head, bytes, sizeof head);
    return head;
}

static inline Name *intern_short(Context *context, Head head, size_t length)
{
    const NameTable *table = &context->names;
    uint32_t hash = (uint32_t)hash_mix(hash_mix(0, head.words[0]), head.words[1]), mask = table->capacity - 1;
    for (uint32_t index = hash & mask; table->capacity && table->slots[index]; index = (index + 1) & mask) {
        Name *name = table->slots[index];
        Head own = head_at(name->text);
        if (!((own.words[0] ^ head.words[0]) | (own.words[1] ^ head.words[1]) | (name->length ^ length)))
            return name;
    }
    Name *name = add(context, length, hash);
    memcpy(name->text, &head, sizeof head);
    return name;
}

static NOINLINE Name *intern_long(Context *context, const char *text, size_t length)
{
    const NameTable *table = &context->names;
    uint32_t hash = (uint32_t)hash_bytes(text, length), mask = table->capacity - 1;
    for (uint32_t index = hash & mask; table->capacity && table->slots[index]; index = (index + 1) & mask) {
        Name *name = table->slots[index];
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0)
            return name;
    }
    Name *name = add(context, length, hash);
    memcpy(name->text, text, length);
    return name;
}

Name *name_intern(Context *context, const char *text, size_t length)
{
    if (length >= NAME_HEAD)
        return intern_long(context, text, length);
    Head head = {{0}};
    if (length)
        memcpy(&head, text, length);
    return intern_short(context, head, length);
}

Name *name_intern_within(Context *context, const char *text, size_t length, const char *limit)
{
    static const int8_t masks[2 * NAME_HEAD] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    if (UNLIKELY(length >= NAME_HEAD || limit - text < NAME_HEAD))
        return name_intern(context, text, length);
    Head head = head_at(text), mask = head_at(masks + NAME_HEAD - length);
    return intern_short(context, (Head){{head.words[0] & mask.words[0], head.words[1] & mask.words[1]}}, length);
}

Name *name_of(Context *context, const char *string)
{
    return name_intern(context, string, strlen(string));
}

Name *name_join(Context *context, const Name *first, const char *separator, const Name *second)
{
    size_t start = first->length + strlen(separator), length = start + second->length;
    char *text = arena_allocate(&context->scratch, length + NAME_HEAD);
    memcpy(text, first->text, first->length);
    memcpy(text + first->length, separator, start - first->length);
    memcpy(text + start, second->text, second->length);
    return name_intern_within(context, text, length, text + length + NAME_HEAD);
}

Name *name_format(Context *context, const char *format, ...)
{
    Text text = {.arena = &context->scratch};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    const char *string = text_string(&text);
    return name_intern(context, string, text.length);
}

void names_forget_meanings(Context *context)
{
    for (uint32_t i = 0; i < context->names.capacity; i++)
        if (context->names.slots[i])
            memset(context->names.slots[i], 0, offsetof(Name, hash));
}
