// The game menu: every shipped game and the user's own, to choose by pointer, keys or gamepad.
#include "studio/menu/game_grid.h"
#include "studio/menu/opening.h"
#include "studio/shell/hold.h"

enum { HEADER = 52, FOOTER = 78, BUTTON = 30, WIDEST = 980, ROOM_FOR_ICONS = 300 };

#define DROP_HINT "Drop a script, folder, pack, recording or level here to open it."

typedef struct {
    Hold hold;
    GameGrid grid;
    uint64_t remembered; // SessionStatus.games + 1, once that game is among those played lately
} Menu;

static bool is_open(Studio *studio, void *state) {
    return hold_is_on(&((Menu *)state)->hold, studio);
}

static bool dismiss(Studio *studio, void *state) {
    return hold_end(&((Menu *)state)->hold, studio);
}

static void toggle(Studio *studio, void *state) {
    Menu *menu = state;
    if (dismiss(studio, menu))
        return;
    game_grid_read(&menu->grid, studio);
    hold_begin(&menu->hold, studio);
}

static void stop(Studio *studio, void *state) {
    (void)studio;
    game_grid_free(&((Menu *)state)->grid);
}

// The list is a convenience, so a failure to write it is not worth an interruption.
static void remember(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Menu *menu = state;
    const SessionStatus *status = session_status(studio->session);
    if (menu->remembered != status->games + 1 && !status->replaying)
        catalogue_remember(setup_main(game_setup(session_game(studio->session)))->path.text,
                           IGNORE_ERROR("the list of recent games is only a convenience"));
    menu->remembered = status->games + 1;
}

// What the menu does.

static void play_chosen(Studio *studio, Menu *menu) {
    const GameGrid *grid = &menu->grid;
    Error error;
    if (grid->cards.items[grid->chosen].playing && !session_status(studio->session)->replaying)
        dismiss(studio, menu);
    else if (!opening_game(studio, grid->catalogue.items[grid->chosen].script.text, &error))
        studio_show_error(studio, &error);
}

static void share(Studio *studio, void *menu) {
    Error error;
    dismiss(studio, menu);
    if (!studio_open_tool(studio, "share", NULL, &error))
        studio_show_error(studio, &error);
}

static void paste(Studio *studio, void *menu) {
    (void)menu;
    opening_pasted_code(studio);
}

static void start_variant(Studio *studio, void *menu) {
    (void)menu;
    opening_variant(studio);
}

static bool is_either(const UiEvent *event, const char *key, PadControl control) {
    return event_is_key(event, key) || event_is_pad(event, control);
}

static bool navigate(Studio *studio, void *state, const UiEvent *event) {
    Menu *menu = state;
    bool open = is_open(studio, menu);
    if ((event_is_pad(event, PAD_START) &&
         (open || !session_binds(studio->session, event->button))) ||
        (open && event_is_pad(event, PAD_B))) {
        toggle(studio, menu);
        return true;
    }
    if (!open || !menu->grid.cards.count)
        return false;
    int across = is_either(event, "right", PAD_RIGHT) - is_either(event, "left", PAD_LEFT);
    int down = is_either(event, "down", PAD_DOWN) - is_either(event, "up", PAD_UP);
    if (across || down)
        game_grid_move(&menu->grid, across, down);
    else if (event_is_key(event, "home") || event_is_key(event, "end"))
        game_grid_choose(&menu->grid, event_is_key(event, "end") ? menu->grid.cards.count - 1 : 0);
    else if (is_either(event, "enter", PAD_A) || event_is_key(event, "space"))
        play_chosen(studio, menu);
    else
        return false;
    return true;
}

// Its picture.

typedef struct {
    ButtonLook look;
    ToolHook *run;
} MenuButton;

static const MenuButton BUTTONS[] = {
    {{"New", "Start a variant of the game that you are playing, with its present values", ICON_PLUS,
      .lit = false},
     start_variant},
    {{"Share", "Copy a code for this game, its values and its seed (Ctrl+C)", ICON_COPY,
      .lit = false},
     share},
    {{"Paste", "Play the share code on the clipboard (Ctrl+V)", .icon = ICON_NONE}, paste},
    {{"Quit", "Ctrl+Q", .icon = ICON_NONE}, studio_quit},
};

// Gives the button that was used, or NULL.
static const MenuButton *draw_header(Studio *studio, Menu *menu, Rect area) {
    Ui *ui = &studio->ui;
    const MenuButton *used = NULL;
    area = rect_inset(area, UI_MARGIN, (HEADER - BUTTON) / 2.0F);
    ButtonLook back = {.tip = "Back to the game (Esc)", .icon = ICON_CLOSE, .flat = true};
    if (ui_button(ui, cut_right(&area, BUTTON), back))
        dismiss(studio, menu);
    bool narrow = area.width < ROOM_FOR_ICONS;
    for (size_t i = COUNT_OF(BUTTONS); i--;) {
        if (BUTTONS[i].run == studio_quit && !studio_can_quit(studio, menu))
            continue;
        ButtonLook look = BUTTONS[i].look;
        look.icon = narrow ? ICON_NONE : look.icon;
        cut_right(&area, narrow ? UI_GAP / 2.0F : UI_GAP);
        if (ui_button_right(ui, &area, look))
            used = &BUTTONS[i];
    }
    if (area.width > ui_text_width(ui, "Pipit", ui_style(ui, TEXT_TITLE)))
        ui_label(ui, area, "Pipit", ui_style(ui, TEXT_TITLE));
    return used;
}

static void draw_footer(Ui *ui, const GameGrid *grid, Rect area) {
    if (!grid->cards.count)
        return;
    const Listing *listing = &grid->catalogue.items[grid->chosen];
    area = rect_inset(area, UI_MARGIN, UI_GAP + 2);
    ui_label(ui, cut_bottom(&area, 18),
             listing->shelf == SHELF_OWN ? listing->script.text : DROP_HINT,
             ui_style(ui, TEXT_SMALL));
    ui_begin(ui, area);
    ui_paragraph(ui, *listing->scan.summary ? listing->scan.summary : listing->scan.title,
                 ui_style(ui, TEXT_BODY));
    ui_end(ui);
}

static Rect narrowed(Rect area) {
    return rect_centred(area, fminf(area.width, WIDEST), area.height);
}

static void draw_menu(Studio *studio, void *state, Rect stage) {
    Menu *menu = state;
    Ui *ui = &studio->ui;
    Rect body = stage, header = cut_top(&body, HEADER), footer = cut_bottom(&body, FOOTER);
    draw_rect(ui->list, body, 0, ui->theme->background);
    draw_rect(ui->list, header, 0, ui->theme->surface);
    draw_rect(ui->list, footer, 0, ui->theme->surface);
    const MenuButton *used = draw_header(studio, menu, narrowed(header));
    bool picked = game_grid_draw(&menu->grid, studio, narrowed(body));
    draw_footer(ui, &menu->grid, narrowed(footer));
    ui_block(ui, stage);
    if (used)
        used->run(studio, menu);
    else if (picked)
        play_chosen(studio, menu);
}

static const ToolKey KEYS[] = {
    {"escape", "The game menu", toggle, ICON_MENU, .anytime = true},
    {0},
};

const Tool tool_menu = {
    .order = -20,
    .state_size = sizeof(Menu),
    .stop = stop,
    .close = dismiss,
    .keys = KEYS,
    .event = navigate,
    .update = remember,
    .has_stage = is_open,
    .modal = is_open,
    .stage = draw_menu,
};
