/* The parts of shc_options that need no flags, and the names of stages. */
#include "driver/options.h"

/* Where glslc's default limits are not glslang's. */
static void limit_as_glslc(Resources *limits)
{
    limits->MaxLights = 8;
    limits->MaxTextureUnits = 2;
    limits->MaxTextureCoords = 8;
    limits->MaxVertexAttribs = 16;
    limits->MaxVaryingFloats = 60;
    limits->MaxVertexTextureImageUnits = 16;
    limits->MaxTextureImageUnits = 16;
    limits->MaxFragmentUniformComponents = 1024;
    limits->MaxDrawBuffers = 8;
    limits->MaxVertexUniformVectors = 256;
    limits->MaxVaryingVectors = 15;
    limits->MaxFragmentUniformVectors = 256;
    limits->MaxComputeUniformComponents = 512;
    limits->MaxGeometryUniformComponents = 512;
    limits->MaxGeometryVaryingComponents = 60;
    limits->MaxFragmentAtomicCounterBuffers = 0;
    limits->MaxAtomicCounterBufferSize = 32;
}

void options_start(shc_options *options, shc_syntax syntax)
{
    *options = (shc_options){.syntax = syntax};
    settings_start(&options->settings);
    if (syntax == SHC_SYNTAX_GLSLC)
        limit_as_glslc(&options->settings.resources);
    if (syntax == SHC_SYNTAX_DXC) {
        options->warning_policy.levels[WARNING_NOT_IN_DXC] = WARNING_IS_OFF;
        options->optimization = OPTIMIZE_SPEED;
    }
}

void shc_options_set_includer(shc_options *options, shc_include_callback *callback, void *user)
{
    options->includer = callback;
    options->includer_user = user;
}

void shc_options_set_file_reader(shc_options *options, shc_file_callback *callback, void *user)
{
    options->file_reader = callback;
    options->file_reader_user = user;
}

const char *shc_options_include_folder(const shc_options *options, size_t index)
{
    return index < options->include_folders.count ? options->include_folders.items[index] : NULL;
}

void shc_options_borrow_sources(shc_options *options)
{
    options->borrows_sources = true;
}

void shc_options_include_files(shc_options *options)
{
    options->includes_files = true;
}

const char *shc_stage_name(shc_stage stage)
{
    return internal_stage(stage) == STAGE_COUNT ? NULL : stage_name(internal_stage(stage));
}

const char *shc_stage_suffix(shc_stage stage)
{
    return internal_stage(stage) == STAGE_COUNT ? NULL : stage_suffix(internal_stage(stage));
}
