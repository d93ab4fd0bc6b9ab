// Compare: up to three other sets of values fly along with the game, as ghosts or beside it.
#include "runtime/game/readings.h"
#include "runtime/preview/rivals.h"
#include "runtime/record/ghost.h"
#include "studio/time/time.h"

#define FILE_VALUES "default"

enum { AS_GHOSTS, SIDE_BY_SIDE, CAPTION_HEIGHT = 28 };

typedef struct {
    Rivals rivals;
    size_t layout;
    unsigned pinned; // how many times the present values have been
} Compare;

// One rival, being drawn.
typedef struct {
    Studio *studio;
    const Rival *rival;
    Color color;
    Shot shot;
    double scroll; // of the game that it is a ghost in
    float point;
    float lift; // of its name, so that names in one spot can all be read
} Showing;

static Showing showing_of(Studio *studio, const Compare *compare, size_t index) {
    return (Showing){studio, &compare->rivals.all[index], theme_series(studio->ui.theme, index + 1),
                     studio->shot, .scroll = scene_scroll(studio_world(studio), &studio->shot)};
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Compare *compare = state;
    rivals_follow(&compare->rivals, studio->session);
    bool wants_ghosts = compare->rivals.count > 0 && compare->layout == AS_GHOSTS;
    if (wants_ghosts && !has_something_to_follow(studio)) {
        session_notice(studio->session, "side by side, and not as ghosts: %s", NOTHING_TO_FOLLOW);
        compare->layout = SIDE_BY_SIDE;
    }
}

// As ghosts. One that has scrolled further is drawn that much further along.

static void draw_ghost(void *context, Game *game) {
    Showing *showing = context;
    const World *world = game_world(game);
    Shot *shot = &showing->shot;
    DrawList *list = showing->studio->ui.list;
    shot->ghost = true;
    shot->view.opacity = 0.55F;
    shot->view.origin.x += (float)(scene_scroll(world, shot) - showing->scroll) * shot->view.scale;
    game_draw(game, list, shot, IGNORE_ERROR("play reports it"));
    Followed followed;
    followed_take(game, &followed, IGNORE_ERROR("play reports it"));
    const Body *body = followed.declared ? NULL : ghost_body(world);
    if (!body && !followed.present)
        return;
    Point at = body ? scene_body_position(body, shot)
                    : (Point){(float)followed.at.x, (float)followed.at.y};
    shot->view.opacity = 1;
    draw_view(list, scene_world_view(world, shot));
    GhostLabel label = {showing->rival->name.text, showing->color, showing->lift};
    label_ghost(showing->studio, body, at, label, showing->point);
}

static void overlay(Studio *studio, void *state, float point) {
    const Compare *compare = state;
    for (size_t i = 0; i < compare->rivals.count && compare->layout == AS_GHOSTS; i++) {
        Showing showing = showing_of(studio, compare, i);
        showing.point = point;
        showing.lift = 16 + 18 * (float)i;
        rivals_look(&compare->rivals, i, studio->session, draw_ghost, &showing);
    }
}

// Side by side.

static bool is_side_by_side(Studio *studio, void *state) {
    (void)studio;
    const Compare *compare = state;
    return compare->rivals.count > 0 && compare->layout == SIDE_BY_SIDE;
}

static float room_for_rivals(Studio *studio, void *state) {
    size_t count = is_side_by_side(studio, state) ? ((Compare *)state)->rivals.count : 0;
    return (float)count * (float)studio_world(studio)->rules->width;
}

static void draw_whole(void *context, Game *game) {
    Showing *showing = context;
    game_draw(game, showing->studio->ui.list, &showing->shot, IGNORE_ERROR("play reports it"));
}

static void caption(Ui *ui, Rect area, const char *name, Color color) {
    TextStyle style = ui_tinted(ui, TEXT_STRONG, color);
    style.align = ALIGN_CENTRE;
    ui_label(ui, area, name, style);
}

// As many columns as make each game largest.
static size_t best_columns(const Rules *rules, Rect area, size_t count) {
    size_t best = 1;
    double best_scale = 0;
    for (size_t columns = 1; columns <= count; columns++) {
        size_t rows = (count + columns - 1) / columns;
        double scale = fmin(area.width / (double)columns / rules->width,
                            (area.height / (double)rows - CAPTION_HEIGHT) / rules->height);
        if (scale > best_scale) {
            best = columns;
            best_scale = scale;
        }
    }
    return best;
}

static Rect cell_at(const Rules *rules, Rect area, size_t count, size_t index) {
    size_t columns = best_columns(rules, area, count), rows = (count + columns - 1) / columns;
    size_t row = index / columns;
    float width = area.width / (float)columns, height = area.height / (float)rows;
    Rect cell = {area.x + width * (float)(index % columns), area.y + height * (float)row, width,
                 height};
    cell = rect_inset(cell, 2, 2);
    float tall = cell.width * (float)(rules->height / rules->width) + CAPTION_HEIGHT;
    return rect_centred(cell, cell.width, fminf(cell.height, tall));
}

static void stage(Studio *studio, void *state, Rect area) {
    const Compare *compare = state;
    Ui *ui = &studio->ui;
    size_t count = compare->rivals.count + 1;
    Rect cell = cell_at(studio_world(studio)->rules, area, count, 0);
    caption(ui, cut_top(&cell, CAPTION_HEIGHT), "the sliders", ui->theme->text);
    studio_draw_game(studio, cell);
    for (size_t i = 0; i < compare->rivals.count && ui->drawing; i++) {
        Showing showing = showing_of(studio, compare, i);
        cell = cell_at(studio_world(studio)->rules, area, count, i + 1);
        caption(ui, cut_top(&cell, CAPTION_HEIGHT), showing.rival->name.text, showing.color);
        showing.shot = studio_shot(studio, studio_world(studio)->rules, cell);
        rivals_look(&compare->rivals, i, studio->session, draw_whole, &showing);
        ui_restore_view(ui);
    }
}

// Choosing them.

static void add(Studio *studio, Compare *compare, const char *name, const Settings *settings) {
    rivals_follow(&compare->rivals, studio->session);
    if (compare->rivals.count < MAX_RIVALS)
        rivals_add(&compare->rivals, name, settings);
}

static void pin_present(Studio *studio, Compare *compare) {
    const Settings *settings = session_settings(studio->session);
    Name name;
    if (settings->count == 1)
        string_format(name.text, sizeof name.text, "%s %s", settings->items[0].name.text,
                      settings->items[0].value.text);
    else
        string_format(name.text, sizeof name.text, "set %c", 'A' + compare->pinned++ % 26);
    add(studio, compare, name.text, settings);
}

static bool add_named(Studio *studio, Compare *compare, const char *name, Error *error) {
    const Tunables *tunables = studio_tunables(studio);
    bool is_file = string_equal(name, FILE_VALUES);
    const Preset *preset = is_file ? NULL : tunables_find_preset(tunables, name, error);
    if (is_file || preset)
        add(studio, compare, name, preset ? &preset->settings : &(Settings){0});
    return is_file || preset;
}

// The argument is the names of presets or "default", with commas between, and "beside" for that
// layout. It replaces those that there were.
static bool open_compare(Studio *studio, void *state, const char *names, Error *error) {
    Compare *compare = state;
    rivals_free(&compare->rivals);
    compare->layout = AS_GHOSTS;
    for (Name name; argument_next(&names, ",", &name);) {
        if (string_equal(name.text, "beside"))
            compare->layout = SIDE_BY_SIDE;
        else if (!add_named(studio, compare, name.text, error))
            return false;
    }
    return true;
}

static void rival_row(Studio *studio, Compare *compare, size_t index) {
    Ui *ui = &studio->ui;
    const Rival *rival = &compare->rivals.all[index];
    Rect row = ui_row(ui, UI_ROW);
    bool removed = ui_button(ui, cut_right(&row, UI_ROW),
                             (ButtonLook){.icon = ICON_CLOSE, .tip = "Remove", .flat = true});
    if (ui_button(ui, cut_right(&row, 48),
                  (ButtonLook){"Use", "Put these values on the sliders", .flat = true}))
        tuning_apply(studio, &rival->settings);
    draw_circle(ui->list, rect_centre(cut_left(&row, 16)), 5, theme_series(ui->theme, index + 1));
    cut_left(&row, UI_GAP);
    ui_label(ui, row, rival->name.text, ui_style(ui, TEXT_BODY));
    TextStyle danger = ui_tinted(ui, TEXT_SMALL, ui->theme->danger);
    if (rival->failed)
        ui_paragraph(ui, rival->error.text, danger);
    if (removed)
        rivals_remove(&compare->rivals, index);
}

static void offer(Studio *studio, Compare *compare, Rect *row, Name name) {
    const Rivals *rivals = &compare->rivals;
    if (name_find(rivals->all, rivals->count, sizeof(Rival), name.text) == NOT_FOUND &&
        ui_chip(&studio->ui, row, (ButtonLook){name.text, .icon = ICON_PLUS}))
        add_named(studio, compare, name.text, IGNORE_ERROR("the preset is one of the game's"));
}

static void choices(Studio *studio, Compare *compare) {
    const Game *game = session_game(studio->session);
    ButtonLook pin = {"these values", "Keep the sliders as they are now", .icon = ICON_PLUS};
    Rect row = {0};
    if (ui_chip(&studio->ui, &row, pin))
        pin_present(studio, compare);
    offer(studio, compare, &row, (Name){FILE_VALUES});
    for (size_t i = 0; i < game_tunables(game)->presets.count; i++)
        offer(studio, compare, &row, game_tunables(game)->presets.items[i].name);
}

static void panel(Studio *studio, void *state) {
    static const Name LAYOUTS[] = {{"As ghosts"}, {"Side by side"}};
    Compare *compare = state;
    Ui *ui = &studio->ui;
    ui_section(ui, "Compare", NULL);
    ui_paragraph(ui, "Other values fly along, under your presses and through the same pipes.",
                 ui_style(ui, TEXT_SMALL));
    for (size_t i = 0; i < compare->rivals.count; i++)
        rival_row(studio, compare, i);
    if (compare->rivals.count < MAX_RIVALS)
        choices(studio, compare);
    if (compare->rivals.count > 0)
        ui_choice(ui, ui_row(ui, UI_ROW), LAYOUTS, COUNT_OF(LAYOUTS), &compare->layout);
}

static void stop(Studio *studio, void *state) {
    (void)studio;
    rivals_free(&((Compare *)state)->rivals);
}

const Tool tool_compare = {
    .order = 22,
    .state_size = sizeof(Compare),
    .stop = stop,
    .open = open_compare,
    .update = update,
    .overlay = overlay,
    .tab = TEST_TAB,
    .panel = panel,
    .wider_stage = room_for_rivals,
    .has_stage = is_side_by_side,
    .stage = stage,
};
