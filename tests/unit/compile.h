/* Compiling and running shaders from a unit test. `flags` are separated by spaces. */
#ifndef SHC_TESTS_UNIT_COMPILE_H
#define SHC_TESTS_UNIT_COMPILE_H

#include "driver/shc.h"
#include "tests/device/device.h"

/* Fails the test if the flags are refused. A first flag of --dxc or --glslc chooses that syntax. */
shc_options *options_from(const char *flags);
shc_result *compile_text(const char *flags, const char *name, const char *text);
/* Fails the test, showing the first diagnostic, unless the shader compiles. */
shc_result *compile_well(const char *flags, const char *name, const char *text);
DeviceModule module_of(const shc_result *result);
/* Compiles a compute shader and runs it as device_compute does; fails the test if either cannot be done. */
void compile_and_run(const char *flags, const char *name, const char *text, uint32_t *buffer, size_t word_count);

#endif
