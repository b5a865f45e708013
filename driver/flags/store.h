/* The memory behind an shc_options, and the one way to change it. */
#ifndef SHC_DRIVER_FLAGS_STORE_H
#define SHC_DRIVER_FLAGS_STORE_H

#include "driver/flags/flags.h"

typedef void OptionsChange(Arguments *arguments, const void *detail);

/* Makes a change, during which arguments_reject and running out of memory unwind to here. Returns options->error. */
const char *options_change(shc_options *options, CommandDraft *draft, OptionsChange *change, const void *detail);
/* For a change. Each also notes what it was given, so that a clone can be given the same. */
void options_apply_flags(Arguments *arguments, const char *const *flags, size_t count);
void options_apply_limits(Arguments *arguments, const char *text);

#endif
