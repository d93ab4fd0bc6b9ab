#include "cli/with_game.h"

bool with_game(const char *name, const Arguments *arguments, GameWork *work, Error *error) {
    LaunchOptions options = {0};
    Session *session = launch_read_unplayed(&options, name, arguments, error)
                           ? session_open(&options.launch, error)
                           : NULL;
    bool done = session && work(session_game(session), arguments, error);
    if (session)
        session_close(session);
    launch_free(&options);
    return done;
}
