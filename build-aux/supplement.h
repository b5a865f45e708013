/* Reads codegen/spirv/supplement.txt, and adds its rows to the JSON of an installed grammar. */
#ifndef SHC_BUILD_AUX_SUPPLEMENT_H
#define SHC_BUILD_AUX_SUPPLEMENT_H

#include "build-aux/json.h"

typedef struct SupplementRow {
    const char *category; /* Op, ValueEnum, BitEnum or Set */
    const char *kind;     /* the operand kind or the instruction set; empty for Op */
    const char *name;
    const char *value;
    char *operands; /* the rest of the line */
    struct SupplementRow *next;
} SupplementRow;

/* Cuts the text up to the next of the separators off its front. Empty at the end. */
static inline char *supplement_cut(char **text, const char *separators)
{
    char *start = *text + strspn(*text, separators);
    char *end = start + strcspn(start, separators);
    *text = *end ? end + 1 : end;
    *end = '\0';
    return start;
}

static inline const SupplementRow *supplement_read(const char *path)
{
    SupplementRow *first = NULL;
    SupplementRow **link = &first;
    SupplementRow section = {0};
    char *text = read_file(path);
    for (char *line; *(line = supplement_cut(&text, "\r\n"));) {
        if (*line == '[') {
            section.category = supplement_cut(&line, "[ ]");
            section.kind = supplement_cut(&line, "[ ]");
        } else if (*line != '#') {
            SupplementRow *row = *link = allocate(sizeof *row);
            *row = section;
            row->name = supplement_cut(&line, " ");
            row->value = supplement_cut(&line, " ");
            row->operands = line;
            if (!row->category || !*row->value)
                fail("needs a section and a value", row->name);
            link = &row->next;
        }
    }
    return first;
}

static inline Json *json_append(Json *parent, const char *key, const char *text)
{
    Json **link = &parent->first;
    while (*link)
        link = &(*link)->next;
    *link = allocate(sizeof **link);
    (*link)->key = key;
    (*link)->text = text;
    return *link;
}

/* A member that is an array, added if the object lacks it. */
static inline Json *json_array(Json *object, const char *key)
{
    for (Json *member = object->first; member; member = member->next)
        if (strcmp(member->key, key) == 0)
            return member;
    return json_append(object, key, NULL);
}

/* The object in the array whose member `key` has that text, added if there is none. */
static inline Json *json_object_with(Json *array, const char *key, const char *text)
{
    for (Json *item = array->first; item; item = item->next)
        if (strcmp(json_text(item, key), text) == 0)
            return item;
    Json *item = json_append(array, NULL, NULL);
    json_append(item, key, text);
    return item;
}

static inline const char *supplement_operand_kind(const char *word)
{
    static const char *const short_names[][2] = {
        {"type", "IdResultType"}, {"result", "IdResult"}, {"id", "IdRef"}, {"literal", "LiteralInteger"}};
    for (size_t i = 0; i < sizeof short_names / sizeof *short_names; i++)
        if (strcmp(word, short_names[i][0]) == 0)
            return short_names[i][1];
    return word;
}

static inline void supplement_add_operands(Json *list, char *words)
{
    for (char *word; *(word = supplement_cut(&words, " "));) {
        Json *operand = json_append(list, NULL, NULL);
        if (strpbrk(word, "*?"))
            json_append(operand, "quantifier", strchr(word, '*') ? "*" : "?");
        json_append(operand, "kind", supplement_operand_kind(supplement_cut(&word, "*?")));
    }
}

static inline void supplement_add_instruction(Json *set, const char *prefix, const SupplementRow *row)
{
    char *name = allocate(strlen(prefix) + strlen(row->name) + 1);
    sprintf(name, "%s%s", prefix, row->name);
    Json *instruction = json_append(json_array(set, "instructions"), NULL, NULL);
    json_append(instruction, "opname", name);
    json_append(instruction, "opcode", row->value);
    supplement_add_operands(json_array(instruction, "operands"), row->operands);
}

static inline void supplement_add_enumerant(Json *grammar, const SupplementRow *row)
{
    Json *kind = json_object_with(json_array(grammar, "operand_kinds"), "kind", row->kind);
    if (!json_member(kind, "category"))
        json_append(kind, "category", row->category);
    Json *enumerant = json_append(json_array(kind, "enumerants"), NULL, NULL);
    json_append(enumerant, "enumerant", row->name);
    json_append(enumerant, "value", row->value);
    supplement_add_operands(json_array(enumerant, "parameters"), row->operands);
}

/* The rows follow the grammar's own, which win where both have an item. Extended sets go in a member "sets". */
static inline void supplement_merge(Json *grammar, const SupplementRow *rows)
{
    for (const SupplementRow *row = rows; row; row = row->next) {
        if (strcmp(row->category, "Op") == 0)
            supplement_add_instruction(grammar, "Op", row);
        else if (strcmp(row->category, "Set") == 0)
            supplement_add_instruction(json_object_with(json_array(grammar, "sets"), "name", row->kind), "", row);
        else
            supplement_add_enumerant(grammar, row);
    }
}

#endif
