/* Threads that compile at once, with shared options, must give the words that one thread gives. It is a program of its
   own because Criterion does not start under ThreadSanitizer. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/shc.h"

enum { THREADS = 6, ROUNDS = 50 };

static const char glsl[] = "#version 450\n#define GAIN(x) (x * 1.5)\n"
                           "layout(location = 0) out vec4 color;\nuniform sampler2D map;\n"
                           "void main() { color = GAIN(texture(map, gl_FragCoord.xy)); }\n";
static const char hlsl[] =
    "Texture2D map; SamplerState state;\n"
    "float4 main(float2 uv : UV) : SV_Target { Texture2D t = map; return t.Sample(state, uv); }\n";

typedef struct Job {
    const shc_options *options;
    shc_source source;
    shc_result *expected;
} Job;

static bool same_words(const shc_module *left, const shc_module *right)
{
    return left && right && left->word_count == right->word_count &&
           memcmp(left->words, right->words, left->word_count * sizeof *left->words) == 0;
}

static void *compile_often(void *argument)
{
    const Job *job = argument;
    bool agrees = true;
    for (int i = 0; i < ROUNDS && agrees; i++) {
        shc_result *result = shc_compile(job->options, &job->source, 1);
        agrees = same_words(shc_result_module(result, 0), shc_result_module(job->expected, 0)) &&
                 shc_result_text(result, SHC_TEXT_ASSEMBLY, 0) && shc_result_reflection(result, 0);
        shc_result_free(result);
    }
    return agrees ? argument : NULL;
}

int main(void)
{
    shc_options *options = shc_options_new(SHC_SYNTAX_GLSLANG);
    shc_options_add(options, (const char *[]){"-V", "--amb"}, 2);
    Job jobs[] = {{options, {"a.frag", glsl, sizeof glsl - 1}}, {options, {"b.frag", hlsl, sizeof hlsl - 1}}};
    for (int i = 0; i < 2; i++)
        jobs[i].expected = shc_compile(options, &jobs[i].source, 1);
    pthread_t threads[THREADS];
    int started = 0, passed = 0;
    while (started < THREADS && pthread_create(&threads[started], NULL, compile_often, &jobs[started % 2]) == 0)
        started++;
    for (int i = 0; i < started; i++) {
        void *agreed = NULL;
        pthread_join(threads[i], &agreed);
        passed += agreed != NULL;
    }
    for (int i = 0; i < 2; i++)
        shc_result_free(jobs[i].expected);
    shc_options_free(options);
    printf("threads: %d passed, %d failed\n", passed, THREADS - passed);
    return passed == THREADS ? EXIT_SUCCESS : EXIT_FAILURE;
}
