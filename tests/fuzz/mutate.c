/* libFuzzer's mutations, by words and lines. Changing bytes alone rarely gets a shader past the parser. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "support/attributes.h"
#include "tests/fuzz/target.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
size_t LLVMFuzzerMutate(uint8_t *input, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *input, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *output, size_t capacity, unsigned seed);

enum { LONGEST_PIECE = 256 };

typedef struct Span {
    const uint8_t *start;
    size_t size;
} Span;

typedef struct Mutation {
    uint8_t *input;
    size_t size;
    size_t capacity;
    uint64_t random;
} Mutation;

typedef bool ByteClass(uint8_t byte);

static const char *const numbers[] = {
    "0",          "1",
    "2",          "3",
    "4",          "5",
    "-1",         "31",
    "32",         "64",
    "255",        "65536",
    "1000000",    "2147483647",
    "0x80000000", "0xffffffff",
    "1u",         "0.0",
    "1.5",        "1e999",
    "true",       "0x7fffffffffffffffl",
};

static const char *const suffixes[] = {
    "[]", "[0]", "[2]", "[2][3]", "[2147483647]", ".x", ".yx", ".xyzw", ".length()", "._m00_m11", "()", "++", " = {}",
};

static const char *const glsl_types[] = {
    "float",  "vec2",  "vec3",      "vec4",    "int",     "ivec2",  "ivec4",   "uint",
    "uvec3",  "bool",  "bvec2",     "bvec4",   "double",  "dvec3",  "mat2",    "mat4",
    "mat2x3", "dmat3", "float16_t", "f16vec4", "int64_t", "u8vec2", "i16vec3", "float[2]",
};

static const char *const hlsl_types[] = {
    "float",    "float1",   "float2",   "float3",   "float4",   "int",       "int2",     "int4",
    "uint",     "uint3",    "bool",     "bool2",    "bool4",    "double",    "double3",  "half",
    "half4",    "min16int", "uint64_t", "int16_t2", "float1x1", "float1x3",  "float4x1", "float2x2",
    "float4x4", "float3x2", "int2x2",   "uint3x1",  "bool2x3",  "double2x2",
};

static const char *const qualifiers[] = {
    "const ",
    "static ",
    "precise ",
    "in ",
    "out ",
    "inout ",
    "uniform ",
    "row_major ",
    "shared ",
    "groupshared ",
    "flat ",
    "nointerpolation ",
    "centroid ",
    "mediump ",
    "coherent ",
    "invariant ",
    "layout(constant_id = 7) const ",
};

/* The text of libFuzzer's dictionary, whose words libFuzzer itself would put in the middle of others. */
static uint8_t dictionary[1 << 20];
static size_t dictionary_size;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    static const char flag[] = "-dict=";
    for (int i = 1; i < *argc; i++) {
        FILE *file = strncmp((*argv)[i], flag, strlen(flag)) == 0 ? fopen((*argv)[i] + strlen(flag), "rb") : NULL;
        if (file) {
            dictionary_size = fread(dictionary, 1, sizeof dictionary, file);
            fclose(file);
        }
    }
    return 0;
}

static size_t random_below(Mutation *mutation, size_t bound)
{
    mutation->random = mutation->random * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(mutation->random >> 33) % bound;
}

static bool in_number(uint8_t byte)
{
    return byte >= '0' && byte <= '9';
}

static bool in_word(uint8_t byte)
{
    return in_number(byte) || byte == '_' || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static bool in_operator(uint8_t byte)
{
    return byte && strchr("+-*/%<>=!&|^~", byte);
}

static bool in_operand(uint8_t byte)
{
    return !strchr(",;(){}=\n", byte);
}

static bool in_line(uint8_t byte)
{
    return byte != '\n';
}

/* A run of bytes of the class, near a random place; it is empty if none follows that place. */
static Span pick_run(Mutation *mutation, Span text, ByteClass *belongs)
{
    size_t start = FUZZ_HEADER_SIZE + random_below(mutation, text.size - FUZZ_HEADER_SIZE);
    while (start < text.size && !belongs(text.start[start]))
        start++;
    size_t end = start;
    while (start > FUZZ_HEADER_SIZE && belongs(text.start[start - 1]))
        start--;
    while (end < text.size && belongs(text.start[end]))
        end++;
    return (Span){text.start + start, end - start};
}

static Span pick_string(Mutation *mutation, const char *const *strings, size_t count)
{
    const char *string = strings[random_below(mutation, count)];
    return (Span){(const uint8_t *)string, strlen(string)};
}

static Span end_of(Span span)
{
    return (Span){span.start + span.size, 0};
}

/* The new piece may lie in the input itself. */
static size_t replace(Mutation *mutation, Span old, Span piece)
{
    uint8_t copy[LONGEST_PIECE];
    if (piece.size > sizeof copy || mutation->size - old.size + piece.size > mutation->capacity)
        return mutation->size;
    size_t offset = (size_t)(old.start - mutation->input);
    memcpy(copy, piece.start, piece.size);
    memmove(mutation->input + offset + piece.size, old.start + old.size, mutation->size - offset - old.size);
    memcpy(mutation->input + offset, copy, piece.size);
    return mutation->size - old.size + piece.size;
}

/* Puts a piece of the donor in the place of one of its own class, or adds one of the donor's lines. */
static size_t transplant(Mutation *mutation, Span donor)
{
    static ByteClass *const classes[] = {in_word, in_word, in_word, in_operand, in_operand, in_operator, in_line};
    ByteClass *belongs = classes[random_below(mutation, COUNT_OF(classes))];
    Span old = pick_run(mutation, (Span){mutation->input, mutation->size}, belongs);
    Span piece = pick_run(mutation, donor, belongs);
    if (belongs == in_line && piece.start + piece.size < donor.start + donor.size) {
        old.size = 0;
        piece.size++;
    }
    return replace(mutation, old, piece);
}

/* Replaces a word. The dictionary is sorted, and a neighbour there often fits the same place. */
static size_t consult_dictionary(Mutation *mutation)
{
    Span old = pick_run(mutation, (Span){mutation->input, mutation->size}, in_word);
    size_t low = 0, high = dictionary_size;
    for (size_t wanted = (size_t)64 << random_below(mutation, 13); high - low > wanted;) {
        size_t middle = (low + high) / 2;
        const uint8_t *word = memchr(dictionary + middle, '\n', high - middle);
        if (word && memcmp(word + 2, old.start, MIN(old.size, LONGEST_PIECE)) < 0)
            low = middle;
        else
            high = middle;
    }
    if (high - low <= FUZZ_HEADER_SIZE)
        return mutation->size;
    return replace(mutation, old, pick_run(mutation, (Span){dictionary + low, high - low}, in_word));
}

static bool is_among(Span word, const char *const *strings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strlen(strings[i]) == word.size && memcmp(strings[i], word.start, word.size) == 0)
            return true;
    return false;
}

/* Replaces a word from its place to the end of the input, wherever it stands. */
static size_t replace_all(Mutation *mutation, Span old, Span piece)
{
    uint8_t word[LONGEST_PIECE], *input = mutation->input;
    memcpy(word, old.start, old.size);
    for (size_t at = (size_t)(old.start - input); at + old.size < mutation->size; at++)
        if (memcmp(input + at, word, old.size) == 0 && !in_word(input[at - 1]) && !in_word(input[at + old.size]))
            mutation->size = replace(mutation, (Span){input + at, old.size}, piece);
    return mutation->size;
}

/* Qualifies a type, or changes it. A shader stays well-typed more often if all the later uses change too. */
static size_t retype(Mutation *mutation)
{
    enum { TRIES = 12 };
    bool is_glsl = memchr(mutation->input + FUZZ_HEADER_SIZE, '#', MIN(mutation->size - FUZZ_HEADER_SIZE, 16)) != NULL;
    const char *const *types = is_glsl ? glsl_types : hlsl_types;
    size_t count = is_glsl ? COUNT_OF(glsl_types) : COUNT_OF(hlsl_types);
    for (int try = 0; try < TRIES; try++) {
        Span old = pick_run(mutation, (Span){mutation->input, mutation->size}, in_word);
        if (!is_among(old, types, count))
            continue;
        size_t choice = random_below(mutation, 4);
        if (choice == 0)
            return replace(mutation, (Span){old.start, 0}, pick_string(mutation, qualifiers, COUNT_OF(qualifiers)));
        return (choice == 1 ? replace_all : replace)(mutation, old, pick_string(mutation, types, count));
    }
    return mutation->size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t capacity, unsigned seed)
{
    if (size <= FUZZ_HEADER_SIZE)
        return LLVMFuzzerMutate(input, size, capacity);
    Mutation mutation = {input, size, capacity, seed};
    Span text = {input, size}, old;
    switch (random_below(&mutation, 22)) {
    case 0:
        input[seed % FUZZ_HEADER_SIZE] = (uint8_t)random_below(&mutation, 256);
        return size;
    case 1:
        old = pick_run(&mutation, text, in_number);
        return replace(&mutation, old, pick_string(&mutation, numbers, COUNT_OF(numbers)));
    case 2:
        old = end_of(pick_run(&mutation, text, in_word));
        return replace(&mutation, old, pick_string(&mutation, suffixes, COUNT_OF(suffixes)));
    case 3:
    case 4:
        old = pick_run(&mutation, text, seed % 3 ? in_line : in_word);
        return replace(&mutation, old, end_of(old));
    case 5:
    case 6:
        return LLVMFuzzerMutate(input, size, capacity);
    case 7:
    case 8:
    case 9:
    case 10:
        return consult_dictionary(&mutation);
    case 11:
    case 12:
    case 13:
    case 14:
    case 15:
        return transplant(&mutation, text);
    default:
        return retype(&mutation);
    }
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *input, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *output, size_t capacity, unsigned seed)
{
    if (size <= FUZZ_HEADER_SIZE || other_size <= FUZZ_HEADER_SIZE || size > capacity)
        return 0;
    memcpy(output, input, size);
    Mutation mutation = {output, size, capacity, seed};
    return transplant(&mutation, (Span){other, other_size});
}
