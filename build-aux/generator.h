/* What the table generators share. They run once at build time, so they stop at the first problem and free nothing. */
#ifndef SHC_BUILD_AUX_GENERATOR_H
#define SHC_BUILD_AUX_GENERATOR_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline _Noreturn void fail(const char *problem, const char *subject)
{
    fprintf(stderr, "%s: %s\n", subject, problem);
    _Exit(EXIT_FAILURE);
}

static inline void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        fail("out of memory", "generator");
    return memory;
}

static inline char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0)
        fail("cannot read the file", path);
    char *text = allocate((size_t)size + 1);
    rewind(file);
    if (fread(text, 1, (size_t)size, file) != (size_t)size)
        fail("cannot read the file", path);
    fclose(file);
    return text;
}

#endif
