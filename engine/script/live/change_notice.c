// Telling the author what a change left alone.
#include "script/live/change.h"

enum { MOST_NAMES = 6 };

void change_notice(LiveChange *change, Place place, const char *format, ...) {
    if (change->notices++ > 0)
        return;
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    string_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_set(change->notice, ERROR_FAULT, "%s:%d: %s; R applies the edit",
              change->new.core->files.items[place.file].label, place.line > 0 ? place.line : 1,
              cause);
}

// The entry through which the object was first reached, or NULL.
static const Entry *entry_leading_to(const Load *load, ObjectId id) {
    ObjectId parent = loaded(load, id)->parent;
    for (size_t i = 0; parent != NO_OBJECT && i < loaded(load, parent)->count; i++)
        if (VALUE_OBJECT(&baseline_entries(load->baseline, parent)[i]) == id)
            return &baseline_entries(load->baseline, parent)[i];
    return NULL;
}

static const FileVariable *as_file_variable(const Load *load, ObjectId id) {
    for (size_t i = 0; i < load->baseline->variables.count; i++)
        if (load->baseline->variables.items[i] == id)
            return &load->core->variables.items[i];
    return NULL;
}

// Writes a path such as `world.foes[2]`, and gives the place where its first name is declared.
static Place add_path(const LiveChange *change, ObjectId id, Text *path, int depth) {
    const Load *load = &change->new;
    const FileVariable *variable = as_file_variable(load, id);
    if (variable) {
        text_add_string(path, getstr(variable->name));
        return (Place){variable->file, variable->line};
    }
    const Entry *entry = depth < MOST_NAMES ? entry_leading_to(load, id) : NULL;
    if (!entry)
        return (Place){0, 1};
    ObjectId parent = loaded(load, id)->parent;
    TValue key = ENTRY_KEY(load->baseline, entry);
    if (ttisstring(&key) &&
        (parent == load->baseline->globals || loaded(load, id)->live->tt == LUA_VUPVAL)) {
        text_add_string(path, getstr(tsvalue(&key)));
        return code_find_name(change->L, tsvalue(&key));
    }
    Place place = add_path(change, parent, path, depth + 1);
    if (ttisstring(&key))
        text_add_format(path, ".%s", getstr(tsvalue(&key)));
    else if (ttisinteger(&key))
        text_add_format(path, "[%lld]", ivalue(&key));
    return place;
}

// There is nothing to say if the author has only put back what play's version comes from.
void change_notice_conflict(LiveChange *change, ObjectId id) {
    Loaded *new = loaded(&change->new, id);
    const Loaded *old = loaded(&change->old, change->new.partners.items[id]);
    if (old->kept_from && old->kept_from == new->contents) {
        new->kept_from = 0;
        return;
    }
    new->kept_from = old->kept_from ? old->kept_from : old->contents;
    Text path = {0};
    Place place = change->notices == 0 ? add_path(change, id, &path, 0) : (Place){0};
    change_notice(change, place, "play has changed '%s' too, so it stays as it is",
                  path.length > 0 ? path.bytes : "a list");
    text_free(&path);
}
