// F1: the game's own keys, and then every tool's.
#include "studio/shell/hold.h"
#include "studio/shell/shell.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    CARD_WIDTH = 460,
    TWO_COLUMNS = 784,
    WIDEST = 920,
    LINE_PITCH = 18,
    KEYS_WIDTH = 104,
    MOST_KEYS = 64
};

typedef struct {
    Hold hold;
    Scroll scroll;
} Help;

static void key_line(Ui *ui, Rect line, const char *keys, const char *help, float keys_width) {
    TextStyle style = ui_tinted(ui, TEXT_STRONG, ui->theme->accent);
    ui_label(ui, cut_left(&line, keys_width), keys, style);
    ui_label(ui, line, ui_phrase(ui, help), ui_style(ui, TEXT_BODY));
}

static Path keys_of(const Studio *studio, const Action *action) {
    Path keys = {""};
    for (size_t i = 0; i < action->button_count; i++) {
        Name name = studio->host->key_name(studio->host->context, action->buttons[i]);
        size_t length = strlen(keys.text);
        string_format(keys.text + length, sizeof keys.text - length, "%s%s", i ? ", " : "",
                      key_title(name.text).text);
    }
    return keys;
}

// "Left 2" for left2.
static Name action_title(const Action *action) {
    Name title = key_title(action->name.text);
    size_t word = strcspn(title.text, "0123456789");
    if (word < 2 || !title.text[word] || title.text[word - 1] == ' ')
        return title;
    return name_of(path_format("%.*s %s", (int)word, title.text, title.text + word).text);
}

static void action_lines(Studio *studio, const Rules *rules) {
    Ui *ui = &studio->ui;
    const Action *actions = rules->actions.items;
    float width = KEYS_WIDTH;
    for (size_t i = 0; i < rules->actions.count; i++)
        width = fmaxf(width, UI_MARGIN + ui_text_width(ui, keys_of(studio, &actions[i]).text,
                                                       ui_style(ui, TEXT_STRONG)));
    for (size_t i = 0; i < rules->actions.count; i++)
        key_line(ui, ui_row(ui, LINE_PITCH - UI_GAP + 2), keys_of(studio, &actions[i]).text,
                 action_title(&actions[i]).text, fminf(width, ui_width(ui) * 0.75F));
}

static bool is_taken(const Studio *studio, const ToolKey *key) {
    return key_gives_way(key->key) && session_binds(studio->session, button_named(key->key));
}

// Where the layout has no key for a mark, the one in that mark's usual place stands for it.
static Name shortcut_title(const Studio *studio, const char *key) {
    const Host *host = studio->host;
    if (strlen(key) > 1 || isalnum((unsigned char)*key))
        return key_title(key);
    for (Button button = button_named("a"); button <= button_named("/"); button++)
        if (string_equal(host->key_name(host->context, button).text, key))
            return key_title(key);
    Name printed = host->key_name(host->context, button_named(key));
    return *printed.text ? printed : name_of(path_format("%s (US place)", key).text);
}

static bool is_listed(Studio *studio, Shortcut shortcut) {
    const ToolKey *key = shortcut.key;
    return key->help && (!key->listed || key->listed(studio, shortcut.state)) &&
           (!is_taken(studio, key) || string_equal(key->key, "escape"));
}

// Named keys, single characters, the function keys by number, and last those with Ctrl.
static long rank_of(const char *key) {
    if (strchr(key, '+'))
        return 100;
    return strlen(key) == 1 ? 1 : *key == 'f' ? 1 + strtol(key + 1, NULL, 10) : 0;
}

static size_t sorted_keys(Studio *studio, const ToolKey *keys[MOST_KEYS]) {
    const Shell *shell = studio->shell;
    size_t count = 0;
    for (size_t i = 0; i < shell->shortcuts.count && count < MOST_KEYS; i++) {
        const ToolKey *key = shell->shortcuts.items[i].key;
        if (!is_listed(studio, shell->shortcuts.items[i]))
            continue;
        size_t place = count++;
        for (; place > 0 && rank_of(keys[place - 1]->key) > rank_of(key->key); place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
    return count;
}

// They run down one column, and then down the next.
static void studio_lines(Studio *studio) {
    Ui *ui = &studio->ui;
    const ToolKey *keys[MOST_KEYS];
    size_t count = sorted_keys(studio, keys);
    float columns = ui_width(ui) > CARD_WIDTH ? 2 : 1;
    Rect block = ui_row(ui, ceilf((float)count / columns) * LINE_PITCH), column = {0};
    float width = floorf(block.width / columns);
    for (size_t i = 0; i < count; i++) {
        if (column.height < LINE_PITCH)
            column = cut_left(&block, width);
        Name title =
            is_taken(studio, keys[i]) ? name_of("Shift+Esc") : shortcut_title(studio, keys[i]->key);
        key_line(ui, cut_top(&column, LINE_PITCH), title.text, keys[i]->help, KEYS_WIDTH);
    }
}

static void key_lines(Studio *studio) {
    Ui *ui = &studio->ui;
    const Rules *rules = studio_world(studio)->rules;
    if (rules->actions.count)
        ui_section(ui, rules->title, NULL);
    action_lines(studio, rules);
    ui_section(ui, "Studio", NULL);
    studio_lines(studio);
    ui_paragraph(ui,
                 "In the panel, the arrows choose a tunable and change it, Enter types a value and "
                 "Delete resets it. Add Ctrl if the game uses those keys.",
                 ui_style(ui, TEXT_MUTED));
}

static void front(Studio *studio, void *state, Rect window) {
    Help *help = state;
    Ui *ui = &studio->ui;
    if (!hold_is_on(&help->hold, studio))
        return;
    float width = window.width >= TWO_COLUMNS ? WIDEST : CARD_WIDTH;
    float height = help->scroll.height;
    Rect card = ui_dialog(ui, window, width, height + 2 * UI_GAP);
    ui_scroll_begin(ui, rect_inset(card, UI_GAP, UI_GAP), &help->scroll);
    key_lines(studio);
    ui_scroll_end(ui, &help->scroll);
    if (help->scroll.height != height)
        studio_redraw(studio);
    if (ui_pressed(ui, window))
        hold_end(&help->hold, studio);
    ui_block(ui, window);
}

static bool is_open(Studio *studio, void *state) {
    return hold_is_on(&((Help *)state)->hold, studio);
}

static bool close_help(Studio *studio, void *state) {
    return hold_end(&((Help *)state)->hold, studio);
}

static void toggle(Studio *studio, void *state) {
    if (!close_help(studio, state))
        hold_begin(&((Help *)state)->hold, studio);
}

// A key can be tried straight from the list.
static bool close_for_shortcut(Studio *studio, void *state, const UiEvent *event) {
    const Shortcut *shortcut = is_open(studio, state) ? shortcut_pressed(studio, event) : NULL;
    if (shortcut && !shortcut->key->anytime)
        close_help(studio, state);
    return false;
}

static const ToolKey KEYS[] = {
    {"f1", "List the keys", toggle, ICON_HELP, .lit = is_open, .anytime = true},
    {0},
};

const Tool tool_help = {
    .order = -150,
    .state_size = sizeof(Help),
    .close = close_help,
    .keys = KEYS,
    .event = close_for_shortcut,
    .front = front,
    .modal = is_open,
};
