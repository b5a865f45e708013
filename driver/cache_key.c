/* A key for caching a compile: a hash of everything that its result depends on. */
#include "codegen/spirv/spirv.h"
#include "driver/result.h"

/* The files hold what messages and debug information show. The preprocessed text adds which #include led to which. */
static void digest_sources(Digest *digest, shc_result *preprocessed, const shc_source *sources, size_t count)
{
    digest_number(digest, count);
    for (size_t i = 0; i < count; i++) {
        const char *text = shc_result_text(preprocessed, SHC_TEXT_PREPROCESSED, i);
        digest_number(digest, sources[i].stage);
        digest_number(digest, sources[i].language);
        digest_string(digest, text ? text : "");
    }
    digest_number(digest, preprocessed->context.sources.files.count);
    vector_each (i, &preprocessed->context.sources.files) {
        const SourceFile *file = preprocessed->context.sources.files.items[i];
        digest_string(digest, file->name);
        digest_number(digest, file->length);
        digest_bytes(digest, file->text, file->length);
    }
}

shc_status shc_cache_key(const shc_options *options, const shc_source *sources, size_t count, uint8_t key[SHC_KEY_SIZE])
{
    _Static_assert((int)SHC_KEY_SIZE == DIGEST_SIZE, "a key is a digest");
    shc_options preprocessing;
    if (options)
        preprocessing = *options;
    else
        options_start_for_vulkan(&preprocessing);
    preprocessing.preprocesses = true;
    preprocessing.links = preprocessing.queries = false;
    shc_result *result = shc_compile(&preprocessing, sources, count);
    shc_status status = shc_result_status(result);
    if (status == SHC_OK) {
        Digest digest = digest_start();
        digest_string(&digest, shc_version());
        digest_number(&digest, (uint64_t)SPV_VERSION << 32 | SPV_REVISION);
        digest_number(&digest, preprocessing.syntax);
        digest_sources(&digest, result, sources, count);
        if (options)
            options_digest(options, &digest);
        else
            digest_string(&digest, "-V");
        digest_finish(&digest, key);
    }
    shc_result_free(result);
    return status;
}
