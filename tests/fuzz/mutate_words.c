/* libFuzzer's mutator for the target whose inputs are modules. Changed bytes would mostly break the framing of the
   instructions, so it changes operands and whole instructions. */
#include <string.h>

#include "support/attributes.h"
#include "tests/fuzz/target.h"

enum { HEADER_WORDS = 5, BOUND_WORD = 3, MOST_WORDS = 1 << 14 };

size_t LLVMFuzzerMutate(uint8_t *input, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t capacity, unsigned seed);

typedef struct WordMutation {
    uint32_t words[MOST_WORDS];
    uint32_t count;
    uint32_t capacity;
    uint64_t random;
} WordMutation;

static uint32_t random_below(WordMutation *mutation, uint32_t bound)
{
    mutation->random = mutation->random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(mutation->random >> 33) % bound;
}

static uint32_t length_at(const WordMutation *mutation, uint32_t at)
{
    return MIN(MAX(mutation->words[at] >> 16, 1), mutation->count - at);
}

/* Later ones more often, since that is where the functions are. */
static uint32_t pick_instruction(WordMutation *mutation)
{
    uint32_t first = random_below(mutation, mutation->count), second = random_below(mutation, mutation->count);
    uint32_t at = HEADER_WORDS;
    while (at + length_at(mutation, at) <= MAX(first, second))
        at += length_at(mutation, at);
    return at;
}

/* Copies the instruction at `from` to before the one at `to`. */
static void insert_copy(WordMutation *mutation, uint32_t from, uint32_t to)
{
    uint32_t *words = mutation->words, length = length_at(mutation, from);
    if (mutation->count + length > mutation->capacity)
        return;
    memmove(words + to + length, words + to, (mutation->count - to) * sizeof *words);
    memmove(words + to, words + from + (from >= to ? length : 0), length * sizeof *words);
    mutation->count += length;
}

static void mutate_words(WordMutation *mutation)
{
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 31, 32, 64, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff};
    uint32_t *words = mutation->words;
    uint32_t at = pick_instruction(mutation), other = pick_instruction(mutation), length = length_at(mutation, at);
    uint32_t index = length > 1 ? 1 + random_below(mutation, length - 1) : 0;
    switch (random_below(mutation, 8)) {
    case 0:
        memmove(words + at, words + at + length, (mutation->count - at - length) * sizeof *words);
        mutation->count -= length;
        break;
    case 1:
        insert_copy(mutation, other, at);
        break;
    case 2:
        words[at] = (words[at] & 0xffff0000) | (words[other] & 0xffff);
        break;
    case 3:
        words[at] += random_below(mutation, 9) - 4; /* related opcodes are neighbours */
        break;
    case 4:
        words[at + index] = numbers[random_below(mutation, COUNT_OF(numbers))];
        break;
    case 5:
        words[at + index] = random_below(mutation, MAX(words[BOUND_WORD], 1));
        break;
    case 6:
        words[at + index] -= 1 + random_below(mutation, 6); /* an earlier result, which may well have the same type */
        break;
    default:
        words[at + index] = words[other + MIN(index, length_at(mutation, other) - 1)];
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t capacity, unsigned seed)
{
    static WordMutation mutation;
    if (size < FUZZ_HEADER_SIZE + (HEADER_WORDS + 1) * sizeof(uint32_t) || size > sizeof mutation.words ||
        seed % 16 == 0)
        return LLVMFuzzerMutate(input, size, capacity);
    if (seed % 16 == 1)
        input[seed / 16 % FUZZ_HEADER_SIZE] = (uint8_t)(seed >> 8);
    mutation.count = (uint32_t)((size - FUZZ_HEADER_SIZE) / sizeof(uint32_t));
    mutation.capacity = (uint32_t)MIN((capacity - FUZZ_HEADER_SIZE) / sizeof(uint32_t), MOST_WORDS);
    mutation.random = seed;
    memcpy(mutation.words, input + FUZZ_HEADER_SIZE, mutation.count * sizeof(uint32_t));
    mutate_words(&mutation);
    memcpy(input + FUZZ_HEADER_SIZE, mutation.words, mutation.count * sizeof(uint32_t));
    return FUZZ_HEADER_SIZE + mutation.count * sizeof(uint32_t);
}
