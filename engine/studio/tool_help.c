// F1: the game's own keys, and then every tool's.
#include "studio/hold.h"
#include "studio/shell.h"

enum { CARD_WIDTH = 440, TWO_COLUMNS = 760, LINE_HEIGHT = 15, KEYS_WIDTH = 112 };

typedef struct {
    Hold hold;
    Scroll scroll;
} Help;

// Lines fill a row from left to right.
typedef struct {
    Ui *ui;
    Rect row;
    float column_width;
} Sheet;

static void add_line(Sheet *sheet, const char *keys, const char *help, float keys_width) {
    Ui *ui = sheet->ui;
    if (sheet->row.width < sheet->column_width)
        sheet->row = ui_row(ui, LINE_HEIGHT);
    Rect line = cut_left(&sheet->row, sheet->column_width);
    TextStyle style = ui_style(ui, TEXT_BODY);
    style.color = ui->theme->accent;
    ui_label(ui, cut_left(&line, keys_width), keys, style);
    ui_label(ui, line, help, ui_style(ui, TEXT_BODY));
}

static void action_line(Studio *studio, const Action *action) {
    char keys[300] = "";
    for (size_t i = 0; i < action->button_count; i++) {
        Name name = studio->host->key_name(studio->host->context, action->buttons[i]);
        size_t length = strlen(keys);
        string_format(keys + length, sizeof keys - length, "%s%s", i ? ", " : "",
                      key_title(name.text).text);
    }
    Ui *ui = &studio->ui;
    float width = fmaxf(ui_text_width(ui, keys, ui_style(ui, TEXT_BODY)) + UI_MARGIN, KEYS_WIDTH);
    Sheet sheet = {.ui = ui, .column_width = ui_width(ui)};
    add_line(&sheet, keys, key_title(action->name.text).text, fminf(width, ui_width(ui) * 0.75F));
}

static bool is_taken_by_game(const Studio *studio, const ToolKey *key) {
    return strlen(key->key) == 1 && session_binds(studio->session, button_named(key->key));
}

static void key_lines(Studio *studio) {
    Ui *ui = &studio->ui;
    const Rules *rules = studio_world(studio)->rules;
    if (rules->actions.count)
        ui_section(ui, rules->title, NULL);
    for (size_t i = 0; i < rules->actions.count; i++)
        action_line(studio, &rules->actions.items[i]);
    ui_section(ui, "Studio", NULL);
    float columns = ui_width(ui) > CARD_WIDTH ? 2 : 1;
    Sheet sheet = {.ui = ui, .column_width = floorf(ui_width(ui) / columns)};
    EACH_SLOT (slot, studio)
        EACH_KEY (key, slot->tool)
            if (key->key && key->help && !is_taken_by_game(studio, key))
                add_line(&sheet, key_title(key->key).text, key->help, KEYS_WIDTH);
}

static void front(Studio *studio, void *state, Rect stage) {
    Help *help = state;
    Ui *ui = &studio->ui;
    if (!hold_is_on(&help->hold, studio))
        return;
    Rect room = rect_inset(stage, UI_MARGIN, UI_MARGIN);
    float width = room.width >= TWO_COLUMNS ? TWO_COLUMNS : fminf(room.width, CARD_WIDTH);
    float height = help->scroll.height;
    Rect card = rect_centred(room, width, fminf(room.height, height + 2 * UI_GAP));
    ui_card(ui, card);
    ui_scroll_begin(ui, rect_inset(card, UI_GAP, UI_GAP), &help->scroll);
    key_lines(studio);
    ui_scroll_end(ui, &help->scroll);
    if (help->scroll.height != height)
        studio_redraw(studio);
    if (ui_pressed(ui, stage))
        hold_end(&help->hold, studio);
    ui_block(ui, stage);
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

static const ToolKey KEYS[] = {{"f1", "List the keys", toggle, ICON_HELP, .lit = is_open}, {0}};

const Tool tool_help = {
    .order = -150,
    .state_size = sizeof(Help),
    .close = close_help,
    .keys = KEYS,
    .front = front,
    .modal = is_open,
};
