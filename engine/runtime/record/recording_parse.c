// A recording may be a stranger's, so every index, length and number is checked here. What the
// scripts in it then do is the sandbox's concern.
#include "base/format/base64.h"
#include "runtime/record/provenance.h"
#include "runtime/record/recording_format.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

// Every change holds its own list of files and settings, so a short file could ask for any amount.
enum { MAX_SETUP_ENTRIES = 20 * 1000 * 1000, MAX_SETTINGS = 20 * 1000 };

typedef struct {
    const Landmarks *landmarks;
    ARRAY(Source *) sources;
    ARRAY(Setup *) setups;
    Settings settings; // as of the last setup read
    size_t entries;
    Text string; // the last one read
    Name name;   // of the last input
} Reader;

static bool read_bytes(const json_t *json, Text *bytes) {
    const json_t *encoded = json_object_get(json, "base64");
    text_clear(bytes);
    if (json_is_string(encoded))
        return base64_decode(bytes, json_string_value(encoded), json_string_length(encoded));
    text_add(bytes, json_string_value(json), json_string_length(json));
    return json_is_string(json);
}

// NULL if it is not one. It lasts until the next is read.
static const char *read_string(Reader *reader, const json_t *json) {
    return read_bytes(json, &reader->string) ? text_string(&reader->string) : NULL;
}

static bool read_name(Reader *reader, const json_t *json, Name *name) {
    const char *string = read_string(reader, json);
    return string && string_format(name->text, sizeof name->text, "%s", string);
}

static bool read_path(Reader *reader, const json_t *json, Path *path) {
    const char *stored = read_string(reader, json);
    *path = landmarks_expand(reader->landmarks, stored ? stored : "");
    return *path->text;
}

static bool read_index(const json_t *json, size_t count, size_t *index) {
    *index = (size_t)json_integer_value(json);
    return json_is_integer(json) && *index < count;
}

static bool read_number(const json_t *json, double *number) {
    *number = json_number_value(json);
    return json_is_number(json) && fabs(*number) <= WORLD_LIMIT;
}

static bool read_choice(const json_t *json, const char *const *names, size_t count, size_t *index) {
    for (*index = 0; json_is_string(json) && *index < count; ++*index)
        if (string_equal(json_string_value(json), names[*index]))
            return true;
    return false;
}

// Sources and setups.

static bool goes_up(const char *path) {
    for (const char *dots = path; (dots = strstr(dots, "..")); dots++)
        if ((dots == path || strchr("/\\", dots[-1])) && strchr("/\\", dots[2]))
            return true;
    return false;
}

static bool read_source(Reader *reader, const json_t *json) {
    Path path;
    Text text = {0};
    const char *label = NULL;
    if (read_path(reader, json_object_get(json, "path"), &path) && !goes_up(path.text) &&
        read_bytes(json_object_get(json, "text"), &text) && text.length <= MAX_SOURCE_BYTES)
        label = read_string(reader, json_object_get(json, "label"));
    if (!label) {
        text_free(&text);
        return false;
    }
    Source *source = *ARRAY_PUSH(&reader->sources) = source_create(path.text, label, text);
    source->foreign =
        !provenance_is_proven(source, json_string_value(json_object_get(json, "seal")));
    return true;
}

static bool read_link(Reader *reader, const json_t *json, Setup *setup) {
    const json_t *name = json_array_get(json, 1), *asker = json_array_get(json, 2);
    SourceRequest request = {.asked_by = NOT_FOUND};
    Path path;
    size_t kind, file;
    if (json_is_null(asker) && read_path(reader, name, &path))
        request.name = path.text;
    else if (read_index(asker, setup->files.count, &request.asked_by))
        request.name = read_string(reader, name);
    if (!request.name || !read_index(json_array_get(json, 3), setup->files.count, &file) ||
        !read_choice(json_array_get(json, 0), SOURCE_KIND_NAMES, COUNT_OF(SOURCE_KIND_NAMES),
                     &kind))
        return false;
    request.kind = (SourceKind)kind;
    setup_link(setup, request, file);
    return true;
}

static bool read_game(Reader *reader, const json_t *json, Setup *setup) {
    Path name;
    if (!read_path(reader, json, &name))
        return false;
    string_list_add(&setup->games, name.text);
    return setup_file_of_game(setup, name.text) != NOT_FOUND;
}

static bool read_files(Reader *reader, const json_t *json) {
    const json_t *files = json_object_get(json, "files"), *links = json_object_get(json, "links"),
                 *games = json_object_get(json, "games");
    Setup *setup = setup_create((GameNames){0}, &(Settings){0});
    *ARRAY_PUSH(&reader->setups) = setup;
    for (size_t i = 0, source; i < json_array_size(files); i++) {
        if (i >= MAX_SOURCES ||
            !read_index(json_array_get(files, i), reader->sources.count, &source))
            return false;
        *ARRAY_PUSH(&setup->files) = source_retain(reader->sources.items[source]);
    }
    for (size_t i = 0; i < json_array_size(links); i++)
        if (!read_link(reader, json_array_get(links, i), setup))
            return false;
    for (size_t i = 0; i < json_array_size(games); i++)
        if (i >= MAX_SOURCES || !read_game(reader, json_array_get(games, i), setup))
            return false;
    return setup->games.count > 0;
}

static bool read_difference(Reader *reader, const json_t *json) {
    for (size_t i = 0; i < json_array_size(json); i += 2) {
        const json_t *value = json_array_get(json, i + 1);
        Setting setting;
        if (!read_name(reader, json_array_get(json, i), &setting.name))
            return false;
        if (json_is_null(value))
            settings_drop(&reader->settings, setting.name.text);
        else if (read_name(reader, value, &setting.value) && reader->settings.count < MAX_SETTINGS)
            settings_put(&reader->settings, setting);
        else
            return false;
    }
    return json_is_array(json);
}

static bool read_setup(Reader *reader, const json_t *json, Setup **setup) {
    size_t index;
    if (!read_index(json_array_get(json, 0), reader->setups.count, &index) ||
        !read_difference(reader, json_array_get(json, 1)))
        return false;
    const Setup *files = reader->setups.items[index];
    reader->entries += files->files.count + files->links.count + reader->settings.count;
    if (reader->entries > MAX_SETUP_ENTRIES)
        return false;
    *setup = setup_with(files, &reader->settings);
    return true;
}

// Inputs.

static bool read_operands(Reader *reader, const json_t *first, const json_t *second, Input *input) {
    input->name = reader->name.text;
    switch (input->kind) {
    case INPUT_PRESS:
    case INPUT_DOWN:
    case INPUT_UP:
        return read_name(reader, first, &reader->name);
    case INPUT_POINTER:
    case INPUT_BEST:
        return read_number(first, &input->x) && read_number(second, &input->y);
    case INPUT_TEXT:
        input->text = read_string(reader, first);
        return input->text;
    case INPUT_CHANGE:
        return read_setup(reader, first, &input->setup);
    case INPUT_RESTART:
        return read_number(second, &input->x) && read_setup(reader, first, &input->setup);
    case INPUT_DATA:
        input->text = read_name(reader, first, &reader->name) ? read_string(reader, second) : NULL;
        return input->text;
    }
    return false;
}

static bool read_input(Reader *reader, const json_t *json, InputKind least_kind, InputLog *log) {
    size_t tick, kind;
    if (!read_index(json_array_get(json, 0), SIZE_MAX / 2, &tick) ||
        (log->count && (Tick)tick < log->items[log->count - 1].tick) ||
        !read_choice(json_array_get(json, 1), INPUT_KIND_NAMES, INPUT_KIND_COUNT, &kind) ||
        kind < least_kind)
        return false;
    Input input = {.kind = (InputKind)kind};
    if (!read_operands(reader, json_array_get(json, 2), json_array_get(json, 3), &input))
        return false;
    input_log_add(log, (Tick)tick, &input);
    setup_release(input.setup);
    return true;
}

// The whole.

static bool damaged(const char *key, Error *error) {
    return FAIL(error, "the recording is damaged, at \"%s\"", key);
}

static bool damaged_item(const char *key, size_t index, Error *error) {
    return FAIL(error, "the recording is damaged, at item %zu of \"%s\"", index + 1, key);
}

static bool read_table(Reader *reader, const json_t *root, const char *key,
                       bool (*read_item)(Reader *reader, const json_t *json), Error *error) {
    const json_t *list = json_object_get(root, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_item(reader, json_array_get(list, i)))
            return damaged_item(key, i, error);
    return json_is_array(list) || damaged(key, error);
}

static bool read_log(Reader *reader, const json_t *root, const char *key, InputKind least_kind,
                     InputLog *log, Error *error) {
    const json_t *list = json_object_get(root, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_input(reader, json_array_get(list, i), least_kind, log))
            return damaged_item(key, i, error);
    return json_is_array(list) || damaged(key, error);
}

static bool read_checks(Reader *reader, const json_t *root, Recording *recording) {
    const json_t *checks = json_object_get(root, "checks");
    Text *bytes = &reader->string;
    size_t ticks;
    text_clear(bytes);
    if (!base64_decode(bytes, json_string_value(checks), json_string_length(checks)) ||
        !read_index(json_object_get(root, "ticks"), SIZE_MAX / 2, &ticks) ||
        bytes->length != 2 * ticks)
        return false;
    const uint8_t *pair = (const uint8_t *)bytes->bytes;
    for (size_t i = 0; i < ticks; i++, pair += 2)
        *ARRAY_PUSH(&recording->checks) = (TickCheck)(pair[0] << 8U | pair[1]);
    return true;
}

static bool read_heading(Reader *reader, const json_t *root, Recording *recording, Error *error) {
    const json_t *seed = json_object_get(root, "seed");
    const char *hash = json_string_value(json_object_get(root, "hash"));
    if (hash ? strspn(hash, "0123456789abcdef") != 16
             : !json_is_null(json_object_get(root, "hash")))
        return damaged("hash", error);
    recording->hash = hash ? strtoull(hash, NULL, 16) : 0;
    recording->can_verify =
        json_integer_value(json_object_get(root, "version")) == RECORDING_VERSION;
    recording->has_hash = hash && recording->can_verify;
    recording->seed = (uint64_t)json_integer_value(seed);
    return (json_is_integer(seed) || damaged("seed", error)) &&
           (read_name(reader, json_object_get(root, "engine"), &recording->engine) ||
            damaged("engine", error)) &&
           (read_number(json_object_get(root, "start_score"), &recording->start_score) ||
            damaged("start_score", error));
}

static bool check_format(const json_t *root, Error *error) {
    const char *format = json_string_value(json_object_get(root, "format"));
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (!format || !string_equal(format, RECORDING_FORMAT))
        return FAIL(error, "not a recording; make one with --record");
    if (version > RECORDING_VERSION)
        return FAIL(error, "recorded by a newer Pipit; update Pipit to play it");
    return version > 0 || damaged("version", error);
}

static bool read_recording(Reader *reader, const json_t *root, Recording *recording, Error *error) {
    return check_format(root, error) && read_heading(reader, root, recording, error) &&
           read_table(reader, root, "sources", read_source, error) &&
           read_table(reader, root, "setups", read_files, error) &&
           (read_setup(reader, json_object_get(root, "start"), &recording->setup) ||
            damaged("start", error)) &&
           read_log(reader, root, "data", INPUT_BEST, &recording->data, error) &&
           read_log(reader, root, "inputs", INPUT_PRESS, &recording->log, error) &&
           (read_checks(reader, root, recording) || damaged("checks", error));
}

static void reader_free(Reader *reader) {
    for (size_t i = 0; i < reader->setups.count; i++)
        setup_release(reader->setups.items[i]);
    for (size_t i = 0; i < reader->sources.count; i++)
        source_release(reader->sources.items[i]);
    ARRAY_FREE(&reader->setups);
    ARRAY_FREE(&reader->sources);
    ARRAY_FREE(&reader->settings);
    text_free(&reader->string);
}

bool recording_parse(const Text *text, const Landmarks *landmarks, Recording *recording,
                     Error *error) {
    json_error_t problem;
    json_t *root = json_loads(string_skip_bom(text_string(text)), 0, &problem);
    if (!root && strstr(text_string(text), RECORDING_FORMAT))
        return FAIL(error, "the recording is damaged, at line %d: %s", problem.line, problem.text);
    Reader reader = {.landmarks = landmarks};
    bool read = read_recording(&reader, root, recording, error);
    reader_free(&reader);
    json_decref(root);
    return read;
}

bool recording_recognise(const char *path) {
    if (file_info(path).kind != FILE_REGULAR || string_ends_with_any_case(path, ".lua") ||
        string_ends_with_any_case(path, ".zip"))
        return false;
    Text text = {0};
    file_read(path, MAX_RECORDING_BYTES, &text,
              IGNORE_ERROR("whatever opens the file next reports it"));
    bool recognised = strstr(text_string(&text), "\"" RECORDING_FORMAT "\"");
    text_free(&text);
    return recognised;
}

bool recording_read(const char *path, Recording *recording, Error *error) {
    *recording = (Recording){0};
    Text text = {0};
    Landmarks landmarks = landmarks_for(path);
    bool read =
        file_read(path, MAX_RECORDING_BYTES, &text, error) && file_check_text(path, &text, error) &&
        (recording_parse(&text, &landmarks, recording, error) || FAIL_AT(error, "%s", path));
    text_free(&text);
    return read;
}
