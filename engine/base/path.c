#include "base/path.h"

#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool is_separator(char letter) {
#ifdef _WIN32
    return letter == '/' || letter == '\\'; // as a user may type it
#else
    return letter == '/';
#endif
}

Path path_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof path.text)
        path.text[0] = '\0';
    return path;
}

Path path_join(const char *folder, const char *name) {
    if (path_is_absolute(name))
        return path_format("%s", name);
    return path_format("%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

Path path_folder(const char *path) {
    int length = (int)(path_name(path) - path);
    return length == 0 ? path_format(".") : path_format("%.*s", length > 1 ? length - 1 : 1, path);
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

Path path_stem(const char *path) {
    Path stem = path_format("%s", path_name(path));
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text)
        *dot = '\0';
    return stem;
}

Path path_plain_name(const char *text) {
    Path name = path_format("%s", text);
    for (char *next = name.text; *next; next++)
        if ((unsigned char)*next < 0x80 && !isalnum((unsigned char)*next))
            *next = '-';
    return name;
}

bool path_is_absolute(const char *path) {
    return is_separator(path[0]) || (isalpha((unsigned char)path[0]) && path[1] == ':');
}

const char *path_relative(const char *path, const char *folder) {
    const char *rest = path + strlen(folder);
    return rest + (*rest == '/');
}

Path path_common_folder(const char *path, const char *folder) {
    Path common = path_format("%s", folder);
    while (!path_is_inside(path, common.text) && *path_name(common.text) &&
           strchr(common.text, '/'))
        common = path_folder(common.text);
    return common;
}

bool path_is_inside(const char *path, const char *folder) {
    return *folder && string_starts_with(path, folder) &&
           (path[strlen(folder)] == '/' || !*path_name(folder));
}
