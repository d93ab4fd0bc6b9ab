// What every file needs.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MEBIBYTE ((size_t)1 << 20)
#define LIKELY(condition) __builtin_expect(!!(condition), true)

#if defined(__MINGW32__)
#define PRINTF_LIKE(at, first) __attribute__((format(gnu_printf, at, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))
#else
#define PRINTF_LIKE(at, first)
#endif

// The result is checked, as a format for printf, as that argument would be.
#if defined(__GNUC__)
#define GIVES_FORMAT(at) __attribute__((format_arg(at)))
#else
#define GIVES_FORMAT(at)
#endif
