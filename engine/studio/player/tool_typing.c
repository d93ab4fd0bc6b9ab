// While the game takes text, the keys that type go to neither the studio nor the game's actions.
#include "studio/player/typing.h"

// What an input method shows, which is not yet typed.
typedef struct {
    Name composing;
} Typing;

// In a pause the studio needs its keys. A game that only lost the focus goes on at the next letter.
bool game_takes_text(Studio *studio) {
    const SessionStatus *status = session_status(studio->session);
    bool playing = !status->paused || (status->away && !status->by_user && !status->has_fault);
    return studio_world(studio)->typing && playing && !status->replaying &&
           !studio_is_modal(studio);
}

static void type(Studio *studio, const char *text) {
    if (session_status(studio->session)->paused)
        session_resume(studio->session);
    session_queue(studio->session, &(Input){INPUT_TEXT, .text = text});
}

static void paste(Studio *studio) {
    Text pasted = {0};
    studio->host->paste(studio->host->context, &pasted);
    type(studio, name_of(text_string(&pasted)).text);
    text_free(&pasted);
}

static bool event(Studio *studio, void *state, const UiEvent *event) {
    Typing *typing = state;
    if (!game_takes_text(studio))
        return false;
    if (event->kind == UI_TEXT || event->kind == UI_COMPOSE)
        typing->composing = name_of(event->kind == UI_COMPOSE ? event->text : "");
    if (event->kind == UI_TEXT)
        type(studio, event->text);
    else if (event_is_key(event, "ctrl+v"))
        paste(studio);
    else if (event->kind == UI_DOWN && *typing->composing.text && !event_has_pointer(event))
        return true; // the key is the input method's
    else if (event_is_key(event, "backspace") || event_is_key(event, "shift+backspace"))
        type(studio, "\b");
    else
        return event->kind == UI_DOWN && event->character && !(event->modifiers & MOD_CTRL);
    return true;
}

static void front(Studio *studio, void *state, Rect stage) {
    (void)stage;
    Name *composing = &((Typing *)state)->composing;
    Ui *ui = &studio->ui;
    if (!*composing->text || !game_takes_text(studio)) {
        *composing->text = '\0';
        return;
    }
    TextStyle style = ui_style(ui, TEXT_BODY);
    Rect card = rect_centred(studio_game_points(studio),
                             ui_text_width(ui, composing->text, style) + 2 * UI_GAP, UI_ROW);
    if (ui->drawing)
        draw_rect(ui->list, card, UI_RADIUS, ui->theme->surface);
    ui_label(ui, rect_inset(card, UI_GAP - 1, 0), composing->text, style);
}

const Tool tool_typing = {
    .order = -160, .state_size = sizeof(Typing), .event = event, .front = front};
