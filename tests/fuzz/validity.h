/* Asks SPIRV-Tools' validator about what a fuzz target compiled. */
#ifndef SHC_TESTS_FUZZ_VALIDITY_H
#define SHC_TESTS_FUZZ_VALIDITY_H

#include "driver/shc.h"

/* Prints the complaint, and aborts, if a module is invalid and shc gave no warning of that. */
void fuzz_check_validity(const shc_result *result, const char *flags);
/* Aborts if the plain module is valid, and the result lacks a valid one at that index. */
void fuzz_check_optimized(const shc_result *optimized, const shc_module *plain, size_t index, const char *flags);

#endif
