// The keys of the window itself, its title, and the way into the panel for a mouse.
#include "studio/shell/tool.h"

enum { CORNER = 96, HANDLE = 32 };

typedef struct {
    uint64_t titled_at; // one more than SessionStatus.loads was then
} Window;

static void toggle_panel(Studio *studio, void *state) {
    (void)state;
    if (studio->panel_open)
        studio_hide_panel(studio);
    else
        studio_show_panel(studio, NULL);
}

static void reload(Studio *studio, void *state) {
    (void)state;
    Error error;
    if (!session_reload(studio->session, NULL, &error) &&
        !session_status(studio->session)->has_fault)
        studio_show_error(studio, &error);
}

static void screenshot(Studio *studio, void *state) {
    (void)state;
    studio->host->save_screenshot(studio->host->context);
}

static void gif(Studio *studio, void *state) {
    (void)state;
    studio->host->save_gif(studio->host->context);
}

static bool is_full_screen(Studio *studio, void *state) {
    (void)state;
    return studio_window(studio).full_screen;
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Window *window = state;
    uint64_t loads = session_status(studio->session)->loads;
    if (window->titled_at == loads + 1)
        return;
    window->titled_at = loads + 1;
    char title[200];
    string_format(title, sizeof title, "%s · Tab to tune, F1 for keys",
                  studio_world(studio)->rules->title);
    studio->host->set_title(studio->host->context, title);
}

// It shows only while the pointer is in the corner, so that otherwise the window is just the game.
static void panel_handle(Studio *studio, void *state, Rect stage) {
    Ui *ui = &studio->ui;
    Rect corner = {stage.x + stage.width - CORNER, stage.y, CORNER, CORNER};
    if (studio->panel_open || !rect_holds(corner, ui->pointer))
        return;
    Rect handle = {corner.x + CORNER - HANDLE - UI_GAP, corner.y + UI_GAP, HANDLE, HANDLE};
    if (ui_button(ui, handle, (ButtonLook){.icon = ICON_SLIDERS, .tip = "Tuning panel (Tab)"}))
        toggle_panel(studio, state);
}

static const ToolKey KEYS[] = {
    {"tab", "Tuning panel", .run = toggle_panel},
    {"r", "Restart with the same seed", studio_restart, .icon = ICON_RESTART},
    {"f5", "Reload, keeping the game going", reload, .icon = ICON_RELOAD},
    {"f8", "Save a screenshot", screenshot, ICON_CAMERA, .anytime = true},
    {"f9", "Save a GIF of the last seconds", gif, ICON_FILM, .anytime = true},
    {"f11", "Full screen", studio_toggle_full_screen, ICON_FULL_SCREEN, is_full_screen,
     .anytime = true},
    {"ctrl+q", "Quit", studio_quit, .anytime = true, .listed = studio_can_quit},
    {0},
};

const Tool tool_window = {
    .order = 30,
    .state_size = sizeof(Window),
    .keys = KEYS,
    .update = update,
    .front = panel_handle,
};
