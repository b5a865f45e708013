/* Reads the JSON of SPIRV-Headers' grammar files. Strings keep their escapes, since no name that is used has one. */
#ifndef SHC_BUILD_AUX_JSON_H
#define SHC_BUILD_AUX_JSON_H

#include "build-aux/generator.h"

typedef struct Json {
    const char *key;  /* within an object */
    const char *text; /* of a string, number or keyword */
    struct Json *first;
    struct Json *next;
} Json;

static inline Json *json_parse(const char **at);

static inline void json_skip_separators(const char **at)
{
    *at += strspn(*at, " \t\r\n,:");
    if (!**at)
        fail("the file ends early", "JSON");
}

static inline void json_parse_items(const char **at, Json *parent)
{
    bool has_keys = *(*at)++ == '{';
    for (Json **link = &parent->first; json_skip_separators(at), **at != '}' && **at != ']'; link = &(*link)->next) {
        const char *key = has_keys ? json_parse(at)->text : NULL;
        *link = json_parse(at);
        (*link)->key = key;
    }
    ++*at;
}

static inline Json *json_parse(const char **at)
{
    Json *value = allocate(sizeof *value);
    json_skip_separators(at);
    if (**at == '{' || **at == '[') {
        json_parse_items(at, value);
        return value;
    }
    bool is_string = **at == '"';
    const char *start = *at + is_string, *end = start;
    while (*end && !strchr(is_string ? "\"" : " \t\r\n,]}", *end))
        end += end[0] == '\\' && end[1] ? 2 : 1;
    value->text = memcpy(allocate((size_t)(end - start) + 1), start, (size_t)(end - start));
    *at = end + (is_string && *end);
    return value;
}

static inline const Json *json_member(const Json *object, const char *key)
{
    const Json *member = object->first;
    while (member && strcmp(member->key, key) != 0)
        member = member->next;
    return member;
}

/* A member's text, or "" if it is absent. */
static inline const char *json_text(const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    return member ? member->text : "";
}

/* The first item of a member that is an array, or NULL. */
static inline const Json *json_items(const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    return member ? member->first : NULL;
}

#endif
