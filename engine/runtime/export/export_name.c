#include "runtime/export/export_parts.h"

#include <string.h>

#include <utf8proc.h>

enum { LONGEST_NAME = 64 };

// Format characters can turn a name round, so that it seems to have another ending.
static bool is_safe(uint32_t character) {
    utf8proc_category_t kind = utf8proc_category((utf8proc_int32_t)character);
    return character != UTF8_INVALID && kind != UTF8PROC_CATEGORY_CC &&
           kind != UTF8PROC_CATEGORY_CF && kind != UTF8PROC_CATEGORY_ZL &&
           kind != UTF8PROC_CATEGORY_ZP && kind != UTF8PROC_CATEGORY_ZS &&
           (character > '~' || !strchr("<>:\"/\\|?*$`%;", (int)character));
}

// Windows keeps these for devices, whatever follows a dot.
static bool is_reserved(const char *name) {
    static const char *const DEVICES[] = {"CON", "PRN", "AUX", "NUL", "COM", "LPT", NULL};
    size_t length = strcspn(name, ".");
    return (length == 3 || (length == 4 && strchr("0123456789", name[3]))) &&
           string_is_one_of(path_format("%.3s", name).text, DEVICES);
}

static void add_safe_words(Text *words, const char *title) {
    bool owes_space = false;
    while (*title) {
        const char *start = title;
        bool safe = is_safe(utf8_next(&title));
        if (safe && owes_space)
            text_add_string(words, " ");
        if (safe)
            text_add(words, start, (size_t)(title - start));
        owes_space = !safe;
    }
}

Path export_file_name(const char *title) {
    Text words = {0};
    add_safe_words(&words, title);
    char name[LONGEST_NAME + 1];
    string_format(name, sizeof name, "%s",
                  text_string(&words) + strspn(text_string(&words), " .-~"));
    text_free(&words);
    for (size_t end = strlen(name); end > 0 && strchr(" .", name[end - 1]); end--)
        name[end - 1] = '\0';
    return path_format("%s%s", !*name ? "Game" : is_reserved(name) ? "_" : "", name);
}
