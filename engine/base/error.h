// A function that can fail returns false or NULL and fills the caller's Error with one line for
// the user: the place, then the cause. A script's call stack may follow, on indented lines.
#pragma once

#include "base/common.h"

typedef enum {
    ERROR_FAULT,     // a game or a file is wrong
    ERROR_BAD_VALUE, // a name or value that the caller supplied is wrong
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char text[1536];
} Error;

PRINTF_LIKE(3, 4) void error_set(Error *error, ErrorKind kind, const char *format, ...);
PRINTF_LIKE(2, 3) void error_prefix(Error *error, const char *format, ...);

// Each is false, so that a failure is one statement: `return FAIL(error, "...")`.
#define FAIL(error, ...) (error_set(error, ERROR_FAULT, __VA_ARGS__), false)
#define FAIL_VALUE(error, ...) (error_set(error, ERROR_BAD_VALUE, __VA_ARGS__), false)
// Puts a place in front of an error that is already set.
#define FAIL_AT(error, ...) (error_prefix(error, __VA_ARGS__), false)
// Pass this where a failure needs no message, and say why.
#define IGNORE_ERROR(reason) ((void)sizeof(reason), &(Error){0})

// Writes a line to stderr. Control characters are spelt out, so users' text cannot drive a
// terminal.
PRINTF_LIKE(1, 2) void report(const char *format, ...);
