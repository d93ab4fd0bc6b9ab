// Reads the input as a pupil's file. One that is accepted must read back as it was written, and
// then goes into a teacher's table, which replays its challenges.
#include "../support/quick_file.h"
#include "runtime/answers/results.h"
#include "runtime/session/session.h"

static bool rewrite(const Text *text, Text *written) {
    HandIn hand_in;
    bool parsed = hand_in_parse(text, &hand_in, &(Error){0});
    if (parsed)
        hand_in_format(&hand_in, written);
    hand_in_free(&hand_in);
    return parsed;
}

static Game *lesson(void) {
    static Session *session;
    const char *name = "lessons/projectile";
    if (!session && !(session = session_open(&(Launch){.games = {&name, 1}}, &(Error){0})))
        abort();
    return session_game(session);
}

static void tabulate(const Text *text) {
    Error error;
    Results results;
    write_file("pupil.json", text->bytes, text->length);
    if (!results_begin(&results, lesson(), &error))
        abort();
    results_add(&results, lesson(), "pupil.json");
    for (size_t i = 0; i < results.tasks.count; i++)
        if (results_spread(&results, &results.tasks.items[i]).answered > results.pupils.count)
            abort();
    results_write_csv(&results, "-", text->length % 2, &error);
    results_free(&results);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {0}, once = {0}, twice = {0};
    text_add(&text, data, size);
    if (rewrite(&text, &once)) {
        if (!rewrite(&once, &twice) || !string_equal(once.bytes, twice.bytes))
            abort();
        tabulate(&text);
    }
    text_free(&text);
    text_free(&once);
    text_free(&twice);
    return 0;
}
