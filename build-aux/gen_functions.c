/* Turns the tables of GLSL's built-in functions, whose format sema/glsl/builtins/functions/README.md gives, into the
   constant arrays that sema/glsl/builtins/signature.h declares. Most words pass through as enumerators, so the C
   compiler checks them. */
#include <stdarg.h>

#include "build-aux/generator.h"

enum { MAX_WORD = 96, MAX_ROW = 4096, MAX_ROWS = 4096, MAX_SETS = 64, LETTER_CASE = 'a' - 'A' };

typedef struct Word {
    char text[MAX_WORD];
} Word;

/* One initializer, or part of one. */
typedef struct Row {
    char text[MAX_ROW];
    size_t length;
} Row;

/* The initializers of one array. */
typedef struct Table {
    char *rows[MAX_ROWS];
    int count;
} Table;

typedef struct Overload {
    Word name;
    Word operation;
    int signature;
} Overload;

typedef struct Generator {
    const char *path;
    const char *next;
    int line;
    Word token; /* empty at the end of the file */
    Word set_names[MAX_SETS];
    Row set_values[MAX_SETS];
    int set_count;
    Table availabilities;
    Table patterns;
    Table signatures;
    Overload overloads[MAX_ROWS];
    int overload_count;
} Generator;

static _Noreturn void reject(const Generator *generator, const char *problem)
{
    char place[MAX_ROW];
    (void)snprintf(place, sizeof place, "%s:%d: '%s'", generator->path, generator->line, generator->token.text);
    fail(problem, place);
}

static void append(const Generator *generator, Row *row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    row->length += (size_t)vsnprintf(row->text + row->length, MAX_ROW - row->length, format, arguments);
    va_end(arguments);
    if (row->length >= MAX_ROW)
        reject(generator, "row too long");
}

static void add_row(const Generator *generator, Table *table, const Row *row)
{
    if (table->count == MAX_ROWS)
        reject(generator, "too many rows");
    table->rows[table->count++] = memcpy(allocate(row->length + 1), row->text, row->length + 1);
}

/* Words. */

static bool is_lower(int character)
{
    return character >= 'a' && character <= 'z';
}

static bool is_upper(int character)
{
    return character >= 'A' && character <= 'Z';
}

static bool is_digit(int character)
{
    return character >= '0' && character <= '9';
}

static bool is_word_character(int character)
{
    return is_lower(character) || is_upper(character) || is_digit(character) || character == '_';
}

static Word upper_case(Word word)
{
    for (char *letter = word.text; *letter; letter++)
        *letter = (char)(is_lower(*letter) ? *letter - LETTER_CASE : *letter);
    return word;
}

static bool ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    return length > strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

/* The words of a name in camel case. An acronym, such as LSS or 2D, is one. */
static bool starts_word(const char *name, size_t index)
{
    if (index == 0 || !is_upper(name[index]))
        return false;
    if (!is_upper(name[index - 1]))
        return index > 1 || !is_digit(name[0]);
    return index > 1 && !is_lower(name[index - 2]) && is_lower(name[index + 1]);
}

/* rayQueryGetRayTMinEXT gives RAY_QUERY_GET_RAY_TMIN, and the vendor's suffix after that if it is to be kept. */
static Word operation_of(Word name, bool keeps_vendor)
{
    static const char *const vendors[] = {"AMD", "ARB", "ARM", "EXT", "NV", "QCOM"};
    Word result = {{0}};
    size_t stem = strlen(name.text);
    for (size_t i = 0; i < sizeof vendors / sizeof *vendors; i++)
        stem -= ends_with(name.text, vendors[i]) ? strlen(vendors[i]) : 0;
    size_t length = 0;
    for (size_t i = 0; name.text[i] && (keeps_vendor || i < stem) && length + 2 < MAX_WORD; i++) {
        if (i == stem || starts_word(name.text, i))
            result.text[length++] = '_';
        result.text[length++] = name.text[i];
    }
    return upper_case(result);
}

/* Tokens. */

static int next_significant(Generator *generator)
{
    bool in_comment = false;
    for (;;) {
        int character = (unsigned char)*generator->next;
        generator->next += character != 0;
        generator->line += character == '\n';
        in_comment = character == '#' || (in_comment && character != '\n');
        if (character == 0 || (!in_comment && character > ' '))
            return character;
    }
}

/* Returns the token that it moves past. */
static Word advance(Generator *generator)
{
    Word previous = generator->token;
    generator->token = (Word){{0}};
    int character = next_significant(generator);
    if (!is_word_character(character)) {
        generator->token.text[0] = (char)character;
        return previous;
    }
    for (int length = 0; is_word_character(character); character = (unsigned char)*generator->next++) {
        if (length + 1 == MAX_WORD)
            reject(generator, "word too long");
        generator->token.text[length++] = (char)character;
    }
    generator->next--;
    return previous;
}

static bool at(const Generator *generator, const char *token)
{
    return strcmp(generator->token.text, token) == 0;
}

static bool accept(Generator *generator, const char *token)
{
    bool found = at(generator, token);
    if (found)
        advance(generator);
    return found;
}

static void expect(Generator *generator, const char *token)
{
    if (!accept(generator, token))
        reject(generator, "unexpected token");
}

static Word word(Generator *generator)
{
    if (!is_word_character(generator->token.text[0]))
        reject(generator, "expected a word");
    return advance(generator);
}

/* The grammar. */

/* a+b+c, of enumerators and named sets, as a mask. */
static void read_set(Generator *generator, Row *row)
{
    append(generator, row, "0");
    do {
        Word member = word(generator);
        int set = 0;
        while (set < generator->set_count && strcmp(generator->set_names[set].text, member.text) != 0)
            set++;
        if (set < generator->set_count)
            append(generator, row, " | %s", generator->set_values[set].text);
        else if (is_lower(member.text[0]))
            append(generator, row, " | 1U << SCALAR_%s", upper_case(member).text);
        else
            append(generator, row, " | 1U << FORM_%s", operation_of(member, true).text);
    } while (accept(generator, "+"));
}

static void read_set_definition(Generator *generator)
{
    if (generator->set_count == MAX_SETS)
        reject(generator, "too many sets");
    generator->set_names[generator->set_count] = word(generator);
    generator->set_values[generator->set_count].length = 0;
    expect(generator, "=");
    read_set(generator, &generator->set_values[generator->set_count]);
    generator->set_count++;
    expect(generator, ";");
}

/* 400, 150-400 or 450- */
static void read_versions(Generator *generator, Row *row, const char *field)
{
    Word first = word(generator);
    Word core = first;
    if (accept(generator, "-"))
        core = is_digit(generator->token.text[0]) ? advance(generator) : (Word){"0"};
    append(generator, row, ".%s = %s, .%s_core = %s, ", field, first.text, field, core.text);
}

static void read_mask(Generator *generator, Row *row, const char *field, const char *prefix)
{
    append(generator, row, ".%s = 0", field);
    do
        append(generator, row, " | %s%s", prefix, upper_case(word(generator)).text);
    while (accept(generator, "+"));
    append(generator, row, ", ");
}

static void read_availability(Generator *generator)
{
    Row row = {.length = 0};
    while (!accept(generator, "]")) {
        if (at(generator, "desktop") || at(generator, "es")) {
            read_versions(generator, &row, advance(generator).text);
        } else if (at(generator, "desktop_removed") || at(generator, "es_removed")) {
            append(generator, &row, ".%s = ", advance(generator).text);
            append(generator, &row, "%s, ", word(generator).text);
        } else if (accept(generator, "in")) {
            read_mask(generator, &row, "stages", "IN_");
        } else if (accept(generator, "for")) {
            read_mask(generator, &row, "clients", "FOR_");
        } else {
            append(generator, &row, ".extensions = {");
            while (!at(generator, "]"))
                append(generator, &row, "GL_%s, ", word(generator).text);
            append(generator, &row, "}");
        }
    }
    add_row(generator, &generator->availabilities, &row);
}

static void append_element(Generator *generator, Row *row, Word element)
{
    static const char *const vectors[][2] = {{"vec", "FLOAT"}, {"ivec", "INT"}, {"uvec", "UINT"}};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        size_t length = strlen(vectors[i][0]);
        if (strncmp(element.text, vectors[i][0], length) == 0) {
            append(generator, row, ".element = SCALAR_%s, .shape = SHAPE_%s, ", vectors[i][1], element.text + length);
            return;
        }
    }
    if (is_lower(element.text[0]))
        append(generator, row, ".element = SCALAR_%s, ", upper_case(element).text);
    else if (is_upper(element.text[1]))
        append(generator, row, ".element = ELEMENT_OBJECT, .shape = TYPE_%s, ", element.text);
    else
        append(generator, row, ".element = ELEMENT_%s, ", upper_case(element).text);
}

/* Returns whether a call must give an argument for it. */
static bool read_pattern(Generator *generator, bool *repeats)
{
    Row row = {.length = 0};
    Word element = word(generator);
    append(generator, &row, ".flags = 0");
    for (; is_word_character(generator->token.text[0]); element = advance(generator))
        append(generator, &row, " | PATTERN_%s", upper_case(element).text);
    append(generator, &row, ", ");
    append_element(generator, &row, element);
    if (accept(generator, "."))
        append(generator, &row, ".shape = SHAPE_%s, ", upper_case(word(generator)).text);
    if (accept(generator, "[")) {
        append(generator, &row, ".length = %s, ", at(generator, "]") ? "ANY_LENGTH" : word(generator).text);
        expect(generator, "]");
    }
    if (accept(generator, ":"))
        append(generator, &row, ".rule = RULE_%s, ", upper_case(word(generator)).text);
    *repeats = accept(generator, "*");
    bool is_optional = *repeats || accept(generator, "?");
    append(generator, &row, ".repeats = %d, .is_optional = %d", *repeats, is_optional);
    add_row(generator, &generator->patterns, &row);
    return !is_optional && !strstr(row.text, "PATTERN_IF_");
}

static void read_patterns(Generator *generator, Row *row)
{
    bool repeats = false;
    int required = 0;
    int first = generator->patterns.count;
    read_pattern(generator, &repeats);
    expect(generator, "(");
    while (!accept(generator, ")")) {
        required += read_pattern(generator, &repeats);
        if (!at(generator, ")"))
            expect(generator, ",");
    }
    append(generator, row, ".result = %d, .parameter_count = %d, .required_count = %d, .is_variadic = %d, ", first,
           generator->patterns.count - first - 1, required, repeats);
}

static void read_attribute(Generator *generator, Row *row)
{
    Word key = word(generator);
    if (!accept(generator, "=")) {
        append(generator, row, ".takes_%s = true, ", key.text);
    } else if (strcmp(key.text, "check") == 0) {
        append(generator, row, ".check = CHECK_%s, ", upper_case(word(generator)).text);
    } else {
        if (is_upper(key.text[0]))
            append(generator, row, ".%s = ", key.text[0] == 'T' ? "scalars" : "texel_scalars");
        else
            append(generator, row, ".images = ACCEPTS_%s, .forms = ", upper_case(key).text);
        read_set(generator, row);
        append(generator, row, ", ");
    }
}

static void read_signature(Generator *generator)
{
    if (generator->availabilities.count == 0)
        reject(generator, "a signature must follow a [section]");
    while (!accept(generator, ":")) {
        if (generator->overload_count == MAX_ROWS)
            reject(generator, "too many overloads");
        Overload *overload = &generator->overloads[generator->overload_count++];
        overload->name = word(generator);
        overload->signature = generator->signatures.count;
        overload->operation =
            accept(generator, "=") ? word(generator) : operation_of(overload->name, accept(generator, "!"));
    }
    Row row = {.length = 0};
    append(generator, &row, ".availability = %d, ", generator->availabilities.count - 1);
    read_patterns(generator, &row);
    while (!accept(generator, ";"))
        read_attribute(generator, &row);
    add_row(generator, &generator->signatures, &row);
}

static void read_table(Generator *generator, const char *path)
{
    generator->path = path;
    generator->line = 1;
    generator->set_count = 0;
    char *text = read_file(path);
    generator->next = text;
    advance(generator);
    while (!at(generator, "")) {
        if (accept(generator, "["))
            read_availability(generator);
        else if (accept(generator, "set"))
            read_set_definition(generator);
        else
            read_signature(generator);
    }
    free(text);
}

/* Output. */

static void print_table(const char *declaration, Table *table)
{
    printf("static const %s[] = {\n", declaration);
    for (int i = 0; i < table->count; i++) {
        printf("    {%s},\n", table->rows[i]);
        free(table->rows[i]);
    }
    printf("};\n\n");
}

static int compare_overloads(const void *left, const void *right)
{
    const Overload *first = left;
    const Overload *second = right;
    int order = strcmp(first->name.text, second->name.text);
    return order ? order : first->signature - second->signature;
}

static bool starts_family(const Generator *generator, int index)
{
    return index == 0 || strcmp(generator->overloads[index - 1].name.text, generator->overloads[index].name.text) != 0;
}

/* The families are sorted by name, and a last one marks where their overloads end. */
static void print_families(Generator *generator)
{
    qsort(generator->overloads, (size_t)generator->overload_count, sizeof(Overload), compare_overloads);
    printf("static const Overload overloads[] = {\n");
    for (int i = 0; i < generator->overload_count; i++)
        printf("    {OP_%s, %d},\n", generator->overloads[i].operation.text, generator->overloads[i].signature);
    printf("};\n\nstatic const char family_names[] = {\n");
    for (int i = 0; i < generator->overload_count; i++) {
        if (!starts_family(generator, i))
            continue;
        for (const char *letter = generator->overloads[i].name.text; *letter; letter++)
            printf("'%c',", *letter);
        printf("0,\n");
    }
    printf("};\n\nstatic const Family families[] = {\n");
    int offset = 0;
    for (int i = 0; i < generator->overload_count; i++) {
        if (starts_family(generator, i)) {
            printf("    {%d, %d},\n", offset, i);
            offset += (int)strlen(generator->overloads[i].name.text) + 1;
        }
    }
    printf("    {0, %d},\n};\n", generator->overload_count);
}

int main(int count, char **arguments)
{
    Generator *generator = allocate(sizeof *generator);
    for (int i = 1; i < count; i++)
        read_table(generator, arguments[i]);
    printf("/* Generated by gen_functions.c. */\n");
    print_table("SignatureAvailability availabilities", &generator->availabilities);
    print_table("Pattern patterns", &generator->patterns);
    print_table("Signature signatures", &generator->signatures);
    print_families(generator);
    free(generator);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
