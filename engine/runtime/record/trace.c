#include "runtime/record/trace.h"

#include "base/format/json_writer.h"

// The columns of one body or pipe: the first pipe, say, or the third coin.
typedef struct {
    size_t width;
    bool filled; // in this row
    double values[4];
} Slot;

typedef struct {
    Name name;
    ARRAY(size_t) slots;
    size_t used; // in this row
} Series;

// Formatting is nearly all of the cost, and most numbers are the same as a tick ago.
typedef struct {
    double number;
    NumberText text;
} Remembered;

struct Trace {
    FileWriter writer;
    bool csv, live;
    Text line;
    Remembered numbers[1024];

    Text header;
    size_t header_written; // its length at the time
    ARRAY(Slot) slots;
    INDEXED_ARRAY(Series) kinds;
    Series pipes;
};

static const char *const BODY_KEYS[] = {"x", "y", "vx", "vy"};
static const char *const PIPE_KEYS[] = {"x", "gap_y", "gap"};

static Slot body_values(const Body *body) {
    return (Slot){COUNT_OF(BODY_KEYS), true, {body->x, body->y, body->vx, body->vy}};
}

static Slot pipe_values(const Pipe *pipe) {
    return (Slot){COUNT_OF(PIPE_KEYS), true, {pipe->x, pipe->gap_y, pipe->gap}};
}

static void add(Trace *trace, const char *string) {
    text_add_string(&trace->line, string);
}

static const char *text_of(Trace *trace, double number) {
    Remembered *known = &trace->numbers[hash_number(0, number) % COUNT_OF(trace->numbers)];
    if (known->number != number || !*known->text.text)
        *known = (Remembered){number, number_text(number)};
    return known->text.text;
}

// JSON Lines.

static void put_slot(Trace *trace, const char *key, const char *const *keys, Slot slot) {
    json_begin_object(&trace->line, key);
    for (size_t i = 0; i < slot.width; i++)
        json_put_encoded(&trace->line, keys[i], text_of(trace, slot.values[i]));
    json_end_object(&trace->line);
}

static void put_body(Trace *trace, const BodyKind *kind, const Body *body) {
    char numbered[sizeof(Name) + sizeof(NumberText)];
    bool is_named = kind->single && kind->id == body->id;
    if (!is_named)
        string_format(numbered, sizeof numbered, "%s#%lld", kind->name.text, (long long)body->id);
    put_slot(trace, is_named ? kind->name.text : numbered, BODY_KEYS, body_values(body));
}

static void add_json(Trace *trace, const World *world) {
    Text *json = &trace->line;
    json_begin_object(json, NULL);
    json_put_integer(json, "tick", world->tick);
    json_put_string(json, "state", world_state(world)->name.text);
    json_put_encoded(json, "score", text_of(trace, world->score));
    json_begin_object(json, "bodies");
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (!body->removed)
            put_body(trace, &world->rules->kinds.items[body->kind], body);
    }
    json_end_object(json);
    json_begin_array(json, "pipes");
    for (size_t i = 0; i < world->pipes.all.count; i++)
        put_slot(trace, NULL, PIPE_KEYS, pipe_values(&world->pipes.all.items[i]));
    json_end_array(json);
    json_end_object(json);
    add(trace, "\n");
}

// CSV.

static void add_headings(Trace *trace, const Series *series, bool numbered, const char *const *keys,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        Path heading = numbered || series->used > 0
                           ? path_format("%s[%zu].%s", series->name.text, series->used + 1, keys[i])
                           : path_format("%s.%s", series->name.text, keys[i]);
        text_add_string(&trace->header, ",");
        text_add_csv_cell(&trace->header, heading.text);
    }
}

static void fill_slot(Trace *trace, Series *series, bool numbered, const char *const *keys,
                      Slot values) {
    if (series->used == series->slots.count) {
        add_headings(trace, series, numbered, keys, values.width);
        *ARRAY_PUSH(&series->slots) = trace->slots.count;
        *ARRAY_PUSH(&trace->slots) = values;
    }
    trace->slots.items[series->slots.items[series->used++]] = values;
}

static Series *series_of(Trace *trace, const Name *name) {
    size_t index = FIND_INDEXED(&trace->kinds, name->text);
    if (index != NOT_FOUND)
        return &trace->kinds.items[index];
    size_t bytes = hash_index_wants(&trace->kinds.index);
    HashSlot *outgrown = bytes ? trace->kinds.index.slots : NULL;
    hash_index_add(&trace->kinds.index, name_key(name->text), bytes ? memory_zeroed(bytes) : NULL);
    memory_free(outgrown);
    Series *series = ARRAY_PUSH(&trace->kinds);
    *series = (Series){.name = *name};
    return series;
}

static void fill_slots(Trace *trace, const World *world) {
    for (size_t i = 0; i < trace->kinds.count; i++)
        trace->kinds.items[i].used = 0;
    trace->pipes.used = 0;
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        const BodyKind *kind = &world->rules->kinds.items[body->kind];
        if (!body->removed)
            fill_slot(trace, series_of(trace, &kind->name), !kind->single, BODY_KEYS,
                      body_values(body));
    }
    for (size_t i = 0; i < world->pipes.all.count; i++)
        fill_slot(trace, &trace->pipes, true, PIPE_KEYS, pipe_values(&world->pipes.all.items[i]));
}

static void add_csv(Trace *trace, const World *world) {
    fill_slots(trace, world);
    if (!trace->header_written) {
        trace->header_written = trace->header.length;
        text_add_format(&trace->line, "%s\n", trace->header.bytes);
    }
    add(trace, text_of(trace, (double)world->tick));
    add(trace, ",");
    text_add_csv_cell(&trace->line, world_state(world)->name.text);
    add(trace, ",");
    add(trace, text_of(trace, world->score));
    for (size_t i = 0; i < trace->slots.count; i++) {
        Slot *slot = &trace->slots.items[i];
        for (size_t column = 0; column < slot->width; column++) {
            add(trace, ",");
            if (slot->filled)
                add(trace, text_of(trace, slot->values[column]));
        }
        slot->filled = false;
    }
    add(trace, "\n");
}

// Copies one row, with commas added until it has `commas` of them, and gives the next.
static const char *pad_row(const char *row, size_t commas, FILE *stream) {
    const char *end = row;
    for (bool quoted = false; *end && (quoted || *end != '\n'); end++) {
        quoted ^= *end == '"';
        commas -= commas && !quoted && *end == ',';
    }
    fwrite(row, 1, (size_t)(end - row), stream);
    while (commas--)
        fputc(',', stream);
    fputc('\n', stream);
    return *end ? end + 1 : end;
}

// Bodies that appeared in play have columns that the header and the earlier rows lack.
static bool complete_columns(const Trace *trace, Error *error) {
    size_t commas = 2;
    for (size_t i = 0; i < trace->slots.count; i++)
        commas += trace->slots.items[i].width;
    Text old = {0};
    FileWriter writer;
    bool opened = file_read(trace->writer.path.text, SIZE_MAX, &old, error) &&
                  file_begin(&writer, trace->writer.path.text, error);
    if (opened) {
        fprintf(writer.stream, "%s\n", trace->header.bytes);
        const char *row =
            old.length > trace->header_written ? old.bytes + trace->header_written + 1 : "";
        while (*row)
            row = pad_row(row, commas, writer.stream);
    }
    text_free(&old);
    return opened && file_commit(&writer, error);
}

// Either.

static void write_tick(Trace *trace, const Game *game) {
    text_clear(&trace->line);
    (trace->csv ? add_csv : add_json)(trace, game_world(game));
    fwrite(trace->line.bytes, 1, trace->line.length, trace->writer.stream);
    if (trace->live)
        fflush(trace->writer.stream);
}

Trace *trace_open(const char *path, const Game *game, bool live, Error *error) {
    FileWriter writer;
    if (!file_begin_log(&writer, path, error))
        return NULL;
    Trace *trace = NEW(Trace);
    trace->writer = writer;
    trace->csv = string_ends_with_any_case(path, ".csv");
    trace->live = live;
    trace->pipes.name = name_of("pipes");
    text_add_string(&trace->header, "tick,state,score");
    write_tick(trace, game);
    return trace;
}

static void after_tick(void *context, Session *session) {
    write_tick(context, session_game(session));
}

Driver trace_driver(Trace *trace) {
    return (Driver){.context = trace, .after_tick = after_tick};
}

bool trace_close(Trace *trace, Error *error) {
    if (!trace)
        return true;
    bool widened = trace->csv && trace->header.length > trace->header_written &&
                   file_info(trace->writer.path.text).kind == FILE_REGULAR;
    bool written =
        file_commit(&trace->writer, error) && (!widened || complete_columns(trace, error));
    for (size_t i = 0; i < trace->kinds.count; i++)
        ARRAY_FREE(&trace->kinds.items[i].slots);
    ARRAY_FREE(&trace->kinds);
    memory_free(trace->kinds.index.slots);
    ARRAY_FREE(&trace->pipes.slots);
    ARRAY_FREE(&trace->slots);
    text_free(&trace->header);
    text_free(&trace->line);
    memory_free(trace);
    return written;
}
