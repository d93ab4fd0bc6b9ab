// Reads an input file for Flappy and, if it is accepted, plays the start of it.
#include "runtime/session/input_file.h"

#include <stdlib.h>

enum { TICKS = 40 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Session *session = session_open(&(Launch){.games = {(const char *[]){"flappy"}, 1}}, &error);
    if (!session)
        abort();
    Text text = {0};
    text_add(&text, data, size);
    // No folder has this name, so no `reload` finds a file by a relative path.
    InputFile *file = input_file_parse("absent/input.txt", text, session_game(session), &error);
    if (file) {
        session_add_driver(session, input_file_driver(file));
        for (int tick = 0; tick < TICKS && session_step(session, &error);)
            tick++;
    }
    session_close(session);
    input_file_free(file);
    return 0;
}
