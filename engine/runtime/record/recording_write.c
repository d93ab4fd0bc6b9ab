// Each distinct source and each distinct set of files is written once, in a table, and settings as
// their difference from those before. A slider's step is therefore one short line.
#include "base/base64.h"
#include "build_info.h"
#include "runtime/record/recording_format.h"

#include <inttypes.h>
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

static const char *comma(size_t index) {
    return index ? "," : "";
}

static void begin_line(Text *list, size_t index) {
    text_add_string(list, index ? ",\n" : "\n");
}

// Takes over the item, and gives its place in the table.
static size_t table_add(Table *table, Text *item) {
    size_t number = json_object_size(table->numbers);
    const json_t *known = json_object_get(table->numbers, item->bytes);
    if (known) {
        number = (size_t)json_integer_value(known);
    } else {
        json_object_set_new_nocheck(table->numbers, item->bytes, json_integer((json_int_t)number));
        begin_line(&table->items, number);
        text_add(&table->items, item->bytes, item->length);
    }
    text_free(item);
    return number;
}

static void table_free(Table *table) {
    json_decref(table->numbers);
    text_free(&table->items);
}

static void add_bytes(Text *out, const char *before, const char *bytes, size_t length) {
    text_add_string(out, before);
    if (utf8_is_text(bytes, length)) {
        text_add_json_string(out, bytes);
        return;
    }
    text_add_string(out, "{\"base64\":\"");
    base64_encode(out, bytes, length);
    text_add_string(out, "\"}");
}

static void add_string(Text *out, const char *before, const char *string) {
    add_bytes(out, before, string, strlen(string));
}

static void add_number(Text *out, double number) {
    text_add_format(out, ",%s", number_text(number).text);
}

static void add_path(const Writer *writer, Text *out, const char *before, const char *path) {
    add_string(out, before, landmarks_shorten(&writer->landmarks, path).text);
}

static size_t source_number(Writer *writer, const Source *source) {
    Text item = {0};
    add_path(writer, &item, "{\"path\":", source->path.text);
    add_string(&item, ",\"label\":", source->label.text);
    add_bytes(&item, ",\"text\":", text_string(&source->text), source->text.length);
    text_add_string(&item, "}");
    return table_add(&writer->sources, &item);
}

static void add_link(const Writer *writer, Text *out, const SourceLink *link) {
    add_string(out, "[", SOURCE_KIND_NAMES[link->kind]);
    if (link->asked_by == NOT_FOUND) {
        add_path(writer, out, ",", link->name);
        text_add_string(out, ",null");
    } else {
        add_string(out, ",", link->name);
        text_add_format(out, ",%zu", link->asked_by);
    }
    text_add_format(out, ",%zu]", link->file);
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
    text_add_string(&item, "{\"games\":[");
    for (size_t i = 0; i < setup->games.count; i++)
        add_path(writer, &item, comma(i), setup->games.items[i]);
    text_add_string(&item, "],\"files\":[");
    for (size_t i = 0; i < setup->files.count; i++)
        text_add_format(&item, "%s%zu", comma(i), source_number(writer, setup->files.items[i]));
    text_add_string(&item, "],\"links\":[");
    for (size_t i = 0; i < setup->links.count; i++) {
        text_add_string(&item, comma(i));
        add_link(writer, &item, &setup->links.items[i]);
    }
    text_add_string(&item, "]}");
    return table_add(&writer->setups, &item);
}

// It is usually at `likely`, which spares a search.
static size_t index_in(const Settings *settings, const char *name, size_t likely) {
    bool there = likely < settings->count && string_equal(settings->items[likely].name.text, name);
    return there ? likely : FIND_NAMED(settings, name);
}

static void add_difference(Text *out, const Settings *before, const Settings *after) {
    size_t written = 0;
    text_add_string(out, "[");
    for (size_t i = 0; i < before->count; i++) {
        if (index_in(after, before->items[i].name.text, i) != NOT_FOUND)
            continue;
        add_string(out, comma(written++), before->items[i].name.text);
        text_add_string(out, ",null");
    }
    for (size_t i = 0; i < after->count; i++) {
        const Setting *setting = &after->items[i];
        size_t old = index_in(before, setting->name.text, i);
        if (old < before->count && string_equal(before->items[old].value.text, setting->value.text))
            continue;
        add_string(out, comma(written++), setting->name.text);
        add_string(out, ",", setting->value.text);
    }
    text_add_string(out, "]");
}

static void add_setup(Writer *writer, Text *out, const char *before, const Setup *setup) {
    writer->last_number = setup_number(writer, setup);
    text_add_format(out, "%s[%zu,", before, writer->last_number);
    add_difference(out, writer->last ? &writer->last->settings : &(Settings){0}, &setup->settings);
    text_add_string(out, "]");
    writer->last = setup;
}

static void add_operands(Writer *writer, Text *out, const Input *input) {
    switch (input->kind) {
    case INPUT_PRESS:
    case INPUT_DOWN:
    case INPUT_UP:
        add_string(out, ",", input->name);
        break;
    case INPUT_POINTER:
    case INPUT_BEST:
        add_number(out, input->x);
        add_number(out, input->y);
        break;
    case INPUT_CHANGE:
        add_setup(writer, out, ",", input->setup);
        break;
    case INPUT_RESTART:
        add_setup(writer, out, ",", input->setup);
        add_number(out, input->x);
        break;
    case INPUT_DATA:
        add_string(out, ",", input->name);
        add_string(out, ",", input->text);
        break;
    }
}

static void add_log(Writer *writer, Text *out, const char *key, const InputLog *log) {
    text_add_format(out, ",\n\"%s\":[", key);
    for (size_t i = 0; i < log->count; i++) {
        const StampedInput *stamped = &log->items[i];
        begin_line(out, i);
        text_add_format(out, "[%" PRId64 ",\"%s\"", stamped->tick,
                        INPUT_KIND_NAMES[stamped->input.kind]);
        add_operands(writer, out, &stamped->input);
        text_add_string(out, "]");
    }
    text_add_string(out, "]");
}

static void add_checks(Text *out, const Recording *recording) {
    Text bytes = {0};
    for (size_t i = 0; i < recording->checks.count; i++) {
        TickCheck check = recording->checks.items[i];
        text_add(&bytes, (uint8_t[]){(uint8_t)(check >> 8U), (uint8_t)check}, 2);
    }
    text_add_string(out, ",\n\"checks\":\"");
    base64_encode(out, bytes.bytes, bytes.length);
    text_add_string(out, "\"");
    text_free(&bytes);
}

bool recording_write(const Recording *recording, const char *path, Error *error) {
    Writer writer = {.landmarks = landmarks_for(path),
                     .sources.numbers = json_object(),
                     .setups.numbers = json_object()};
    Text out = {0};
    text_add_format(&out, "{\"format\":\"%s\",\"version\":%d,\"engine\":\"%s\",\n",
                    RECORDING_FORMAT, RECORDING_VERSION, PIPIT_VERSION);
    text_add_format(&out, "\"ticks\":%zu,\"hash\":\"%016" PRIx64 "\",\"seed\":%" PRId64,
                    recording->checks.count, recording->hash, (int64_t)recording->seed);
    text_add_format(&out, ",\"start_score\":%s", number_text(recording->start_score).text);
    add_setup(&writer, &out, ",\n\"start\":", recording->setup);
    add_log(&writer, &out, "data", &recording->data);
    add_log(&writer, &out, "inputs", &recording->log);
    text_add_format(&out, ",\n\"setups\":[%s]", text_string(&writer.setups.items));
    text_add_format(&out, ",\n\"sources\":[%s]", text_string(&writer.sources.items));
    add_checks(&out, recording);
    text_add_string(&out, "}\n");
    bool written = file_write(path, out.bytes, out.length, error);
    text_free(&out);
    table_free(&writer.sources);
    table_free(&writer.setups);
    return written;
}
