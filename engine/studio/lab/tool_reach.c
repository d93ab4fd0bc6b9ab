// Shades what a player can reach over the game, for the Lab tab and for lessons.
#include "studio/lab/reach_tab.h"

#include "script/policy.h"

#define INK ((Color)0x10131AE0)
#define WINDOW ((Color)0x3BE07AFF)

static bool is_in_tab(const Studio *studio, const ReachTab *tab) {
    return tab->chosen && studio_shows_tab(studio, LAB_TAB);
}

static void find_policy(void *found, Script *script) {
    *(bool *)found = script_has_policy(script);
}

// The tab opens on the bots if they can play, and on reach if not.
static void decide(Studio *studio, ReachTab *tab) {
    bool has_policy = false;
    game_inspect(session_game(studio->session), find_policy, &has_policy,
                 IGNORE_ERROR("it runs none of the script"));
    tab->chosen = !has_policy && !studio_world(studio)->rules->has_pipes;
    tab->decided = true;
}

static void notice_change(Studio *studio, ReachTab *tab) {
    Setup *setup = game_setup(session_game(studio->session));
    const World *world = studio_world(studio);
    if (tab->played_map != world->map || !tab->setup)
        tab->map = tab->played_map = world->map;
    if (tab->setup && tab->seed == world->seed && setup_equal(setup, tab->setup))
        return;
    setup_replace(&tab->setup, setup);
    tab->seed = world->seed;
    tab->version++;
    trajectory_viewer_close(&tab->viewer, studio);
}

static void put_away(Studio *studio, ReachTab *tab) {
    trajectory_viewer_close(&tab->viewer, studio);
    reach_worker_free(tab->worker);
    tab->worker = NULL;
    setup_replace(&tab->setup, NULL);
}

static void update(Studio *studio, void *state, double seconds) {
    ReachTab *tab = state;
    if (!tab->decided)
        decide(studio, tab);
    if (!is_in_tab(studio, tab) && !tab->shades && !tab->shows_slack) {
        if (tab->worker)
            put_away(studio, tab);
        return;
    }
    tab->worker = tab->worker ? tab->worker : reach_worker_create(background_spare_cores());
    notice_change(studio, tab);
    if (reach_worker_poll(tab->worker, session_game(studio->session), tab->version))
        studio_redraw(studio);
    if (reach_worker_answer(tab->worker, &tab->viewer.trajectory)) {
        tab->viewer.map = tab->asked_map;
        trajectory_viewer_open(&tab->viewer, studio);
    }
    if (tab->viewer.game)
        trajectory_viewer_advance(&tab->viewer, studio, seconds);
}

// Over the game.

static bool shades(const Studio *studio, const ReachTab *tab) {
    return tab->worker && (tab->shades || is_in_tab(studio, tab));
}

// A green bar covers the spots from which a press works.
static void draw_jump(Studio *studio, const LevelFrame *frame, const Jump *jump, bool labelled) {
    DrawList *list = studio->ui.list;
    float point = frame->point;
    Point ends[] = {level_point(frame, jump->first), level_point(frame, jump->from.at),
                    level_point(frame, jump->last)};
    draw_line(list, ends, COUNT_OF(ends), 9 * point, INK);
    draw_line(list, ends, COUNT_OF(ends), 6 * point, WINDOW);
    if (!labelled)
        return;
    Name label = jump_label(jump);
    TextStyle style = {13 * point, FACE_BOLD, ALIGN_CENTRE, .color = COLOR_WHITE};
    Point at = {(ends[0].x + ends[2].x) / 2, ends[0].y + 40 * point};
    float width = ui_text_width(&studio->ui, label.text, style) + 14 * point, height = 22 * point;
    draw_rect(list, (Rect){at.x - width / 2, at.y - height / 2, width, height}, height / 2, INK);
    draw_text(list, label.text, strlen(label.text), at, style);
}

static void overlay(Studio *studio, void *state, float point) {
    const ReachTab *tab = state;
    if (!tab->worker)
        return;
    const World *world = studio_world(studio);
    LevelFrame frame = {world->map, {-(float)scene_scroll(world, &studio->shot), 0}, 1, point};
    if (shades(studio, tab))
        reach_draw_shading(tab, studio->ui.list, &frame);
    const Route *route = reach_worker_view(tab->worker)->to_goal;
    if (!route || !(tab->shows_slack || is_in_tab(studio, tab)))
        return;
    chart_path(studio->ui.list, &frame, route_samples(route), INK);
    const Jumps *jumps = route_jumps(route);
    for (size_t i = 0; i < jumps->count; i++) {
        const Jump *jump = &jumps->items[i];
        bool hardest = jump == jumps_hardest(jumps);
        if (jump->from.map == world->map && (hardest || !jump->open_ended))
            draw_jump(studio, &frame, jump, hardest);
    }
}

static void front(Studio *studio, void *state, Rect stage) {
    (void)stage;
    ReachTab *tab = state;
    if (!shades(studio, tab) || tab->viewer.game || studio_is_modal(studio))
        return;
    const World *world = studio_world(studio);
    double scroll = scene_scroll(world, &studio->shot);
    Point origin = studio_from_world(studio, (Vector){-scroll, 0});
    float scale = scene_world_view(world, &studio->shot).scale / studio->ui.scale;
    reach_draw_marks(studio, tab, &(LevelFrame){world->map, origin, scale, 1.15F},
                     studio_game_points(studio));
}

static bool is_watching(Studio *studio, void *state) {
    (void)studio;
    return ((ReachTab *)state)->viewer.game;
}

static void draw_stage(Studio *studio, void *state, Rect area) {
    trajectory_viewer_draw(&((ReachTab *)state)->viewer, studio, area);
}

static bool stop_watching(Studio *studio, void *state) {
    bool was_watching = is_watching(studio, state);
    if (was_watching)
        trajectory_viewer_close(&((ReachTab *)state)->viewer, studio);
    return was_watching;
}

static void stop(Studio *studio, void *state) {
    ReachTab *tab = state;
    tab->viewer.resumes = false;
    put_away(studio, tab);
    tab->decided = false;
}

// With no argument it opens the tab. A lesson names the overlays that it wants: reach and slack.
static bool open_reach(Studio *studio, void *state, const char *names, Error *error) {
    (void)error;
    ReachTab *tab = state;
    tab->shades = names && strstr(names, "reach");
    tab->shows_slack = names && strstr(names, "slack");
    if (!names) {
        tab->chosen = tab->decided = true;
        studio_show_panel(studio, LAB_TAB);
    }
    return true;
}

const Tool tool_reach = {
    .order = 19,
    .state_size = sizeof(ReachTab),
    .stop = stop,
    .switched = stop,
    .open = open_reach,
    .close = stop_watching,
    .update = update,
    .overlay = overlay,
    .front = front,
    .has_stage = is_watching,
    .stage = draw_stage,
};
