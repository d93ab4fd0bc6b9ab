#include "studio/lab/reach_tab.h"

enum { MAP_HEIGHT = 230, LINE = 18, MARK_SIDE = 20, ARROW = 28 };

#define SHADE ((Color)0x6B3DF552)
#define LOST ((Color)0xFF3B2F47)

bool reach_tab_is_searching(const ReachTab *tab) {
    const ReachView *view = reach_worker_view(tab->worker);
    return view->version != tab->version || (!view->failed && view->reach.status == SEARCH_GOING);
}

// Until the search is over, what it has yet to find again is only a fainter shade.
void reach_draw_shading(const ReachTab *tab, DrawList *list, const LevelFrame *frame) {
    const ReachView *view = reach_worker_view(tab->worker);
    chart_patches(list, frame, &view->lost,
                  reach_tab_is_searching(tab) ? color_faded(SHADE, 0.35F) : LOST);
    chart_patches(list, frame, &view->reach, SHADE);
}

static void watch(ReachTab *tab, const Finding *finding) {
    tab->asked_map = finding->kind == OBSERVED_THING || finding->kind > OBSERVED_GOAL
                         ? finding->location.map
                         : NOT_FOUND;
    reach_worker_ask(tab->worker, finding);
}

void reach_draw_marks(Studio *studio, ReachTab *tab, const LevelFrame *frame, Rect area) {
    Ui *ui = &studio->ui;
    const Reach *reach = &reach_worker_view(tab->worker)->reach;
    for (size_t i = 0; i < reach->findings.count; i++) {
        const Finding *finding = &reach->findings.items[i];
        Point at = level_point(frame, finding->location.at);
        if (!finding_is_marked(finding, frame->map) || !rect_holds(area, at))
            continue;
        chart_mark(ui->list, frame, finding, reach_tab_is_searching(tab));
        Rect target = rect_centred((Rect){at.x, at.y, 0, 0}, MARK_SIDE, MARK_SIDE);
        if (ui_hovered(ui, target))
            ui_tip(ui, target,
                   path_format(finding->reached
                                   ? "%s. Click to watch the way there"
                                   : "%s: no way found. Click to watch the nearest try",
                               finding_label(reach, finding).text)
                       .text);
        if (ui_clicked(ui, target))
            watch(tab, finding);
    }
}

static void choose_map(Studio *studio, ReachTab *tab) {
    Ui *ui = &studio->ui;
    const Layout *layout = &studio_world(studio)->rules->layout;
    size_t count = layout->maps.count;
    tab->map = tab->map < count ? tab->map : 0;
    if (count < 2)
        return;
    Rect row = ui_row(ui, UI_ROW - 4);
    if (ui_button(ui, cut_left(&row, ARROW),
                  (ButtonLook){.icon = ICON_LEFT, .tip = "The map before"}))
        tab->map = (tab->map + count - 1) % count;
    if (ui_button(ui, cut_right(&row, ARROW),
                  (ButtonLook){.icon = ICON_RIGHT, .tip = "The next map"}))
        tab->map = (tab->map + 1) % count;
    ui_label(ui, row, layout->maps.items[tab->map].name.text,
             ui_aligned(ui, TEXT_STRONG, ALIGN_CENTRE));
}

static void draw_map(Studio *studio, ReachTab *tab, Rect area) {
    Ui *ui = &studio->ui;
    const ReachView *view = reach_worker_view(tab->worker);
    const World *world = studio_world(studio);
    Box bounds =
        level_bounds(world, tab->map, world->rules->layout.maps.count > 0 ? NULL : &view->reach);
    bounds.top =
        lesser(bounds.top - (bounds.bottom - bounds.top) / 8, bounds.bottom - world->rules->height);
    LevelFrame frame = level_fit(tab->map, bounds, rect_inset(area, UI_GAP, UI_GAP));
    frame.point = 0.8F;
    draw_rect(ui->list, area, UI_RADIUS, THEME_PAPER.control);
    ui_begin(ui, rect_inset(area, 2, 2));
    reach_draw_shading(tab, ui->list, &frame);
    chart_solids(ui->list, &frame, world, THEME_PAPER.muted);
    if (view->to_goal)
        chart_path(ui->list, &frame, route_samples(view->to_goal), theme_series(&THEME_PAPER, 0));
    reach_draw_marks(studio, tab, &frame, area);
    ui_end(ui);
}

static void draw_goal(Studio *studio, ReachTab *tab, const ReachView *view, Rect row) {
    Ui *ui = &studio->ui;
    const Reach *reach = &view->reach;
    if (reach->findings.count == 0 || reach->goal == NOT_FOUND) {
        ui_label(ui, row, reach->findings.count ? "The script declares no goal" : "",
                 ui_style(ui, TEXT_MUTED));
        return;
    }
    bool reached = reach_has_goal(reach), searching = reach_tab_is_searching(tab);
    ButtonLook look = {"Watch", "The way that was found", ICON_PLAY, .disabled = !reached};
    if (ui_button_right(ui, &row, look))
        watch(tab, &reach->findings.items[reach->goal]);
    ui_label(ui, row,
             reached     ? "The goal can be reached"
             : searching ? "Looking for the goal"
                         : "No way to the goal was found",
             ui_tinted(ui, TEXT_STRONG,
                       reached     ? ui->theme->good
                       : searching ? ui->theme->muted
                                   : ui->theme->danger));
}

static Path describe_things(const ReachTab *tab, const Reach *reach) {
    size_t things = 0, reached = 0, problems = 0;
    for (size_t i = 0; i < reach->findings.count; i++) {
        const Finding *finding = &reach->findings.items[i];
        bool thing = finding->kind == OBSERVED_THING, here = finding_is_marked(finding, tab->map);
        things += here && thing;
        reached += here && thing && finding->reached;
        problems += here && !thing;
    }
    if (reach_worker_is_asked(tab->worker))
        return path_format("Shortening the way");
    return path_format("%zu of %zu things reached here%s%s", reached, things,
                       reach_tab_is_searching(tab) ? " so far" : "",
                       problems ? "; a ! marks a problem" : "");
}

static Path describe_hardest(const ReachView *view) {
    const Jump *jump = view->to_goal ? jumps_hardest(route_jumps(view->to_goal)) : NULL;
    const char *map = jump ? reach_map_name(&view->reach, jump->from.map) : NULL;
    return !jump ? (Path){""}
                 : path_format("Hardest jump%s%s: %s", map ? ", in " : "", map ? map : "",
                               jump_label(jump).text);
}

void reach_panel(Studio *studio, ReachTab *tab) {
    Ui *ui = &studio->ui;
    const ReachView *view = reach_worker_view(tab->worker);
    choose_map(studio, tab);
    Rect area = ui_row(ui, fminf(MAP_HEIGHT, ui->bounds.height / 3.5F));
    if (view->failed) {
        draw_rect(ui->list, area, UI_RADIUS, ui->theme->well);
        ui_text_box(ui, rect_inset(area, UI_MARGIN, UI_MARGIN), view->error.text,
                    ui_tinted(ui, TEXT_SMALL, ui->theme->changed));
        return;
    }
    draw_map(studio, tab, area);
    draw_goal(studio, tab, view, ui_row(ui, UI_ROW));
    Rect lines = ui_row(ui, 2 * LINE);
    ui_label(ui, cut_top(&lines, LINE), describe_things(tab, &view->reach).text,
             ui_style(ui, TEXT_MUTED));
    ui_label(ui, lines, describe_hardest(view).text, ui_style(ui, TEXT_MUTED));
}
