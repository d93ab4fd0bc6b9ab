#include "files/lookup.h"

#include "files/spelling.h"

#include <string.h>

static bool leads_out(const char *name, Error *error) {
    return FAIL(error, "'%s' is outside the game's folder, and a game reads only its own files",
                name);
}

// Gives the name with one forward slash between its parts.
static bool tidy_name(const char *name, Path *tidy, Error *error) {
    if (strlen(name) >= sizeof tidy->text / 2)
        return FAIL(error, "'%.40s...' is too long for a file's name", name);
    if (path_is_absolute(name) || *name == '\\')
        return leads_out(name, error);
    *tidy = (Path){""};
    for (const char *rest = name; *rest; rest += strspn(rest, "/\\")) {
        Path part = path_format("%.*s", (int)strcspn(rest, "/\\"), rest);
        rest += strlen(part.text);
        if (string_equal(part.text, ".."))
            return leads_out(name, error);
        if (string_equal(part.text, "."))
            continue;
        if (*part.text == '.')
            return FAIL(error, "'%s' is hidden, and a game does not read hidden files", name);
        *tidy = path_format("%s%s%s", tidy->text, *tidy->text ? "/" : "", part.text);
    }
    return true;
}

// Moves `path` on to its entry `name`.
static bool step_into(Path *path, const char *name) {
    Path next = path_format("%s/%s", path->text, name);
    bool found = folder_kind(next.text) != FILE_MISSING || spelling_find(path->text, name, &next);
    *path = next;
    return found;
}

static bool walk(const char *folder, const char *name, Path *found) {
    *found = path_format("%s", folder);
    for (const char *rest = name; *rest;) {
        Path part = path_format("%.*s", (int)strcspn(rest, "/"), rest);
        rest += strlen(part.text);
        if (!step_into(found, part.text) || (*rest && folder_kind(found->text) != FILE_FOLDER))
            return false;
        rest += *rest == '/';
    }
    return *name;
}

static bool links_stay_inside(const char *folder, Path *found) {
    Path root;
    return file_real_path(folder, &root) && file_real_path(found->text, found) &&
           path_is_inside(found->text, root.text) && !strstr(found->text + strlen(root.text), "/.");
}

Lookup folder_find_any(const char *folder, const char *name, Path *found, Error *error) {
    Path tidy;
    if (!tidy_name(name, &tidy, error))
        return LOOKUP_REFUSED;
    if (!*folder || !walk(folder, tidy.text, found))
        return LOOKUP_ABSENT;
    if (folder_is_packed(folder) || links_stay_inside(folder, found))
        return LOOKUP_FOUND;
    error_set(error, ERROR_FAULT, "'%s' is a link that leads out of the game's own files", name);
    return LOOKUP_REFUSED;
}

Lookup folder_find(const char *folder, const char *name, Path *found, Error *error) {
    Lookup lookup = folder_find_any(folder, name, found, error);
    bool no_file = lookup == LOOKUP_FOUND && folder_kind(found->text) != FILE_REGULAR;
    return no_file ? LOOKUP_ABSENT : lookup;
}
