/* Compiler annotations and the few macros that every layer uses. */
#ifndef SHC_SUPPORT_ATTRIBUTES_H
#define SHC_SUPPORT_ATTRIBUTES_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at, first) __attribute__((format(gnu_printf, format_at, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at, first) __attribute__((format(printf, format_at, first)))
#else
#define PRINTF_LIKE(format_at, first)
#endif

#ifdef __GNUC__
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NOINLINE __attribute__((noinline)) /* keeps a large frame out of a recursive caller */
#define UNROLLED _Pragma("GCC unroll 16")
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define UNROLLED
#define PREFETCH(address) ((void)0)
#define UNLIKELY(condition) (condition)
#define NOINLINE
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define BIT(index) (UINT64_C(1) << (index))

/* Walks a list that is linked through `next`. */
#define list_each(Element, item, head) for (Element *item = (head); item; item = item->next) /* NOLINT */

#endif
