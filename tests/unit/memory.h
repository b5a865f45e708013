/* Checking what code does with malloc. */
#ifndef SHC_TESTS_UNIT_MEMORY_H
#define SHC_TESTS_UNIT_MEMORY_H

#include <stdbool.h>

/* Calls `attempt` once for each of its allocations, with that one failing, and once with none failing. Fails the test
   if it ever leaks, or if it returns false the last time. */
void starve(bool (*attempt)(void));
void run_without_leaks(void (*action)(void));

#endif
