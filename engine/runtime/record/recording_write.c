// Each distinct source and each distinct set of files is written once, in a table, and settings as
// their difference from those before. A slider's step is therefore one short line.
#include "base/format/base64.h"
#include "base/format/json_writer.h"
#include "build_info.h"
#include "runtime/record/provenance.h"
#include "runtime/record/recording_format.h"

#include <jansson.h>

typedef struct {
    json_t *numbers; // by the text of each item
    Text items;
} Table;

typedef struct {
    Landmarks landmarks;
    Table sources, setups;
    const Setup *last;
    size_t last_number;
} Writer;

// Takes over the item, and gives its place in the table.
static size_t table_add(Table *table, Text *item) {
    size_t number = json_object_size(table->numbers);
    const json_t *known = json_object_get(table->numbers, item->bytes);
    if (known) {
        number = (size_t)json_integer_value(known);
    } else {
        json_object_set_new_nocheck(table->numbers, item->bytes, json_integer((json_int_t)number));
        json_break_line(&table->items);
        json_put_encoded(&table->items, NULL, item->bytes);
    }
    text_free(item);
    return number;
}

static Table table_begin(void) {
    Table table = {.numbers = json_object()};
    json_begin_array(&table.items, NULL);
    return table;
}

// Frees the table.
static void put_table(Text *out, const char *key, Table *table) {
    json_end_array(&table->items);
    json_break_line(out);
    json_put_encoded(out, key, table->items.bytes);
    json_decref(table->numbers);
    text_free(&table->items);
}

static void put_base64(Text *out, const char *key, const void *bytes, size_t length) {
    Text encoded = {0};
    base64_encode(&encoded, bytes, length);
    json_put_string(out, key, text_string(&encoded));
    text_free(&encoded);
}

static void put_bytes(Text *out, const char *key, const char *bytes, size_t length) {
    if (utf8_is_text(bytes, length)) {
        json_put_string(out, key, bytes);
        return;
    }
    json_begin_object(out, key);
    put_base64(out, "base64", bytes, length);
    json_end_object(out);
}

static void put_string(Text *out, const char *key, const char *string) {
    put_bytes(out, key, string, strlen(string));
}

static void put_path(const Writer *writer, Text *out, const char *key, const char *path) {
    put_string(out, key, landmarks_shorten(&writer->landmarks, path).text);
}

static void put_index(Text *out, size_t index) {
    json_put_integer(out, NULL, (int64_t)index);
}

static size_t source_number(Writer *writer, const Source *source) {
    Text item = {0};
    json_begin_object(&item, NULL);
    put_path(writer, &item, "path", source->path.text);
    put_string(&item, "label", source->label.text);
    NumberText seal = provenance_seal(source);
    if (*seal.text)
        json_put_string(&item, "seal", seal.text);
    put_bytes(&item, "text", text_string(&source->text), source->text.length);
    json_end_object(&item);
    return table_add(&writer->sources, &item);
}

static void put_link(const Writer *writer, Text *out, const SourceLink *link) {
    json_begin_array(out, NULL);
    put_string(out, NULL, SOURCE_KIND_NAMES[link->kind]);
    if (link->asked_by == NOT_FOUND) {
        put_path(writer, out, NULL, link->name);
        json_put_null(out, NULL);
    } else {
        put_string(out, NULL, link->name);
        put_index(out, link->asked_by);
    }
    put_index(out, link->file);
    json_end_array(out);
}

static bool same_links(const Setup *a, const Setup *b) {
    if (a->links.count != b->links.count)
        return false;
    for (size_t i = 0; i < a->links.count; i++) {
        const SourceLink *x = &a->links.items[i], *y = &b->links.items[i];
        if (x->kind != y->kind || x->asked_by != y->asked_by || x->file != y->file ||
            !string_equal(x->name, y->name))
            return false;
    }
    return true;
}

static size_t setup_number(Writer *writer, const Setup *setup) {
    if (writer->last && setup_same_files(writer->last, setup) && same_links(writer->last, setup))
        return writer->last_number;
    Text item = {0};
    json_begin_object(&item, NULL);
    json_begin_array(&item, "games");
    for (size_t i = 0; i < setup->games.count; i++)
        put_path(writer, &item, NULL, setup->games.items[i]);
    json_end_array(&item);
    json_begin_array(&item, "files");
    for (size_t i = 0; i < setup->files.count; i++)
        put_index(&item, source_number(writer, setup->files.items[i]));
    json_end_array(&item);
    json_begin_array(&item, "links");
    for (size_t i = 0; i < setup->links.count; i++)
        put_link(writer, &item, &setup->links.items[i]);
    json_end_array(&item);
    json_end_object(&item);
    return table_add(&writer->setups, &item);
}

// It is usually at `likely`, which spares a search.
static size_t index_in(const Settings *settings, const char *name, size_t likely) {
    bool there = likely < settings->count && string_equal(settings->items[likely].name.text, name);
    return there ? likely : FIND_NAMED(settings, name);
}

static void put_difference(Text *out, const Settings *before, const Settings *after) {
    json_begin_array(out, NULL);
    for (size_t i = 0; i < before->count; i++) {
        if (index_in(after, before->items[i].name.text, i) != NOT_FOUND)
            continue;
        put_string(out, NULL, before->items[i].name.text);
        json_put_null(out, NULL);
    }
    for (size_t i = 0; i < after->count; i++) {
        const Setting *setting = &after->items[i];
        size_t old = index_in(before, setting->name.text, i);
        if (old < before->count && string_equal(before->items[old].value.text, setting->value.text))
            continue;
        put_string(out, NULL, setting->name.text);
        put_string(out, NULL, setting->value.text);
    }
    json_end_array(out);
}

static void put_setup(Writer *writer, Text *out, const char *key, const Setup *setup) {
    writer->last_number = setup_number(writer, setup);
    json_begin_array(out, key);
    put_index(out, writer->last_number);
    put_difference(out, writer->last ? &writer->last->settings : &(Settings){0}, &setup->settings);
    json_end_array(out);
    writer->last = setup;
}

static void put_operands(Writer *writer, Text *out, const Input *input) {
    switch (input->kind) {
    case INPUT_PRESS:
    case INPUT_DOWN:
    case INPUT_UP:
        put_string(out, NULL, input->name);
        break;
    case INPUT_POINTER:
    case INPUT_BEST:
        json_put_number(out, NULL, input->x);
        json_put_number(out, NULL, input->y);
        break;
    case INPUT_TEXT:
        put_string(out, NULL, input->text);
        break;
    case INPUT_CHANGE:
        put_setup(writer, out, NULL, input->setup);
        break;
    case INPUT_RESTART:
        put_setup(writer, out, NULL, input->setup);
        json_put_number(out, NULL, input->x);
        break;
    case INPUT_DATA:
        put_string(out, NULL, input->name);
        put_string(out, NULL, input->text);
        break;
    }
}

static void put_log(Writer *writer, Text *out, const char *key, const InputLog *log) {
    json_break_line(out);
    json_begin_array(out, key);
    for (size_t i = 0; i < log->count; i++) {
        const StampedInput *stamped = &log->items[i];
        json_break_line(out);
        json_begin_array(out, NULL);
        json_put_integer(out, NULL, stamped->tick);
        json_put_string(out, NULL, INPUT_KIND_NAMES[stamped->input.kind]);
        put_operands(writer, out, &stamped->input);
        json_end_array(out);
    }
    json_end_array(out);
}

static void put_checks(Text *out, const Recording *recording) {
    Text bytes = {0};
    for (size_t i = 0; i < recording->checks.count; i++) {
        TickCheck check = recording->checks.items[i];
        text_add(&bytes, (uint8_t[]){(uint8_t)(check >> 8U), (uint8_t)check}, 2);
    }
    json_break_line(out);
    put_base64(out, "checks", bytes.bytes, bytes.length);
    text_free(&bytes);
}

static void put_heading(Text *out, const Recording *recording) {
    json_put_string(out, "format", RECORDING_FORMAT);
    json_put_integer(out, "version", RECORDING_VERSION);
    json_put_string(out, "engine", PIPIT_VERSION);
    json_break_line(out);
    json_put_integer(out, "ticks", (int64_t)recording->checks.count);
    if (recording->has_hash)
        json_put_string(out, "hash", hash_text(recording->hash).text);
    else
        json_put_null(out, "hash");
    json_put_integer(out, "seed", (int64_t)recording->seed);
    json_put_number(out, "start_score", recording->start_score);
}

bool recording_write(const Recording *recording, const char *path, Error *error) {
    Writer writer = {landmarks_for(path), .sources = table_begin(), .setups = table_begin()};
    Text out = {0};
    json_begin_object(&out, NULL);
    put_heading(&out, recording);
    json_break_line(&out);
    put_setup(&writer, &out, "start", recording->setup);
    put_log(&writer, &out, "data", &recording->data);
    put_log(&writer, &out, "inputs", &recording->log);
    put_table(&out, "setups", &writer.setups);
    put_table(&out, "sources", &writer.sources);
    put_checks(&out, recording);
    json_end_object(&out);
    text_add_string(&out, "\n");
    bool written = file_write(path, out.bytes, out.length, error);
    text_free(&out);
    return written;
}
