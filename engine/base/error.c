#include "base/error.h"

#include "base/text.h"

#include <stdio.h>

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    string_format_list(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    error->kind = kind;
}

void error_prefix(Error *error, const char *format, ...) {
    Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    string_format_list(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    string_append(error->text, sizeof error->text, ": %s", cause.text);
}

void report(const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    string_format_list(message, sizeof message, format, arguments);
    va_end(arguments);

    Text line = {0};
    text_add_printable(&line, message);
    text_add_string(&line, "\n");
    fputs(text_string(&line), stderr);
    text_free(&line);
}
