// What a tool may ask of the shell. Nothing here calls a tool by name.
#include "base/suggest.h"
#include "studio/shell/shell.h"

size_t shell_find_tab(const Shell *shell, const char *title) {
    for (size_t i = 0; i < shell->tabs.count; i++)
        if (string_equal(shell->tabs.items[i].title, title))
            return i;
    return NOT_FOUND;
}

bool studio_open_tool(Studio *studio, const char *name, const char *argument, Error *error) {
    Suggestion suggestion = suggest_for(name);
    studio_redraw(studio);
    EACH_SLOT (slot, studio) {
        if (slot->tool->open && string_equal(slot->name, name))
            return slot->tool->open(studio, slot->state, argument, error);
        if (slot->tool->open)
            suggest_offer(&suggestion, slot->name);
    }
    return FAIL_VALUE(error, "no tool is named '%s'%s", name, suggest_hint(&suggestion));
}

bool argument_next(const char **rest, const char *separators, Name *name) {
    const char *start = *rest ? *rest + strspn(*rest, " ,") : "";
    int length = (int)strcspn(start, separators);
    string_format(name->text, sizeof name->text, "%.*s", length, start);
    string_trim(name->text);
    *rest = start + length;
    return length > 0;
}

void *studio_state(const Studio *studio, const Tool *tool) {
    EACH_SLOT (slot, studio)
        if (slot->tool == tool)
            return slot->state;
    const Slot *absent = studio->shell->absent.items;
    while (absent->tool != tool)
        absent++;
    return absent->state;
}

void studio_redraw(Studio *studio) {
    studio->shell->stale = true;
}

void studio_show_panel(Studio *studio, const char *tab) {
    size_t index = tab ? shell_find_tab(studio->shell, tab) : NOT_FOUND;
    if (index != NOT_FOUND)
        studio->shell->tab = index;
    studio->panel_open = !studio->player;
    studio_redraw(studio);
}

void studio_hide_panel(Studio *studio) {
    studio->panel_open = false;
    studio_redraw(studio);
}

bool studio_shows_tab(const Studio *studio, const char *tab) {
    return studio->panel_open && tab && shell_find_tab(studio->shell, tab) == studio->shell->tab;
}

Scroll *studio_scroll(Studio *studio) {
    return &studio->shell->tabs.items[studio->shell->tab].scroll;
}

bool studio_is_modal(Studio *studio) {
    EACH_SLOT (slot, studio)
        if (slot_is_modal(studio, slot))
            return true;
    return false;
}

Rect studio_typing_area(const Studio *studio) {
    if (!studio->ui.edit.id && studio->shell->typing) // the game's own text
        return rect_centred(studio_game_area(studio), 1, UI_ROW * studio->ui.scale);
    return studio->ui.edit.id ? rect_scaled(studio->ui.edit.area, studio->ui.scale) : (Rect){0};
}

Rect studio_game_area(const Studio *studio) {
    return studio->shot.view.clip;
}

void studio_announce(Studio *studio, const Effect *effect) {
    EACH_SLOT (slot, studio)
        if (slot->tool->effect)
            slot->tool->effect(studio, slot->state, effect);
}

void studio_show_error(Studio *studio, const Error *error) {
    report("%s", error->text);
    studio_announce(studio, &(Effect){EFFECT_PRINT, .name = "error", .text = error->text});
}

void studio_tell_saved(Studio *studio, const char *path, const Error *failure) {
    if (failure)
        studio_show_error(studio, failure);
    else
        session_notice(studio->session, ui_phrase(&studio->ui, "Saved %s"), path);
}

void studio_flush(Studio *studio) {
    EACH_SLOT (slot, studio)
        if (slot->tool->flush)
            slot->tool->flush(studio, slot->state);
}

void studio_restart(Studio *studio, void *state) {
    (void)state;
    session_restart(studio->session, studio_world(studio)->start_score,
                    IGNORE_ERROR("the session shows it as its fault"));
}

void studio_toggle_full_screen(Studio *studio, void *state) {
    (void)state;
    studio->host->set_full_screen(studio->host->context, !studio_window(studio).full_screen);
}

bool studio_can_quit(Studio *studio, void *state) {
    (void)state;
    return studio->host->quit;
}

void studio_quit(Studio *studio, void *state) {
    if (studio_can_quit(studio, state))
        studio->host->quit(studio->host->context);
}
