#include "runtime/game/input.h"

// Only the latest names are searched, so a log of a great many is no slower.
static const char *shared_name(InputLog *log, const char *name) {
    enum { SEARCHED = 32 };
    for (size_t back = 1; back <= log->names.count && back <= SEARCHED; back++)
        if (string_equal(log->names.items[log->names.count - back], name))
            return log->names.items[log->names.count - back];
    return *ARRAY_PUSH(&log->names) = memory_copy_string(name);
}

void input_log_add(InputLog *log, Tick tick, const Input *input) {
    StampedInput added = {tick, *input}; // `input` may lie in the log, which is about to grow
    added.input.name = input->name ? shared_name(log, input->name) : NULL;
    added.input.setup = setup_retain(input->setup);
    added.input.text = input->text ? memory_copy_string(input->text) : NULL;
    *ARRAY_PUSH(log) = added;
}

void input_log_remove(InputLog *log, size_t from, size_t to) {
    if (from == to)
        return;
    for (size_t i = from; i < to; i++) {
        setup_release(log->items[i].input.setup);
        memory_free((char *)log->items[i].input.text);
    }
    memmove(log->items + from, log->items + to, (log->count - to) * sizeof *log->items);
    log->count -= to - from;
}

size_t input_log_find(const InputLog *log, Tick tick) {
    size_t low = 0, high = log->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (log->items[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void input_log_append(InputLog *log, const InputLog *more) {
    for (size_t i = 0; more && i < more->count; i++)
        input_log_add(log, more->items[i].tick, &more->items[i].input);
}

void input_log_free(InputLog *log) {
    input_log_remove(log, 0, log->count);
    for (size_t i = 0; i < log->names.count; i++)
        memory_free(log->names.items[i]);
    ARRAY_FREE(&log->names);
    ARRAY_FREE(log);
}
