// The predicted path: while time stands still, where each body will go under the same presses. If
// the values have changed since, the path that was flown lies beside it.
#include "runtime/game/readings.h"
#include "runtime/preview/path_preview.h"
#include "studio/lesson/teaching.h"
#include "studio/time/time.h"

#define INK ((Color)0x10131AC8)
enum { RING_RADIUS = 9 };

typedef struct {
    bool hidden, showing;
    uint64_t visits;
    bool whole;
    uint64_t told_in; // the game, by SessionStatus.games, that was said to have nothing to follow
    PathPreview preview;
    ARRAY(Point) points;
} Paths;

bool has_something_to_follow(Studio *studio) {
    Followed followed;
    return studio_world(studio)->rules->kinds.count > 0 ||
           !followed_take(session_game(studio->session), &followed,
                          IGNORE_ERROR("play reports it")) ||
           followed.declared;
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Paths *paths = state;
    const SessionStatus *status = session_status(studio->session);
    bool was_showing = paths->showing;
    paths->showing = !paths->hidden && status->paused && (status->by_user || status->away) &&
                     !studio_is_modal(studio) && !teaching_hides_path(studio);
    if (!paths->showing)
        return;
    if (!was_showing || paths->visits != status->visits) {
        path_preview_clear(&paths->preview);
        paths->whole = false;
        paths->visits = status->visits;
    }
    if (paths->whole)
        return;
    paths->whole = path_preview_extend(&paths->preview, studio->session, PREVIEW_SLICE_SECONDS);
    if (status->by_user && paths->told_in != status->games && !has_something_to_follow(studio)) {
        session_notice(studio->session, "no predicted path: %s", NOTHING_TO_FOLLOW);
        paths->told_in = status->games;
    }
    studio_redraw(studio);
}

// Drawing.

typedef struct {
    Paths *paths;
    Studio *studio;
    float point;
    Color color;
    bool old;
} PathPen;

// False if the body goes nowhere.
static bool gather_points(Paths *paths, const FuturePath *track) {
    bool moves = false;
    paths->points.count = 0;
    for (size_t i = 0; i < track->points.count; i++) {
        Vector at = track->points.items[i], first = track->points.items[0];
        *ARRAY_PUSH(&paths->points) = (Point){(float)at.x, (float)at.y};
        moves |= fabs(at.x - first.x) + fabs(at.y - first.y) > 2;
    }
    return moves;
}

static void draw_dotted(const PathPen *pen) {
    const Point *points = pen->paths->points.items;
    DrawList *list = pen->studio->ui.list;
    Point last = points[0];
    for (size_t i = 1; i < pen->paths->points.count; i++) {
        if (hypotf(points[i].x - last.x, points[i].y - last.y) < 7 * pen->point)
            continue;
        last = points[i];
        draw_circle(list, last, 2.8F * pen->point, INK);
        draw_circle(list, last, 1.7F * pen->point, pen->color);
    }
}

static void draw_presses(const PathPen *pen, const FuturePath *track) {
    const InputLog *log = &session_timeline(pen->studio->session)->log;
    for (size_t i = input_log_find(log, track->from + 1); i < log->count; i++) {
        size_t before = (size_t)(log->items[i].tick - 1 - track->from);
        if (before + 1 >= pen->paths->points.count)
            return;
        if (log->items[i].input.kind > INPUT_DOWN)
            continue;
        draw_circle(pen->studio->ui.list, pen->paths->points.items[before], 5.5F * pen->point, INK);
        draw_circle(pen->studio->ui.list, pen->paths->points.items[before], 4 * pen->point,
                    COLOR_WHITE);
    }
}

static void draw_death(const PathPen *pen, Point at) {
    DrawList *list = pen->studio->ui.list;
    float radius = (pen->old ? 7 : 10) * pen->point;
    draw_circle(list, at, radius + 1.5F * pen->point, pen->old ? INK : COLOR_WHITE);
    draw_circle(list, at, radius, pen->old ? pen->color : 0xE0362CFF);
    draw_icon(list, ICON_CLOSE, at, 1.7F * radius, pen->old ? INK : COLOR_WHITE);
}

static void draw_future(const PathPen *pen, const Future *future) {
    DrawList *list = pen->studio->ui.list;
    for (const FuturePath *track = future->tracks; track < future->tracks + future->track_count;
         track++) {
        if (!gather_points(pen->paths, track))
            continue;
        const Point *points = pen->paths->points.items;
        size_t count = pen->paths->points.count;
        float width = (track->player ? 3 : 2) * pen->point;
        if (pen->old) {
            draw_dotted(pen);
        } else {
            draw_line(list, points, count, width + 2.5F * pen->point, INK);
            draw_line(list, points, count, width, pen->color);
        }
        if (track->player && !pen->old)
            draw_presses(pen, track);
        if (track->player && future->crashes)
            draw_death(pen, points[count - 1]);
    }
}

static void overlay(Studio *studio, void *state, float point) {
    Paths *paths = state;
    if (!paths->showing)
        return;
    draw_future(&(PathPen){paths, studio, point, COLOR_WHITE, true}, &paths->preview.played);
    draw_future(&(PathPen){paths, studio, point, THEME_DARK.changed, false},
                &paths->preview.present);
}

static void draw_tag(Studio *studio, Point at, const char *name, Color color, float point) {
    Ui *ui = &studio->ui;
    TextStyle style = {11 * point, FACE_BOLD, ALIGN_CENTRE, .color = INK | 0xFFU};
    float width = ui_text_width(ui, name, style) + 10 * point, height = 16 * point;
    draw_rect(ui->list, (Rect){at.x - width / 2, at.y - height / 2, width, height}, height / 2,
              color);
    draw_text(ui->list, name, strlen(name), at, style);
}

static void draw_ring(Studio *studio, Point at, Color color, float point) {
    float radius = RING_RADIUS * point;
    Rect area = {at.x - radius, at.y - radius, 2 * radius, 2 * radius};
    draw_outline(studio->ui.list, rect_inset(area, -point, -point), radius + point, 4.5F * point,
                 INK);
    draw_outline(studio->ui.list, area, radius, 2.5F * point, color);
}

void label_ghost(Studio *studio, const Body *body, Point at, GhostLabel label, float point) {
    if (!body)
        draw_ring(studio, at, label.color, point);
    at.y -= (body ? (float)body->height / 2 : RING_RADIUS * point) + label.lift * point;
    draw_tag(studio, at, label.name, label.color, point);
}

// The panel.

static void panel(Studio *studio, void *state) {
    Paths *paths = state;
    bool on = !paths->hidden;
    ui_option(&studio->ui, "Predicted path", "While paused; the dotted one is the old", &on);
    paths->hidden = !on;
    if (!has_something_to_follow(studio))
        ui_paragraph(&studio->ui, "No path or ghost can show: " NOTHING_TO_FOLLOW,
                     ui_tinted(&studio->ui, TEXT_SMALL, studio->ui.theme->changed));
}

static void stop(Studio *studio, void *state) {
    (void)studio;
    path_preview_free(&((Paths *)state)->preview);
    ARRAY_FREE(&((Paths *)state)->points);
}

const Tool tool_path = {
    .order = 21,
    .state_size = sizeof(Paths),
    .stop = stop,
    .update = update,
    .overlay = overlay,
    .tab = TEST_TAB,
    .panel = panel,
};
