// One pass over the window. An event meets things from front to back, and they are drawn from back
// to front.
#include "base/maths.h"
#include "studio/shell/shell.h"

// The game keeps this much width: the panel narrows for it, and a strip beside it gives way.
enum { LEAST_STAGE = 260 };

// Of an upright window: its least height over its width, and how much of that height each takes.
#define UPRIGHT_SHAPE 1.15F
#define PANEL_SHARE 0.56F
#define STRIP_SHARE 0.42F

static Rect whole_pixels(const Studio *studio, Rect area) {
    Rect exact = rect_scaled(area, studio->ui.scale);
    float left = roundf(exact.x), top = roundf(exact.y);
    return (Rect){left, top, roundf(exact.x + exact.width) - left,
                  roundf(exact.y + exact.height) - top};
}

Shot studio_shot(const Studio *studio, const Rules *rules, Rect area) {
    bool exact = studio->shell->uncapped || studio_world(studio)->stopped;
    return (Shot){.view = scene_fit(rules, whole_pixels(studio, area)),
                  .between = exact ? 1 : session_status(studio->session)->between,
                  .metrics = studio->host->metrics};
}

Vector studio_to_world(const Studio *studio, Point point) {
    View view = scene_world_view(studio_world(studio), &studio->shot);
    return (Vector){(point.x * studio->ui.scale - view.origin.x) / view.scale,
                    (point.y * studio->ui.scale - view.origin.y) / view.scale};
}

Point studio_from_world(const Studio *studio, Vector position) {
    View view = scene_world_view(studio_world(studio), &studio->shot);
    return (Point){(float)(view.origin.x + position.x * view.scale) / studio->ui.scale,
                   (float)(view.origin.y + position.y * view.scale) / studio->ui.scale};
}

static void draw_overlays(Studio *studio) {
    EACH_SLOT (slot, studio) {
        if (!slot->tool->overlay)
            continue;
        View view = scene_world_view(studio_world(studio), &studio->shot);
        DrawList *list = studio->ui.list;
        draw_view(list, view);
        size_t before = list->commands.count;
        slot->tool->overlay(studio, slot->state, studio->ui.scale / view.scale);
        list->commands.count -= list->commands.count == before; // a view with nothing under it
    }
}

void studio_draw_game(Studio *studio, Rect area) {
    studio->shot = studio_shot(studio, studio_world(studio)->rules, area);
    if (!studio->ui.drawing)
        return;
    Error error;
    if (!game_draw(session_game(studio->session), studio->ui.list, &studio->shot, &error))
        session_fault(studio->session, &error);
    draw_overlays(studio);
    ui_restore_view(&studio->ui);
}

// Paints only what the game leaves bare, which is usually nothing.
static void draw_letterbox(Studio *studio) {
    Rect stage = rect_inset(whole_pixels(studio, studio->stage), -1, -1);
    Rect game = studio_shot(studio, studio_world(studio)->rules, studio->stage).view.clip;
    draw_view(studio->ui.list, (View){.clip = stage, .scale = 1, .opacity = 1});
    Rect bars[4];
    bars[0] = cut_left(&stage, ceilf(game.x) - stage.x);
    bars[1] = cut_top(&stage, ceilf(game.y) - stage.y);
    bars[2] = cut_right(&stage, stage.x + stage.width - floorf(game.x + game.width));
    bars[3] = cut_bottom(&stage, stage.y + stage.height - floorf(game.y + game.height));
    for (size_t i = 0; i < COUNT_OF(bars); i++)
        if (bars[i].width > 1 && bars[i].height > 1)
            draw_rect(studio->ui.list, bars[i], 0, studio->ui.theme->background);
}

// The tool that is drawn in place of the game, or NULL.
static const Slot *stage_owner(Studio *studio) {
    EACH_SLOT (slot, studio)
        if (slot->tool->has_stage && slot->tool->has_stage(studio, slot->state))
            return slot;
    return NULL;
}

static void stage_widgets(Studio *studio) {
    Ui *ui = &studio->ui;
    const Slot *owner = stage_owner(studio);
    if (!owner) {
        draw_letterbox(studio);
        studio_draw_game(studio, studio->stage);
        return;
    }
    draw_rect(ui->list, rect_inset(studio->stage, -1, -1), 0, ui->theme->background);
    ui_begin(ui, studio->stage);
    owner->tool->stage(studio, owner->state, studio->stage);
    ui_end(ui);
}

static float strip_size(Studio *studio, const Slot *slot, const Strip *strip) {
    return strip->size ? strip->size(studio, slot->state) : 0;
}

float layout_sides(Studio *studio) {
    float width = studio->panel_open ? PANEL_WIDTH : 0;
    EACH_SLOT (slot, studio)
        width += strip_size(studio, slot, &slot->tool->beside) +
                 (slot->tool->wider_stage ? slot->tool->wider_stage(studio, slot->state) : 0);
    return width;
}

static void strip_widgets(Studio *studio, const Slot *slot, const Strip *strip, Rect area) {
    Ui *ui = &studio->ui;
    if (area.width <= 0 || area.height <= 0)
        return;
    draw_rect(ui->list, area, 0, ui->theme->surface);
    ui_begin(ui, area);
    strip->draw(studio, slot->state, area);
    ui_block(ui, area);
    ui_end(ui);
}

// The panel takes a little of any room that the game has no use for.
static float panel_width(Studio *studio) {
    const Rules *rules = studio_world(studio)->rules;
    Rect window = studio->ui.bounds;
    double spare =
        window.width - layout_sides(studio) - window.height * rules->width / rules->height;
    double most = greater(window.width - LEAST_STAGE, NARROWEST_PANEL);
    return floorf((float)lesser(clamp(PANEL_WIDTH + spare, PANEL_WIDTH, WIDEST_PANEL), most));
}

// In a tall window that cannot grow, as on a phone, the panel and the strips go below the game.
static bool is_upright(const Studio *studio) {
    return studio->shell->window.fixed &&
           studio->ui.bounds.height > UPRIGHT_SHAPE * studio->ui.bounds.width;
}

static Rect cut_panel(Studio *studio, Rect *rest) {
    if (!studio->panel_open)
        return (Rect){0};
    return is_upright(studio) ? cut_bottom(rest, floorf(rest->height * PANEL_SHARE))
                              : cut_right(rest, panel_width(studio));
}

static Rect cut_beside(Studio *studio, Rect *rest, float width) {
    if (width == 0 ||
        (studio->panel_open && (is_upright(studio) || rest->width - width < LEAST_STAGE)))
        return (Rect){0};
    return is_upright(studio) ? cut_bottom(rest, floorf(rest->height * STRIP_SHARE))
                              : cut_left(rest, width);
}

// Cuts the panel and the strips from the window, and gives what is left.
static Rect cut_edges(Studio *studio, bool with_widgets) {
    Rect rest = studio->ui.bounds;
    const Slot *owner = stage_owner(studio);
    if (owner && slot_is_modal(studio, owner))
        return rest;
    Rect panel = cut_panel(studio, &rest);
    EACH_SLOT (slot, studio) {
        Rect area = cut_beside(studio, &rest, strip_size(studio, slot, &slot->tool->beside));
        if (with_widgets)
            strip_widgets(studio, slot, &slot->tool->beside, area);
    }
    EACH_SLOT (slot, studio) {
        Rect area = cut_bottom(&rest, strip_size(studio, slot, &slot->tool->below));
        if (with_widgets)
            strip_widgets(studio, slot, &slot->tool->below, area);
    }
    if (with_widgets && panel.width > 0)
        panel_widgets(studio, panel);
    return (Rect){rest.x, rest.y, fmaxf(rest.width, 1), fmaxf(rest.height, 1)};
}

// A modal tool hides the fronts of those after it.
static size_t fronts_showing(Studio *studio) {
    const Shell *shell = studio->shell;
    for (size_t i = 0; i < shell->slots.count; i++)
        if (slot_is_modal(studio, &shell->slots.items[i]))
            return i + 1;
    return shell->slots.count;
}

static void front_widgets(Studio *studio) {
    Shell *shell = studio->shell;
    Ui *ui = &studio->ui;
    shell->front_has_pointer = false;
    size_t count = fronts_showing(studio);
    for (size_t i = 0; i < count; i++) {
        const Slot *slot = &shell->slots.items[ui->drawing ? count - 1 - i : i];
        ui->covered = ui->covered && !ui->drawing;
        if (slot->tool->front)
            slot->tool->front(studio, slot->state,
                              slot_is_modal(studio, slot) ? ui->bounds : studio->stage);
        shell->front_has_pointer |= ui->covered;
    }
}

// The keyboard goes round a lesson's page and graphs, unless the panel or the game wants the keys.
static void edge_widgets(Studio *studio, const UiEvent *event) {
    Ui *ui = &studio->ui;
    bool modal = studio_is_modal(studio), has_page = false;
    EACH_SLOT (slot, studio)
        has_page |= strip_size(studio, slot, &slot->tool->beside) > 0;
    if (has_page && !studio->panel_open && !modal)
        ui_focus_begin(ui, event && (event->modifiers & MOD_CTRL ||
                                     !session_binds(studio->session, event->button)));
    else
        ui->focus = (UiFocus){0};
    cut_edges(studio, !event || !modal);
    if (ui_focus_end(ui))
        studio_redraw(studio);
}

bool layout_pass(Studio *studio, const UiEvent *event) {
    Shell *shell = studio->shell;
    Ui *ui = &studio->ui;
    DrawList *list = event ? &shell->scratch : &shell->frame;
    draw_list_clear(list);
    ui_start(ui, list, event);
    studio->stage = cut_edges(studio, false);
    if (event)
        front_widgets(studio);
    ui->covered = shell->front_has_pointer;
    stage_widgets(studio);
    edge_widgets(studio, event);
    if (!event) {
        shell->picture_length = list->commands.count;
        front_widgets(studio);
    }
    return ui_finish(ui);
}
