// Who gets an event: the field being typed in, the tools, the widgets, the keys, and last the game.
// Whoever uses it ends it. The game always gets the release of a button whose press it got.
#include "studio/shell/shell.h"

static bool tools_swallow(Studio *studio, const UiEvent *event) {
    EACH_SLOT (slot, studio) {
        if (slot->tool->event && slot->tool->event(studio, slot->state, event))
            return true;
        if (event->kind == UI_DOWN && slot_is_modal(studio, slot))
            break;
    }
    return false;
}

static bool close_something(Studio *studio) {
    EACH_SLOT (slot, studio)
        if (slot->tool->close && slot->tool->close(studio, slot->state))
            return true;
    if (!studio->panel_open)
        return false;
    studio_hide_panel(studio);
    return true;
}

bool key_gives_way(const char *key) {
    return strlen(key) == 1 || string_equal(key, "backspace") || string_equal(key, "escape");
}

const Shortcut *shortcut_pressed(Studio *studio, const UiEvent *event) {
    bool insists = event_is_key(event, "shift+escape");
    for (size_t i = 0; i < studio->shell->shortcuts.count; i++) {
        const Shortcut *shortcut = &studio->shell->shortcuts.items[i];
        const char *key = shortcut->key->key;
        bool taken = key_gives_way(key) && session_binds(studio->session, event->button);
        if (insists ? string_equal(key, "escape") : event_is_key(event, key) && !taken)
            return shortcut;
    }
    return NULL;
}

// Tab and the function keys stay the studio's, so a game that binds one gets it as well. If the
// tool stops the game, that has one more tick, or the press would be lost.
static void run_shortcut(Studio *studio, const Shortcut *shortcut, const UiEvent *event) {
    const SessionStatus *status = session_status(studio->session);
    uint64_t game = status->games;
    bool shared = !event->repeat && !event->modifiers && !status->paused &&
                  !studio_is_modal(studio) && session_binds(studio->session, event->button);
    if (shared)
        studio->shell->given[event->button] = session_button(studio->session, event->button, true);
    shortcut->key->run(studio, shortcut->state);
    if (shared && status->paused && status->games == game)
        session_step(studio->session, IGNORE_ERROR("a live session shows it as its fault"));
}

static bool run_key(Studio *studio, const UiEvent *event) {
    if (event_is_key(event, "escape") && (event->repeat || close_something(studio)))
        return true;
    const Shortcut *shortcut = shortcut_pressed(studio, event);
    if (!shortcut)
        return false;
    const ToolKey *key = shortcut->key;
    if ((!event->repeat || key->repeats) && (key->anytime || !studio_is_modal(studio)))
        run_shortcut(studio, shortcut, event);
    return true;
}

static bool use_clipboard(Studio *studio, const UiEvent *event) {
    const Host *host = studio->host;
    if (event_is_key(event, "ctrl+c")) {
        host->copy(host->context, studio->ui.edit.text);
        return true;
    }
    if (!event_is_key(event, "ctrl+v"))
        return false;
    Text pasted = {0};
    host->paste(host->context, &pasted);
    ui_field_insert(&studio->ui, text_string(&pasted));
    text_free(&pasted);
    return true;
}

static bool studio_uses(Studio *studio, const UiEvent *event) {
    bool typed = studio->ui.edit.id && !event_has_pointer(event) &&
                 (event->kind == UI_DOWN || event->kind == UI_TEXT);
    if (typed ? use_clipboard(studio, event) : tools_swallow(studio, event))
        return true;
    bool used = layout_pass(studio, event);
    if (!studio->ui.held) // a drag is applied once a frame
        studio_flush(studio);
    return used || run_key(studio, event);
}

static bool game_holds_pointer(const Shell *shell) {
    for (unsigned button = BUTTON_MOUSE_LEFT; button <= BUTTON_TOUCH; button++)
        if (shell->given[button])
            return true;
    return false;
}

static void give_pointer(Studio *studio, Point at) {
    View view = studio->shot.view;
    Vector *last = &studio->shell->pointer;
    Vector now = {(at.x - view.origin.x) / view.scale, (at.y - view.origin.y) / view.scale};
    if (now.x != last->x || now.y != last->y)
        session_queue(studio->session, &(Input){.kind = INPUT_POINTER, .x = now.x, .y = now.y});
    *last = now;
}

static void give_to_game(Studio *studio, const UiEvent *event, Point pixel) {
    Shell *shell = studio->shell;
    const SessionStatus *status = session_status(studio->session);
    bool pointed = event_has_pointer(event), dragging = game_holds_pointer(shell);
    if (pointed && !dragging && (!rect_holds(studio->stage, event->at) || studio->ui.covered))
        return;
    if (event->kind == UI_MOVE && (dragging || !status->paused))
        give_pointer(studio, pixel);
    if (event->kind != UI_DOWN || event->repeat || event->button >= BUTTON_COUNT)
        return;
    if (pointed) {
        shell->pointer.x = NAN; // a rewind may have moved the game's own
        give_pointer(studio, pixel);
    }
    shell->given[event->button] = session_button(studio->session, event->button, true);
}

static void release(Studio *studio, Button button) {
    if (button >= BUTTON_COUNT || !studio->shell->given[button])
        return;
    studio->shell->given[button] = false;
    session_button(studio->session, button, false);
}

static void lose_focus(Studio *studio) {
    for (unsigned button = 0; button < BUTTON_COUNT; button++)
        release(studio, (Button)button);
    if (!studio->shell->uncapped)
        session_leave(studio->session);
}

static UiEvent scaled_to_points(const Studio *studio, UiEvent event) {
    event.at = (Point){event.at.x / studio->ui.scale, event.at.y / studio->ui.scale};
    return event;
}

static void route(Studio *studio, const UiEvent *event) {
    UiEvent in_points = scaled_to_points(studio, *event);
    if (!studio_uses(studio, &in_points) && !studio_is_modal(studio))
        give_to_game(studio, &in_points, event->at);
    if (event->kind == UI_UP)
        release(studio, event->button);
    else if (event->kind == UI_BLUR)
        lose_focus(studio);
}

static void route_finger(Studio *studio, const UiEvent *event) {
    UiEvent in_points = scaled_to_points(studio, *event);
    if (tools_swallow(studio, &in_points))
        return;
    PointerEvents events = fingers_follow(&studio->shell->fingers, event);
    for (size_t i = 0; i < events.count; i++)
        route(studio, &events.items[i]);
}

void studio_event(Studio *studio, const UiEvent *event) {
    studio_redraw(studio);
    if (event->kind == UI_DOWN || event->kind == UI_FINGER_DOWN)
        studio->by_touch = event->kind == UI_FINGER_DOWN || event->button == BUTTON_TOUCH;
    (event_is_finger(event) ? route_finger : route)(studio, event);
}
