// All that player mode puts around a game: its title on the window, and a pause menu. Esc, a
// gamepad's Start and a button in the corner open it.
#include "studio/player/controls.h"
#include "studio/player/sound.h"
#include "studio/shell/hold.h"

enum { MENU_WIDTH = 300, CONTROLS_WIDTH = 420, HEADING = 78, PADDING = 6, HANDLE = 40 };

// A mouse sees the corner's button for this long after it has moved.
#define HANDLE_SECONDS 2.0

typedef struct {
    Hold hold;
    bool on_controls;
    ControlsPage controls;
    MenuFocus focus;
    double handle_until;
} PauseMenu;

static bool is_open(Studio *studio, void *state) {
    return hold_is_on(&((PauseMenu *)state)->hold, studio);
}

static void turn_page(PauseMenu *menu, bool to_controls) {
    menu->on_controls = to_controls;
    menu->controls = (ControlsPage){0};
    menu->focus = (MenuFocus){0};
}

static void open_menu(Studio *studio, void *state) {
    turn_page(state, false);
    hold_begin(&((PauseMenu *)state)->hold, studio);
}

static bool go_back(Studio *studio, void *state) {
    PauseMenu *menu = state;
    if (!is_open(studio, menu) || !menu->on_controls)
        return hold_end(&menu->hold, studio);
    turn_page(menu, false);
    return true;
}

static void main_rows(Studio *studio, PauseMenu *menu) {
    Ui *ui = &studio->ui;
    MenuFocus *focus = &menu->focus;
    WindowState window = studio_window(studio);
    double volume = sound_volume(studio);
    if (item_button(ui, focus, ICON_PLAY, "Resume"))
        hold_end(&menu->hold, studio);
    if (item_button(ui, focus, ICON_RESTART, "Restart")) {
        hold_end(&menu->hold, studio);
        studio_restart(studio, menu);
    }
    if (item_slider(ui, focus, volume > 0 ? ICON_SOUND : ICON_MUTED, "Volume", &volume))
        sound_set_volume(studio, volume);
    if (item_toggle(ui, focus, ICON_FULL_SCREEN, "Full screen", &window.full_screen))
        studio_toggle_full_screen(studio, menu);
    if (controls_exist(studio) && item_button(ui, focus, ICON_GAMEPAD, "Controls"))
        turn_page(menu, true);
    if (studio_can_quit(studio, menu) && item_button(ui, focus, ICON_CLOSE, "Quit"))
        studio_quit(studio, menu);
}

static void draw_heading(Studio *studio, Rect area, const char *page) {
    Ui *ui = &studio->ui;
    TextStyle title = {26, FACE_DISPLAY, ALIGN_CENTRE, .color = ui->theme->text};
    area = rect_inset(area, UI_MARGIN, UI_MARGIN);
    ui_label(ui, cut_bottom(&area, 14), ui_phrase(ui, page),
             ui_aligned(ui, TEXT_MUTED, ALIGN_CENTRE));
    ui_label(ui, area, studio_world(studio)->rules->title, title);
}

static void menu_card(Studio *studio, PauseMenu *menu, Rect window) {
    Ui *ui = &studio->ui;
    Rect card = ui_dialog(ui, window, menu->on_controls ? CONTROLS_WIDTH : MENU_WIDTH,
                          HEADING + menu->focus.scroll.height + PADDING);
    Rect body = rect_inset(card, PADDING, 0);
    draw_heading(studio, cut_top(&body, HEADING), menu->on_controls ? "Controls" : "Paused");
    cut_bottom(&body, PADDING);
    items_begin(ui, &menu->focus, body);
    bool back = menu->focus.nav == NAV_BACK;
    if (menu->on_controls) {
        controls_rows(studio, &menu->controls, &menu->focus);
        back |= item_button(ui, &menu->focus, ICON_LEFT, "Back");
    } else {
        main_rows(studio, menu);
    }
    items_end(ui, &menu->focus);
    ui_block(ui, card);
    if (back || ui_clicked(ui, window))
        go_back(studio, menu);
}

// The card's height and scrolling are known only once its rows have been laid out.
static void settled_card(Studio *studio, PauseMenu *menu, Rect window) {
    Scroll before = menu->focus.scroll, *after = &menu->focus.scroll;
    size_t commands = studio->ui.list->commands.count;
    menu_card(studio, menu, window);
    if (!studio->ui.drawing || (after->height == before.height && after->offset == before.offset))
        return;
    studio->ui.list->commands.count = commands;
    menu_card(studio, menu, window);
}

static void handle(Studio *studio, PauseMenu *menu, Rect stage) {
    Ui *ui = &studio->ui;
    Rect area = {stage.x + stage.width - HANDLE - UI_GAP, stage.y + UI_GAP, HANDLE, HANDLE};
    bool hovered = !studio->by_touch && ui_hovered(ui, area);
    if (!studio->by_touch && !hovered && menu->handle_until == 0)
        return;
    draw_rect(ui->list, area, HANDLE / 2.0F, color_faded(ui->theme->surface, hovered ? 1 : 0.55F));
    draw_icon(ui->list, ICON_PAUSE, rect_centre(area), 18, ui->theme->text);
    if (ui_clicked(ui, area))
        open_menu(studio, menu);
}

static void front(Studio *studio, void *state, Rect area) {
    if (is_open(studio, state))
        settled_card(studio, state, area);
    else
        handle(studio, state, area);
}

// Back serves too, for a game that has a use for Start.
static bool is_pads_pause(const Studio *studio, const UiEvent *event) {
    return (event_is_pad(event, PAD_START) || event_is_pad(event, PAD_BACK)) &&
           !session_binds(studio->session, event->button);
}

static bool watch(Studio *studio, void *state, const UiEvent *event) {
    PauseMenu *menu = state;
    if (event->kind == UI_MOVE)
        menu->handle_until = studio->seconds + HANDLE_SECONDS;
    if (controls_take_press(studio, &menu->controls, event))
        return true;
    if (!is_pads_pause(studio, event))
        return false;
    if (!hold_end(&menu->hold, studio))
        open_menu(studio, menu);
    return true;
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    PauseMenu *menu = state;
    if (menu->handle_until > 0 && menu->handle_until < studio->seconds) {
        menu->handle_until = 0;
        studio_redraw(studio);
    }
}

static void follow_game(Studio *studio, void *state) {
    (void)state;
    studio->host->set_title(studio->host->context, studio_world(studio)->rules->title);
    controls_recall(studio);
}

static const ToolKey KEYS[] = {
    {"escape", "Pause", .run = open_menu},
    {"f11", "Full screen", studio_toggle_full_screen, .anytime = true},
    {"ctrl+q", "Quit", studio_quit, .anytime = true},
    {0},
};

const Tool tool_pause = {
    .order = -5,
    .state_size = sizeof(PauseMenu),
    .start = follow_game,
    .switched = follow_game,
    .close = go_back,
    .keys = KEYS,
    .event = watch,
    .update = update,
    .front = front,
    .modal = is_open,
};
