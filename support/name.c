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

Name *name_intern(Context *context, const char *text, size_t length)
{
    NameTable *table = &context->names;
    if (UNLIKELY(table->count >= table->capacity / 2))
        grow(context);
    uint32_t hash = (uint32_t)hash_bytes(text, length);
    uint32_t index = hash & (table->capacity - 1);
    for (Name *name; (name = table->slots[index]); index = (index + 1) & (table->capacity - 1))
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0)
            return name;
    Name *name = arena_allocate(&context->arena, offsetof(Name, text) + length + 1);
    name->hash = hash;
    name->length = (uint32_t)length;
    memcpy(name->text, text, length);
    table->count++;
    return table->slots[index] = name;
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
