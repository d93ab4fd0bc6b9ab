// The timeline: presses are ticks, points are dots, deaths are crosses and changes are diamonds.
#include "base/maths.h"
#include "studio/time/time.h"

enum { CLOSE_SECONDS = 8, LEAST_WHOLE_SECONDS = 60, WHOLE_HEIGHT = 12 };

// A stretch of ticks laid along an area.
typedef struct {
    Rect area;
    double first, count;
} Scale;

static float x_of(Scale scale, double tick) {
    return scale.area.x + (float)((tick - scale.first) / scale.count) * scale.area.width;
}

static double tick_at(Scale scale, float x) {
    return scale.first + (x - scale.area.x) / scale.area.width * scale.count;
}

static Rect span(Scale scale, double from, double to) {
    float left = x_of(scale, from), right = x_of(scale, to);
    return rect_common(scale.area, (Rect){left, scale.area.y, right - left, scale.area.height});
}

// Drawing.

static void draw_rounds(Ui *ui, const Timeline *timeline, Scale scale) {
    Color color = color_faded(ui->theme->accent, 0.17F);
    Tick start = timeline_earliest(timeline);
    bool open = false;
    draw_rect(ui->list, span(scale, (double)start, (double)timeline->head), 3, ui->theme->control);
    for (size_t i = 0; i < timeline->marks.count; i++) {
        Mark mark = timeline->marks.items[i];
        if (mark.kind == MARK_ROUND_END)
            draw_rect(ui->list, span(scale, (double)start, (double)mark.tick), 0, color);
        if (mark.kind == MARK_ROUND_START)
            start = mark.tick;
        open = mark.kind == MARK_ROUND_START || (open && mark.kind != MARK_ROUND_END);
    }
    if (open)
        draw_rect(ui->list, span(scale, (double)start, (double)timeline->head), 0, color);
}

static void draw_diamond(DrawList *list, Point at, float size, Color color) {
    Point corners[] = {
        {at.x, at.y - size}, {at.x + size, at.y}, {at.x, at.y + size}, {at.x - size, at.y}};
    draw_polygon(list, corners, COUNT_OF(corners), color);
}

static void draw_mark(Ui *ui, MarkKind kind, float x, Rect area) {
    bool close = area.height > WHOLE_HEIGHT;
    float middle = area.y + area.height / 2, top = close ? area.y + 8 : middle;
    if (kind == MARK_PRESS && close)
        draw_rect(ui->list, (Rect){x - 1, area.y + area.height - 11, 2, 9}, 1, ui->theme->text);
    else if (kind == MARK_POINT)
        draw_circle(ui->list, (Point){x, top}, close ? 3.5F : 1.5F, ui->theme->good);
    else if (kind == MARK_CHANGE)
        draw_diamond(ui->list, (Point){x, top}, close ? 4.5F : 2.5F, ui->theme->changed);
    else if (kind == MARK_ROUND_END && close)
        draw_icon(ui->list, ICON_CLOSE, (Point){x, middle}, 22, ui->theme->danger);
    else if (kind == MARK_ROUND_END)
        draw_rect(ui->list, (Rect){x - 1, area.y, 2, area.height}, 0, ui->theme->danger);
}

static void draw_track(Studio *studio, Scale scale) {
    Ui *ui = &studio->ui;
    const Timeline *timeline = session_timeline(studio->session);
    float last_x[MARK_ROUND_END + 1] = {0};
    draw_rect(ui->list, scale.area, 3, ui->theme->well);
    draw_rounds(ui, timeline, scale);
    for (size_t i = 0; i < timeline->marks.count; i++) {
        Mark mark = timeline->marks.items[i];
        float x = x_of(scale, (double)mark.tick);
        bool restarted = mark.kind == MARK_ROUND_END && x == last_x[MARK_CHANGE];
        if (restarted || x < fmaxf(scale.area.x, last_x[mark.kind] + 2) ||
            x > scale.area.x + scale.area.width)
            continue;
        draw_mark(ui, mark.kind, x, scale.area);
        last_x[mark.kind] = x;
    }
    float cursor = x_of(scale, (double)studio_world(studio)->tick);
    draw_rect(ui->list, (Rect){cursor - 1, scale.area.y - 2, 2, scale.area.height + 4}, 1,
              ui->theme->accent);
}

// Seeking.

static bool drag_along(Studio *studio, Scale scale, const char *id) {
    Ui *ui = &studio->ui;
    if (!ui_dragged(ui, rect_inset(scale.area, -UI_GAP, -2), id))
        return false;
    Tick tick = (Tick)round(tick_at(scale, ui->pointer.x));
    if (tick != studio_world(studio)->tick || !session_status(studio->session)->by_user)
        session_seek(studio->session, tick);
    return true;
}

// The close view keeps still while the cursor is well inside it.
static void follow_cursor(TimeView *view, const Studio *studio) {
    const Timeline *timeline = session_timeline(studio->session);
    double tick = (double)studio_world(studio)->tick;
    view->count = CLOSE_SECONDS * studio_world(studio)->rules->tick_rate;
    double margin = ui_holding(&studio->ui, "close track") ? 0 : view->count / 8;
    view->first = clamp(view->first, tick + margin - view->count, tick - margin);
    view->first = lesser(view->first, (double)timeline->head + view->count / 40 - view->count);
    view->first = greater(view->first, (double)timeline_earliest(timeline));
}

void time_tracks(Studio *studio, TimeView *view, Rect area) {
    Ui *ui = &studio->ui;
    const Timeline *timeline = session_timeline(studio->session);
    double start = (double)timeline_earliest(timeline);
    double least = LEAST_WHOLE_SECONDS * studio_world(studio)->rules->tick_rate;
    float notches = ui_wheel(ui, area);
    if (notches != 0)
        session_seek(studio->session, studio_world(studio)->tick + (notches > 0 ? 1 : -1));
    if (!ui_holding(ui, "close track") || ui->drawing)
        follow_cursor(view, studio);
    Scale whole = {cut_top(&area, WHOLE_HEIGHT), start,
                   greater((double)timeline->head - start, least)};
    cut_top(&area, UI_GAP);
    Scale close = {area, view->first, view->count};
    if (!drag_along(studio, whole, "whole track"))
        drag_along(studio, close, "close track");
    if (!ui->drawing)
        return;
    draw_track(studio, whole);
    draw_outline(ui->list, span(whole, view->first, view->first + view->count), 3, 1,
                 ui->theme->muted);
    draw_track(studio, close);
}
