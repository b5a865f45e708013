/* Asks SPIRV-Tools' validator about what a fuzz target compiled. */
#ifndef SHC_TESTS_FUZZ_VALIDITY_H
#define SHC_TESTS_FUZZ_VALIDITY_H

#include "driver/shc.h"

/* Prints the complaint, and aborts, if a module is invalid and shc gave no warning of that. */
void fuzz_check_validity(const shc_result *result, const char *flags);

#endif
