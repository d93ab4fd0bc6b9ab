#include "runtime/game/input.h"

void input_log_add(InputLog *log, Tick tick, const Input *input) {
    StampedInput added = {tick, *input}; // `input` may lie in the log, which is about to grow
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
    ARRAY_FREE(log);
}
