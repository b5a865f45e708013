/* The WebAssembly module's one addition to shc.h: JavaScript cannot make C function pointers, so these callbacks pass
   includes on to functions that shc.js gives the module as imports. */
#include "driver/shc.h"

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("host"), import_name(name)))
#else
#define IMPORTED(name)
#endif

IMPORTED("include")
bool host_include(void *job, const char *name, const char *includer, bool is_system, shc_source *found);
IMPORTED("readFile") bool host_read_file(void *job, const char *path, shc_source *found);

/* `job` is a number of shc.js's own. */
void shc_options_use_host(shc_options *options, void *job, bool includes, bool reads_files);

static bool find_include(void *job, const shc_include *include, shc_source *found)
{
    return host_include(job, include->name, include->includer, include->is_system, found);
}

void shc_options_use_host(shc_options *options, void *job, bool includes, bool reads_files)
{
    if (includes)
        shc_options_set_includer(options, find_include, job);
    if (reads_files)
        shc_options_set_file_reader(options, host_read_file, job);
}
