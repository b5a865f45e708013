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

size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t capacity, unsigned seed)
{
    if (size <= FUZZ_HEADER_SIZE)
        return LLVMFuzzerMutate(input, size, capacity);
    Mutation mutation = {input, size, capacity, seed};
    Span text = {input, size}, old;
    switch (random_below(&mutation, 16)) {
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
    default:
        return transplant(&mutation, text);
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
