#include "studio/shell/hold.h"

void hold_begin(Hold *hold, Studio *studio) {
    const SessionStatus *status = session_status(studio->session);
    if (hold_is_on(hold, studio))
        return;
    // Resuming a recording would take over from it, so that plays on.
    bool running = (!status->paused || status->away) && !status->replaying;
    *hold = (Hold){.on = true, .paused_it = running, .game = status->games};
    if (running)
        session_pause(studio->session);
    studio_redraw(studio);
}

bool hold_is_on(const Hold *hold, const Studio *studio) {
    return hold->on && hold->game == session_status(studio->session)->games;
}

bool hold_end(Hold *hold, Studio *studio) {
    bool was_on = hold_is_on(hold, studio);
    if (was_on && hold->paused_it && !session_status(studio->session)->has_fault) {
        session_resume(studio->session);
        session_leave(studio->session);
    }
    hold->on = false;
    return was_on;
}
