// Plays a script, edits it in mid-play, and plays on. The input holds both texts: a line that
// starts with < is only in the first, and one with > only in the second. Loading the same text
// again, or an edit and then its undoing, must leave the hash as it was.
#include "../support/quick_file.h"
#include "base/random.h"
#include "runtime/session/session.h"

enum { TICKS_BETWEEN = 4 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

// Most changes of a byte are syntax errors, so this often gives a whole line to one text instead.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    Random random = {seed};
    if (size == 0 || random_below(&random, 2))
        return LLVMFuzzerMutate(data, size, most);
    size_t start = random_below(&random, size);
    while (start > 0 && data[start - 1] != '\n')
        start--;
    data[start] = (uint8_t) " <>"[random_below(&random, 3)];
    return size;
}

static Text lines_without(const uint8_t *data, size_t size, uint8_t other) {
    Text text = {0};
    text_add_string(&text, "");
    for (size_t start = 0, end; start < size; start = end) {
        const uint8_t *newline = memchr(data + start, '\n', size - start);
        end = newline ? (size_t)(newline - data) + 1 : size;
        if (data[start] != other)
            text_add(&text, data + start + 1, end - start - 1);
    }
    return text;
}

static bool play(Session *session) {
    bool played = true;
    for (int tick = 0; played && tick < TICKS_BETWEEN; tick++)
        played = session_step(session, &(Error){0});
    return played;
}

static void expect_no_trace(Session *session, const Text *edited, const Text *present) {
    Error error;
    Hash before, after;
    if (game_take_hash(session_game(session), &before, &error) &&
        session_reload(session, edited, &error) && session_reload(session, present, &error) &&
        game_take_hash(session_game(session), &after, &error) && before != after)
        abort();
}

static bool change(Session *session, const Text *from, const Text *to) {
    expect_no_trace(session, from, from);
    expect_no_trace(session, to, from);
    return session_reload(session, to, &(Error){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text first = lines_without(data, size, '>'), second = lines_without(data, size, '<');
    const char *game = "main.lua";
    write_file(game, first.bytes, first.length);
    Session *session = session_open(&(Launch){.games = {&game, 1}}, &(Error){0});
    if (session && play(session) && change(session, &first, &second) && play(session) &&
        change(session, &second, &first))
        play(session);
    if (session)
        session_close(session);
    text_free(&first);
    text_free(&second);
    return 0;
}
