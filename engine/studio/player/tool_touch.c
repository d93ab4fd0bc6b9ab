// On-screen buttons for the actions that a finger has no other way to reach. Each presses its
// action's key, and a finger may slide from one to the next.
#include "studio/player/touch_layout.h"
#include "studio/shell/shell.h"
#include "studio/time/time.h"

enum { LARGEST_TYPE = 15, SMALLEST_TYPE = 9 };

// A finger that landed on a button.
typedef struct {
    int64_t finger;
    Button key; // that it holds; BUTTON_NONE while it is between buttons
} Thumb;

typedef struct {
    Thumb thumbs[MAX_FINGERS];
    size_t count;
} Thumbs;

static TouchLayout layout_of(Studio *studio) {
    if (!studio->by_touch || studio_is_modal(studio))
        return (TouchLayout){0};
    Rect room = studio->stage;
    cut_bottom(&room, time_controls_area(studio).height);
    return touch_layout(studio_world(studio)->rules, room);
}

static Button pressed_by(Studio *studio, const TouchButton *button) {
    if (!button)
        return BUTTON_NONE;
    Action applied = bindings_apply(session_bindings(studio->session), button->action);
    return applied.button_count ? applied.buttons[0] : BUTTON_NONE;
}

static bool is_held(const Thumbs *thumbs, Button key) {
    for (size_t i = 0; i < thumbs->count; i++)
        if (thumbs->thumbs[i].key == key)
            return true;
    return false;
}

// A key is routed as a real one is, so that tools such as the lesson see it too.
static void press(Studio *studio, Button key, bool down) {
    if (device_of(key) == DEVICE_POINTER)
        session_button(studio->session, key, down);
    else
        studio_event(studio, &(UiEvent){down ? UI_DOWN : UI_UP, .button = key});
    studio->by_touch = true;
}

static void hold(Studio *studio, Thumbs *thumbs, Thumb *thumb, Button key) {
    Button before = thumb->key;
    bool fresh = key && !is_held(thumbs, key);
    thumb->key = key;
    if (before && !is_held(thumbs, before))
        press(studio, before, false);
    if (fresh)
        press(studio, key, true);
}

static Thumb *thumb_of(Thumbs *thumbs, int64_t finger) {
    for (size_t i = 0; i < thumbs->count; i++)
        if (thumbs->thumbs[i].finger == finger)
            return &thumbs->thumbs[i];
    return NULL;
}

static bool take_finger(Studio *studio, void *state, const UiEvent *event) {
    if (!event_is_finger(event))
        return false;
    Thumbs *thumbs = state;
    TouchLayout layout = layout_of(studio);
    Button key = pressed_by(studio, touch_button_at(&layout, event->at));
    if (event->kind == UI_FINGER_DOWN && key && rect_holds(studio->stage, event->at) &&
        thumbs->count < MAX_FINGERS)
        thumbs->thumbs[thumbs->count++] = (Thumb){.finger = event->finger};
    Thumb *thumb = thumb_of(thumbs, event->finger);
    if (!thumb)
        return false;
    hold(studio, thumbs, thumb, event->kind == UI_FINGER_UP ? BUTTON_NONE : key);
    if (event->kind == UI_FINGER_UP)
        *thumb = thumbs->thumbs[--thumbs->count];
    return true;
}

static void draw_name(Ui *ui, Rect area, const char *name, Color ink) {
    TextStyle style = {LARGEST_TYPE, FACE_BOLD, ALIGN_CENTRE, .color = ink};
    area = rect_inset(area, UI_GAP, 0);
    float fit = area.width / (ui_text_width(ui, name, style) + 2);
    style.size = fmaxf(floorf(style.size * fminf(fit, 1)), SMALLEST_TYPE);
    ui_label(ui, area, name, style);
}

static void draw_button(Ui *ui, const TouchButton *button, bool held) {
    Rect area = button->area;
    Color ink = held ? ui->theme->surface : ui->theme->text;
    draw_rect(ui->list, area, area.width / 2,
              held ? color_faded(ui->theme->text, 0.8F) : color_faded(ui->theme->surface, 0.45F));
    draw_outline(ui->list, area, area.width / 2, 2, color_faded(ui->theme->text, 0.6F));
    if (button->arrow)
        draw_icon(ui->list, button->arrow, rect_centre(area), area.width * 0.42F, ink);
    else
        draw_name(ui, area, key_title(button->action->name.text).text, ink);
}

static void front(Studio *studio, void *state, Rect stage) {
    (void)stage;
    TouchLayout layout = studio->ui.drawing ? layout_of(studio) : (TouchLayout){0};
    for (size_t i = 0; i < layout.count; i++)
        draw_button(&studio->ui, &layout.items[i],
                    is_held(state, pressed_by(studio, &layout.items[i])));
}

const Tool tool_touch = {
    .order = 90,
    .state_size = sizeof(Thumbs),
    .event = take_finger,
    .front = front,
};
