// Values that were tuned and not saved are kept in a memo, which is offered at the next launch.
#include "files/user/memo.h"
#include "studio/tuning/tuning.h"

// The memo follows a change by this much, so that a crash loses next to nothing.
#define MEMO_DELAY_SECONDS 1.0

static Path memo_name(const Unsaved *unsaved) {
    return path_format("unsaved/%s", unsaved->slot.text);
}

void unsaved_write(Studio *studio, Unsaved *unsaved) {
    if (unsaved->write_at == 0)
        return;
    unsaved->write_at = 0;
    bool at_risk = unsaved->by_hand && tuning_of(studio)->preset == NOT_FOUND;
    Settings all = tuning_merged(&unsaved->offered, at_risk ? &unsaved->now : &(Settings){0});
    Error error;
    if (!memo_write(memo_name(unsaved).text, &all, &error))
        studio_show_error(studio, &error);
    ARRAY_FREE(&all);
}

void unsaved_open(Studio *studio, Unsaved *unsaved) {
    unsaved_write(studio, unsaved);
    unsaved->slot = session_slot(studio->session);
    unsaved->by_hand = false;
    Error error;
    if (!memo_read(memo_name(unsaved).text, &unsaved->offered, &error))
        studio_show_error(studio, &error);
    tuning_keep_changes(studio, &unsaved->offered);
    size_t count = unsaved->offered.count;
    if (count)
        session_notice(studio->session,
                       "%zu %s not saved last time; the panel (Tab) can restore %s", count,
                       count == 1 ? "value was" : "values were", count == 1 ? "it" : "them");
}

void unsaved_refresh(Studio *studio, Unsaved *unsaved) {
    const Tunables *tunables = studio_tunables(studio);
    unsaved->now.count = 0;
    for (size_t i = 0; i < tunables->all.count; i++) {
        const Tunable *tunable = &tunables->all.items[i];
        if (tuning_is_changed(studio, tunable))
            *ARRAY_PUSH(&unsaved->now) =
                (Setting){tunable->name, tunable_text(tunable, tunable->value)};
    }
    if (unsaved->by_hand && !session_playback(studio->session))
        unsaved->write_at = studio->seconds + MEMO_DELAY_SECONDS;
}

void unsaved_answer(Studio *studio, Unsaved *unsaved, bool take) {
    tuning_keep_changes(studio, &unsaved->offered);
    if (take) {
        Settings all = tuning_merged(session_settings(studio->session), &unsaved->offered);
        tuning_apply_by_hand(studio, &all);
        ARRAY_FREE(&all);
    }
    unsaved->offered.count = 0;
    unsaved->write_at = studio->seconds + MEMO_DELAY_SECONDS;
}

void unsaved_forget(Studio *studio, Unsaved *unsaved) {
    unsaved->now.count = 0;
    unsaved->write_at = studio->seconds + MEMO_DELAY_SECONDS;
}
