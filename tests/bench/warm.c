/* Times warm compiles in one process, through libshc and through libshaderc.

     bench-warm LIBSHADERC {glsl|hlsl} FILE...

   Prints the number of files that both compile, the mean seconds a file for each library, and libshc's throughput
   on two threads over that on one. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "driver/shc.h"

enum { MOST_FILES = 4096, ROUNDS = 7, SHC_PASSES = 20 };

/* The few functions and numbers of shaderc's C interface that are needed. */
enum { SHADERC_HLSL = 1, SHADERC_VULKAN = 0, SHADERC_VULKAN_1_2 = 1 << 22 | 2 << 12 };

typedef struct Shaderc {
    void *compiler;
    void *options;
    void *(*compile)(void *, const char *, size_t, int, const char *, const char *, void *);
    int (*status)(void *);
    void (*release)(void *);
} Shaderc;

typedef struct Shader {
    shc_source source;
    int shaderc_kind;
} Shader;

typedef struct Bench {
    Shaderc shaderc;
    shc_session *session; /* stands beside the one compiler object that libshaderc is given */
    shc_options *options;
    Shader shaders[MOST_FILES];
    size_t count;
} Bench;

static void load(void *library, const char *name, void *function)
{
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol) {
        fprintf(stderr, "cannot find %s\n", name);
        _Exit(EXIT_FAILURE);
    }
    memcpy(function, &symbol, sizeof symbol);
}

static Shaderc open_shaderc(const char *path, bool is_hlsl)
{
    void *library = dlopen(path, RTLD_NOW), *(*make)(void);
    void (*set)(void *, int), (*set_target)(void *, int, unsigned);
    Shaderc shaderc;
    load(library, "shaderc_compiler_initialize", &make);
    shaderc.compiler = make();
    load(library, "shaderc_compile_options_initialize", &make);
    shaderc.options = make();
    load(library, "shaderc_compile_options_set_source_language", &set);
    set(shaderc.options, is_hlsl ? SHADERC_HLSL : 0);
    load(library, "shaderc_compile_options_set_auto_bind_uniforms", &set);
    set(shaderc.options, true);
    load(library, "shaderc_compile_options_set_auto_map_locations", &set);
    set(shaderc.options, true);
    load(library, "shaderc_compile_options_set_target_env", &set_target);
    set_target(shaderc.options, SHADERC_VULKAN, SHADERC_VULKAN_1_2);
    load(library, "shaderc_compile_into_spv", &shaderc.compile);
    load(library, "shaderc_result_get_compilation_status", &shaderc.status);
    load(library, "shaderc_result_release", &shaderc.release);
    return shaderc;
}

static bool with_shaderc(const Bench *bench, const Shader *shader)
{
    const Shaderc *shaderc = &bench->shaderc;
    void *result = shaderc->compile(shaderc->compiler, shader->source.text, shader->source.length, shader->shaderc_kind,
                                    shader->source.name, "main", shaderc->options);
    bool is_good = shaderc->status(result) == 0;
    shaderc->release(result);
    return is_good;
}

static bool with_shc(const Bench *bench, const Shader *shader)
{
    shc_result *result = shc_session_compile(bench->session, bench->options, &shader->source, 1);
    bool is_good = shc_result_status(result) == SHC_OK;
    shc_result_free(result);
    return is_good;
}

static int shaderc_kind(const char *path)
{
    static const struct {
        char suffix[8];
        int kind;
    } kinds[] = {{".vert", 0},  {".frag", 1},   {".comp", 2},   {".geom", 3},   {".tesc", 4},
                 {".tese", 5},  {".rgen", 14},  {".rahit", 15}, {".rchit", 16}, {".rmiss", 17},
                 {".rint", 18}, {".rcall", 19}, {".task", 26},  {".mesh", 27}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strstr(path, kinds[i].suffix))
            return kinds[i].kind;
    return 0;
}

static void add_file(Bench *bench, const char *path, shc_language language)
{
    enum { LONGEST_FILE = 1 << 20 };
    FILE *file = fopen(path, "rb");
    char *text = malloc(LONGEST_FILE);
    Shader shader = {{path, text, file && text ? fread(text, 1, LONGEST_FILE, file) : 0, .language = language},
                     shaderc_kind(path)};
    if (file)
        fclose(file);
    if (shader.source.length && bench->count < MOST_FILES && with_shaderc(bench, &shader) && with_shc(bench, &shader))
        bench->shaders[bench->count++] = shader;
    else
        free(text);
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void *run_shc(void *argument)
{
    const Bench *bench = argument;
    for (int pass = 0; pass < SHC_PASSES; pass++)
        for (size_t i = 0; i < bench->count; i++)
            with_shc(bench, &bench->shaders[i]);
    return NULL;
}

/* Seconds for each compile. */
static double time_shc(Bench *bench, int thread_count)
{
    pthread_t threads[2];
    double start = now();
    for (int i = 0; i < thread_count; i++)
        pthread_create(&threads[i], NULL, run_shc, bench);
    for (int i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    return (now() - start) / (double)(bench->count * SHC_PASSES * thread_count);
}

static double time_shaderc(const Bench *bench)
{
    double start = now();
    for (size_t i = 0; i < bench->count; i++)
        with_shaderc(bench, &bench->shaders[i]);
    return (now() - start) / (double)bench->count;
}

int main(int argc, char **argv)
{
    static Bench bench;
    if (argc < 4)
        return EXIT_FAILURE;
    bool is_hlsl = strcmp(argv[2], "hlsl") == 0;
    bench.shaderc = open_shaderc(argv[1], is_hlsl);
    bench.session = shc_session_new(0);
    bench.options = shc_options_new(SHC_SYNTAX_GLSLANG);
    shc_options_add(bench.options, (const char *[]){"--target-env", "vulkan1.2", "--amb", "--aml", "-e", "main"}, 6);
    for (int i = 3; i < argc; i++)
        add_file(&bench, argv[i], is_hlsl ? SHC_LANGUAGE_HLSL : SHC_LANGUAGE_GLSL);
    double best[3] = {1e9, 1e9, 1e9};
    for (int round = 0; round < ROUNDS && bench.count; round++) {
        double times[3] = {time_shaderc(&bench), time_shc(&bench, 1), time_shc(&bench, 2)};
        for (int i = 0; i < 3; i++)
            best[i] = times[i] < best[i] ? times[i] : best[i];
    }
    printf("%zu %g %g %g\n", bench.count, best[0], best[1], best[1] / best[2]);
    return EXIT_SUCCESS;
}
