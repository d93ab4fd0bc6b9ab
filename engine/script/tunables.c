#include "script/tunables.h"

#include "base/suggest.h"
#include "base/text.h"
#include "draw/color.h"

#include <math.h>

static bool unknown(const char *noun, Suggestion *suggestion, Error *error) {
    return FAIL_VALUE(error, "no %s is named '%s'%s", noun, suggestion->wanted,
                      suggest_hint(suggestion));
}

const Tunable *tunables_find(const Tunables *tunables, const char *name, Error *error) {
    size_t index = FIND_INDEXED(&tunables->all, name);
    if (index != NOT_FOUND)
        return &tunables->all.items[index];
    Suggestion suggestion = SUGGEST_NAMED(&tunables->all, name);
    unknown("tunable", &suggestion, error);
    return NULL;
}

const Preset *tunables_find_preset(const Tunables *tunables, const char *name, Error *error) {
    size_t index = FIND_NAMED(&tunables->presets, name);
    if (index != NOT_FOUND)
        return &tunables->presets.items[index];
    Suggestion suggestion = SUGGEST_NAMED(&tunables->presets, name);
    unknown("preset", &suggestion, error);
    return NULL;
}

static bool parse_number(const char *name, const char *text, double *value, Error *error) {
    if (!number_parse(text, value)) {
        const char *hint = strchr(text, ',')              ? "; write decimals with a point"
                           : strstr(text, "\xE2\x88\x92") ? "; type the minus sign as -"
                                                          : "";
        return FAIL_VALUE(error, "%s needs a finite number, not '%s'%s", name, text, hint);
    }
    return fabs(*value) <= WORLD_LIMIT ||
           FAIL_VALUE(error, "%s is %s, past the limit of %g", name, text, WORLD_LIMIT);
}

static bool parse_flag(const char *name, const char *text, double *value, Error *error) {
    static const char *const words[] = {"false", "true", "off", "on", "no", "yes"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *value = (double)(i % 2);
        if (string_equal_any_case(text, words[i]))
            return true;
    }
    return FAIL_VALUE(error, "%s needs true or false, not '%s'", name, text);
}

static bool parse_choice(const Tunable *tunable, const char *text, double *value, Error *error) {
    size_t index = FIND_NAMED(&tunable->choices, text);
    *value = (double)index;
    if (index != NOT_FOUND)
        return true;
    Suggestion suggestion = SUGGEST_NAMED(&tunable->choices, text);
    return FAIL_VALUE(error, "%s cannot be '%s'%s", tunable->name.text, text,
                      tunable->choices.count > 1
                          ? suggest_hint(&suggestion)
                          : "; its tunable must list that, in { choices = { ... } }");
}

// The # may be left out, since a shell takes it for a comment.
static bool parse_color(const char *name, const char *text, double *value, Error *error) {
    char marked[16];
    Color color = 0;
    string_format(marked, sizeof marked, "#%s", text + (*text == '#'));
    if (!color_parse(marked, &color))
        return FAIL_VALUE(error, "%s needs a colour such as #ff8800, not '%s'", name, text);
    *value = color;
    return true;
}

static bool parse_curve(const char *name, const char *text, double *value, Error *error) {
    Polyline line;
    Name spelling;
    if (!polyline_parse(text, &line, error))
        return FAIL_AT(error, "%s", name);
    if (!polyline_text(&line, &spelling))
        return FAIL_VALUE(error, "%s has too many digits; round its points", name);
    *value = (double)(hash_string(HASH_START, spelling.text) >> 11U);
    return true;
}

bool tunable_parse(const Tunable *tunable, const char *text, double *value, Error *error) {
    if (tunable->type == TUNABLE_NUMBER)
        return parse_number(tunable->name.text, text, value, error);
    if (tunable->type == TUNABLE_FLAG)
        return parse_flag(tunable->name.text, text, value, error);
    if (tunable->type == TUNABLE_COLOR)
        return parse_color(tunable->name.text, text, value, error);
    if (tunable->type == TUNABLE_CURVE)
        return parse_curve(tunable->name.text, text, value, error);
    return parse_choice(tunable, text, value, error);
}

Name tunable_text(const Tunable *tunable, double value) {
    if (tunable->type == TUNABLE_NUMBER)
        return name_of(number_text(value).text);
    if (tunable->type == TUNABLE_FLAG)
        return name_of(value != 0 ? "true" : "false");
    if (tunable->type == TUNABLE_CHOICE)
        return tunable->choices.items[(size_t)value];
    if (value == tunable->file_value)
        return name_of(tunable->file_text);
    return tunable->type == TUNABLE_COLOR ? color_text((Color)value) : name_of(tunable->text);
}

Name tunable_respelt(const Tunable *tunable, const char *text) {
    Error *error = IGNORE_ERROR("it has been accepted");
    double value = 0;
    Polyline line;
    Name spelling = {""};
    if (tunable->type != TUNABLE_CURVE && tunable_parse(tunable, text, &value, error))
        return tunable_text(tunable, value);
    if (polyline_parse(text, &line, error))
        polyline_text(&line, &spelling);
    return spelling;
}

static char *unquoted(char *text) {
    size_t length = strlen(text);
    if (length < 2 || !strchr("\"'", text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static bool too_long(const char *text, Error *error) {
    return FAIL_VALUE(error, "'%s': names and values have at most %zu bytes", name_of(text).text,
                      sizeof(Name) - 1);
}

bool setting_parse(const char *text, Setting *setting, Error *error) {
    char copy[4 * sizeof(Name)];
    if (!string_format(copy, sizeof copy, "%s", text))
        return too_long(text, error);
    char *equals = strchr(copy, '=');
    if (!equals)
        return FAIL_VALUE(error, "'%.60s' should be NAME=VALUE", text);
    *equals = '\0';
    const char *name = string_trim(copy), *value = unquoted(string_trim(equals + 1));
    if (!*name || !*value)
        return FAIL_VALUE(error, "'%s' has no %s", text, *name ? "value" : "name");
    if (strlen(name) >= sizeof(Name) || strlen(value) >= sizeof(Name))
        return too_long(text, error);
    *setting = (Setting){name_of(name), name_of(value)};
    return true;
}

void settings_put(Settings *settings, Setting setting) {
    size_t index = FIND_NAMED(settings, setting.name.text);
    *(index == NOT_FOUND ? ARRAY_PUSH(settings) : &settings->items[index]) = setting;
}

void settings_put_all(Settings *settings, const Setting *more, size_t count) {
    for (size_t i = 0; i < count; i++)
        settings_put(settings, more[i]);
}

const char *settings_value(const Settings *settings, const char *name) {
    size_t index = FIND_NAMED(settings, name);
    return index == NOT_FOUND ? NULL : settings->items[index].value.text;
}

void settings_drop(Settings *settings, const char *name) {
    size_t index = FIND_NAMED(settings, name);
    if (index != NOT_FOUND)
        memmove(&settings->items[index], &settings->items[index + 1],
                (--settings->count - index) * sizeof(Setting));
}

Settings settings_copy(const Settings *settings) {
    Settings copy = {0};
    for (size_t i = 0; i < settings->count; i++)
        *ARRAY_PUSH(&copy) = settings->items[i];
    return copy;
}

bool settings_equal(const Settings *a, const Settings *b) {
    for (size_t i = 0; i < a->count; i++) {
        size_t index = FIND_NAMED(b, a->items[i].name.text);
        if (index == NOT_FOUND || !string_equal(a->items[i].value.text, b->items[index].value.text))
            return false;
    }
    return a->count == b->count;
}

Hash settings_hash(const Settings *settings) {
    Hash sum = 0;
    for (size_t i = 0; i < settings->count; i++)
        sum += hash_string(hash_string(HASH_START, settings->items[i].name.text),
                           settings->items[i].value.text);
    return sum;
}
