// Every tunable, in its group, and the keys that move among them. A row that is out of view costs
// one comparison.
//
// The game keeps playing, so it keeps the arrows that it binds: the list gets those only with Ctrl,
// or once the user has clicked a name or moved the selection, and until they next play.
#include "studio/tuning/tuning.h"

#include <ctype.h>

enum { ROW_HEIGHT = 22, BIG_STEP = 10 };

static bool contains_any_case(const char *text, const char *part) {
    size_t matched = 0;
    while (text[matched] && part[matched]) {
        if (tolower((unsigned char)text[matched]) == tolower((unsigned char)part[matched]))
            matched++;
        else
            text++, matched = 0;
    }
    return !part[matched];
}

static bool is_listed(const TunableList *list, const Tunable *tunable) {
    return contains_any_case(tunable->name.text, list->filter.text) ||
           contains_any_case(tunable->label, list->filter.text) ||
           contains_any_case(tunable->group, list->filter.text);
}

static bool *fold_of(TunableList *list, const Tunable *tunable) {
    Name group = name_of(tunable->group);
    size_t index = FIND_NAMED(&list->folds, group.text);
    if (index != NOT_FOUND)
        return &list->folds.items[index].open;
    Fold *fold = ARRAY_PUSH(&list->folds);
    *fold = (Fold){group, !tunable->folded};
    return &fold->open;
}

// The first listed tunable from `index` on, going up or down, or NULL.
static const Tunable *listed_from(const TunableList *list, const Tunables *tunables, size_t index,
                                  bool down) {
    for (; index < tunables->all.count; index = down ? index + 1 : index - 1)
        if (is_listed(list, &tunables->all.items[index]))
            return &tunables->all.items[index];
    return NULL;
}

static const Tunable *selection(TunableList *list, const Tunables *tunables) {
    size_t index = FIND_INDEXED(&tunables->all, list->selected.text);
    if (index != NOT_FOUND && is_listed(list, &tunables->all.items[index]))
        return &tunables->all.items[index];
    const Tunable *first = listed_from(list, tunables, 0, true);
    if (first)
        list->selected = first->name;
    return first;
}

static const Tunable *move_selection(TunableList *list, const Tunables *tunables,
                                     const Tunable *from, bool down) {
    size_t index = (size_t)(from - tunables->all.items);
    const Tunable *next = listed_from(list, tunables, down ? index + 1 : index - 1, down);
    list->has_arrows = true;
    return next ? next : from;
}

// Gives the tunable that is selected afterwards, or NULL if the key is not the list's.
static const Tunable *apply_key(Studio *studio, TunableList *list, const Tunable *selected,
                                UiEvent key) {
    double steps = key.modifiers & MOD_SHIFT ? BIG_STEP : 1;
    key.modifiers &= MOD_ALT;
    if (event_is_key(&key, "up") || event_is_key(&key, "down"))
        return move_selection(list, studio_tunables(studio), selected, event_is_key(&key, "down"));
    if (event_is_key(&key, "left") || event_is_key(&key, "right"))
        tuning_step(studio, selected, event_is_key(&key, "left") ? -steps : steps, key.repeat);
    else if (event_is_key(&key, "enter") && !key.repeat)
        tuning_type_value(studio, selected);
    else if (event_is_key(&key, "delete"))
        tuning_reset(studio, selected);
    else
        return NULL;
    return selected;
}

static void take_keys(Studio *studio, TunableList *list, const Tunable *selected) {
    Ui *ui = &studio->ui;
    if (ui->event.kind != UI_DOWN || ui->edit.id)
        return;
    if (event_has_pointer(&ui->event)) {
        list->has_arrows = false;
        return;
    }
    bool bound = session_binds(studio->session, ui->event.button);
    bool mine = !bound || list->has_arrows || ui->event.modifiers & MOD_CTRL;
    selected = mine ? apply_key(studio, list, selected, ui->event) : NULL;
    if (selected) {
        list->selected = selected->name;
        list->reveal = *fold_of(list, selected) = true;
        ui_use_event(ui);
    } else if (bound) {
        list->has_arrows = false;
    }
}

static void list_row(Studio *studio, TunableList *list, const Tunable *tunable, bool selected) {
    Ui *ui = &studio->ui;
    Rect row = ui_row(ui, ROW_HEIGHT);
    if (selected && list->reveal)
        ui_scroll_to(ui, studio_scroll(studio), row);
    if (!selected && !ui_visible(ui, row))
        return;
    Rect band = rect_inset(row, -UI_MARGIN, -UI_GAP / 2.0F);
    if (selected)
        draw_rect(ui->list, band, 0,
                  color_faded(ui->theme->accent, list->has_arrows ? 0.16F : 0.07F));
    band.width -= UI_MARGIN; // the scroll bar's
    if (ui_hovered(ui, band))
        list->hovered = tunable->name;
    if (ui_pressed(ui, band)) {
        list->selected = tunable->name;
        list->has_arrows = ui->pointer.x < row.x + tuning_name_width(studio, row);
    }
    tuning_row(studio, tunable, row);
}

// The rows of the group that starts at `first`. Gives the index after it.
static size_t list_group(Studio *studio, TunableList *list, size_t first, const Tunable *selected) {
    const Tunables *tunables = studio_tunables(studio);
    const char *group = tunables->all.items[first].group;
    bool searching = *list->filter.text, headed = !*group, open = true;
    size_t index = first;
    for (; index < tunables->all.count; index++) {
        const Tunable *tunable = &tunables->all.items[index];
        if (!string_equal(tunable->group, group))
            break;
        if (!open || (searching && !is_listed(list, tunable)))
            continue;
        if (!headed)
            open = ui_section(&studio->ui, group, searching ? NULL : fold_of(list, tunable));
        headed = true;
        if (!open)
            continue;
        list_row(studio, list, tunable, tunable == selected);
        tuning_editor(studio, tunable);
    }
    if (open && !searching && *group)
        readouts_plots(studio, group);
    return index;
}

void tuning_list(Studio *studio, Tuning *tuning) {
    Ui *ui = &studio->ui;
    TunableList *list = &tuning->list;
    const Tunables *tunables = studio_tunables(studio);
    const Tunable *selected = selection(list, tunables);
    if (selected) {
        take_keys(studio, list, selected);
        selected = selection(list, tunables);
    } else {
        ui_paragraph(ui,
                     tunables->all.count ? "No tunable has such a name."
                                         : "This game has no tunables yet. Declare one:\n"
                                           "local speed = tunable(\"speed\", 2)",
                     ui_style(ui, TEXT_MUTED));
    }
    list->hovered.text[0] = '\0';
    for (size_t index = 0; index < tunables->all.count;)
        index = list_group(studio, list, index, selected);
    list->reveal = false;
    if (!*list->filter.text)
        readouts_plots(studio, NULL);
}
