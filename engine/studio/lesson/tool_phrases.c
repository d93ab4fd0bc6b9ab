// Gives the widgets a copy of the lesson's phrases, which an edit to the script cannot take away
// in the middle of a pass.
#include "script/lesson_phrases.h"
#include "studio/shell/tool.h"

typedef struct {
    Text pairs;
    uint64_t loads; // SessionStatus.loads when they were copied
} PhraseCopy;

static void copy_phrases(void *pairs, Script *script) {
    Phrases phrases = script_phrases(script);
    if (phrases.size > 0)
        text_add(pairs, phrases.pairs, phrases.size);
}

static void refresh(Studio *studio, void *state) {
    PhraseCopy *copy = state;
    text_clear(&copy->pairs);
    game_inspect(session_game(studio->session), copy_phrases, &copy->pairs,
                 IGNORE_ERROR("copying phrases cannot fail"));
    copy->loads = session_status(studio->session)->loads;
    studio->ui.phrases = (Phrases){copy->pairs.bytes, copy->pairs.length};
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    if (((PhraseCopy *)state)->loads != session_status(studio->session)->loads)
        refresh(studio, state);
}

static void stop(Studio *studio, void *state) {
    studio->ui.phrases = (Phrases){0};
    text_free(&((PhraseCopy *)state)->pairs);
}

const Tool tool_phrases = {
    .order = 49,
    .state_size = sizeof(PhraseCopy),
    .start = refresh,
    .stop = stop,
    .switched = refresh,
    .update = update,
};
