// Says under the sliders when a change has no effect on what is already in play, and offers to play
// the round again with it.
#include "runtime/preview/late_change.h"
#include "studio/lesson/teaching.h"
#include "studio/time/time.h"

enum { HEIGHT = 58 };

// A value that is being stepped by a key or the wheel is tested once it rests for this long.
#define REST_SECONDS 0.2

typedef struct {
    Settings settled; // the values before the present change
    Settings seen;
    uint64_t loads;
    int64_t round;
    double changed_at; // 0 once its test has begun
    Name changed;      // empty if there are several
    LateChange late;
} LateNote;

static void set_copy(Settings *to, const Settings *from) {
    ARRAY_FREE(to);
    *to = settings_copy(from);
}

// How many of `these` are missing from `others`, or differ there.
static size_t count_unlike(const Settings *these, const Settings *others, Name *last) {
    size_t count = 0;
    for (size_t i = 0; i < these->count; i++) {
        const Setting *setting = &these->items[i];
        const char *other = settings_value(others, setting->name.text);
        if ((other && string_equal(other, setting->value.text)) ||
            string_equal(last->text, setting->name.text))
            continue;
        *last = setting->name;
        count++;
    }
    return count;
}

static void test_change(Studio *studio, LateNote *tool) {
    Name name = {""};
    size_t count = count_unlike(&tool->seen, &tool->settled, &name);
    count += count_unlike(&tool->settled, &tool->seen, &name);
    tool->changed = count == 1 ? name : (Name){""};
    if (count > 0 && studio_shows_tab(studio, TUNING_TAB) && !teaching_is_on(studio) &&
        !loop_is_on(studio))
        late_change_begin(&tool->late, studio->session, &tool->settled);
    set_copy(&tool->settled, &tool->seen);
    tool->changed_at = 0;
}

static void start(Studio *studio, void *state) {
    LateNote *tool = state;
    late_change_clear(&tool->late);
    set_copy(&tool->settled, session_settings(studio->session));
    set_copy(&tool->seen, &tool->settled);
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    LateNote *tool = state;
    const Settings *settings = session_settings(studio->session);
    uint64_t loads = session_status(studio->session)->loads;
    bool changed = loads != tool->loads && !settings_equal(&tool->seen, settings);
    if (changed || studio_world(studio)->round != tool->round)
        late_change_clear(&tool->late);
    if (changed) {
        set_copy(&tool->seen, settings);
        tool->changed_at = studio->seconds;
    }
    tool->loads = loads;
    tool->round = studio_world(studio)->round;
    if (tool->changed_at > 0 && studio->seconds > tool->changed_at + REST_SECONDS &&
        !studio->ui.held)
        test_change(studio, tool);
    if (!tool->late.testing)
        return;
    late_change_continue(&tool->late, studio->session, PREVIEW_SLICE_SECONDS);
    if (tool->late.too_late)
        studio_redraw(studio);
}

static float note_height(Studio *studio, void *state) {
    (void)studio;
    return ((LateNote *)state)->late.too_late ? HEIGHT : 0;
}

static void note(Studio *studio, void *state, Rect area) {
    LateNote *tool = state;
    Ui *ui = &studio->ui;
    draw_rect(ui->list, area, 0, color_faded(ui->theme->changed, 0.12F));
    area = rect_inset(area, UI_MARGIN, UI_GAP);
    ButtonLook replay = {"Replay the round", "The same presses from its start, with the new value",
                         .lit = true};
    Rect button = cut_right(&area, ui_button_width(ui, replay));
    cut_right(&area, UI_GAP);
    char text[sizeof(Name) + 64];
    string_format(text, sizeof text, "%s has no effect on what is already in play.",
                  *tool->changed.text ? tool->changed.text : "This change");
    TextStyle style = ui_style(ui, TEXT_BODY);
    style.size = 12;
    float height = fminf(ui_paragraph_height(ui, text, style, area.width), area.height);
    ui_text_box(ui, rect_centred(area, area.width, height), text, style);
    if (!ui_button(ui, rect_centred(button, button.width, UI_ROW), replay))
        return;
    late_change_clear(&tool->late);
    loop_replay_round(studio);
}

static void stop(Studio *studio, void *state) {
    (void)studio;
    LateNote *tool = state;
    late_change_clear(&tool->late);
    ARRAY_FREE(&tool->settled);
    ARRAY_FREE(&tool->seen);
}

const Tool tool_late = {
    .order = 11,
    .state_size = sizeof(LateNote),
    .start = start,
    .stop = stop,
    .switched = start,
    .update = update,
    .tab = TUNING_TAB,
    .footer = {note_height, note},
};
