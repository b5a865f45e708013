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

static NOINLINE Name *add(Context *context, const char *text, size_t length, uint32_t hash)
{
    NameTable *table = &context->names;
    if (table->count >= table->capacity / 2)
        grow(context);
    uint32_t index = hash & (table->capacity - 1);
    while (table->slots[index])
        index = (index + 1) & (table->capacity - 1);
    Name *name = arena_allocate(&context->arena, offsetof(Name, text) + length + 1);
    name->hash = hash;
    name->length = (uint32_t)length;
    memcpy(name->text, text, length);
    table->count++;
    return table->slots[index] = name;
}

/* Names are too short to be worth a call to memcmp. The last load overlaps the one before it. */
static inline bool are_equal(const char *left, const char *right, size_t length)
{
    if (length < 4)
        return !length ||
               (left[0] == right[0] && left[length / 2] == right[length / 2] && left[length - 1] == right[length - 1]);
    for (size_t at = 0; at + 4 < length; at += 4)
        if (memcmp(left + at, right + at, 4) != 0)
            return false;
    return memcmp(left + length - 4, right + length - 4, 4) == 0;
}

Name *name_intern(Context *context, const char *text, size_t length)
{
    const NameTable *table = &context->names;
    uint32_t hash = (uint32_t)hash_bytes(text, length), mask = table->capacity - 1;
    if (UNLIKELY(!table->capacity))
        return add(context, text, length, hash);
    for (uint32_t index = hash & mask; table->slots[index]; index = (index + 1) & mask) {
        Name *name = table->slots[index];
        if (name->hash == hash && name->length == length && are_equal(name->text, text, length))
            return name;
    }
    return add(context, text, length, hash);
}

Name *name_of(Context *context, const char *string)
{
    return name_intern(context, string, strlen(string));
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
