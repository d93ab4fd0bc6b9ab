#include "lab/input_sink.h"

static bool enter_game(void *game, const Input *input, Error *error) {
    return game_input(game, input, error);
}

static bool enter_session(void *session, const Input *input, Error *error) {
    return session_apply(session, input, error);
}

InputSink game_sink(Game *game) {
    return (InputSink){game, enter_game};
}

InputSink session_sink(Session *session) {
    return (InputSink){session, enter_session};
}
