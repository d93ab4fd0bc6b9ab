// Lines that show for a moment at the foot of the stage: the engine's notices, a script's prints,
// and errors that do not stop the game.
#include "studio/time/time.h"

enum { MOST_NOTICES = 6, MOST_LINES = 8, PADDING = 8, WIDEST = 560 };

// Longer text stays for longer.
#define LEAST_SECONDS 2.5
#define SECONDS_PER_BYTE 0.05

typedef enum { NOTICE_ENGINE, NOTICE_CONFLICT, NOTICE_PRINT, NOTICE_ERROR } NoticeKind;

typedef struct {
    NoticeKind kind;
    char text[sizeof(Error)];
    unsigned times;
    double until;
    uint64_t restarts; // the session's, at the time
} Notice;

typedef struct {
    Notice items[MOST_NOTICES]; // the oldest first
    size_t count;
} Notices;

static void drop(Notices *notices, size_t index) {
    memmove(&notices->items[index], &notices->items[index + 1],
            (--notices->count - index) * sizeof(Notice));
}

// Prints are dropped first, so a script that prints in every tick hides no notice.
static size_t least_wanted(const Notices *notices) {
    for (size_t i = 0; i < notices->count; i++)
        if (notices->items[i].kind == NOTICE_PRINT)
            return i;
    return 0;
}

static void add(Studio *studio, Notices *notices, NoticeKind kind, const char *text) {
    Notice notice = {
        .kind = kind, .times = 1, .restarts = session_status(studio->session)->restarts};
    string_format(notice.text, sizeof notice.text, "%s", text);
    for (char *at = notice.text; *at; at++)
        if ((unsigned char)*at < ' ' && *at != '\n')
            *at = ' ';
    notice.until = studio->seconds + LEAST_SECONDS + SECONDS_PER_BYTE * (double)strlen(notice.text);
    if (notices->count && string_equal(notices->items[notices->count - 1].text, notice.text))
        notice.times += notices->items[--notices->count].times;
    if (notices->count == MOST_NOTICES)
        drop(notices, least_wanted(notices));
    notices->items[notices->count++] = notice;
    studio_redraw(studio);
}

static NoticeKind kind_named(const char *name) {
    if (string_equal(name, "conflict"))
        return NOTICE_CONFLICT;
    return !*name ? NOTICE_PRINT : string_equal(name, "error") ? NOTICE_ERROR : NOTICE_ENGINE;
}

static void effect(Studio *studio, void *state, const Effect *effect) {
    if (effect->kind == EFFECT_PRINT &&
        (!studio->player || kind_named(effect->name) == NOTICE_ERROR))
        add(studio, state, kind_named(effect->name), effect->text);
}

// A restart applies whatever a change had to leave.
static bool is_outdated(const Studio *studio, const Notice *notice) {
    return notice->until < studio->seconds ||
           (notice->kind == NOTICE_CONFLICT &&
            notice->restarts != session_status(studio->session)->restarts);
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Notices *notices = state;
    for (size_t i = notices->count; i-- > 0;) {
        if (is_outdated(studio, &notices->items[i])) {
            drop(notices, i);
            studio_redraw(studio);
        }
    }
}

static void draw_notice(Ui *ui, const Notice *notice, Rect *room) {
    char text[sizeof notice->text + 16];
    string_format(text, sizeof text, notice->times > 1 ? "%s  ×%u" : "%s", notice->text,
                  notice->times);
    TextStyle style = ui_style(ui, notice->kind == NOTICE_PRINT ? TEXT_CODE : TEXT_BODY);
    if (notice->kind == NOTICE_ERROR)
        style.color = ui->theme->danger;
    float widest = fminf(room->width, WIDEST) - 2 * PADDING;
    float width = fminf(ceilf(ui_text_width(ui, text, style)) + 1, widest);
    float height = fminf(ui_paragraph_height(ui, text, style, width),
                         MOST_LINES * ui_paragraph_height(ui, "x", style, widest));
    Rect row = cut_bottom(room, height + PADDING), card = cut_left(&row, width + 2 * PADDING);
    cut_bottom(room, 4);
    draw_rect(ui->list, card, UI_RADIUS, color_faded(ui->theme->surface, 0.92F));
    ui_text_box(ui, rect_inset(card, PADDING, PADDING / 2.0F), text, style);
}

static void front(Studio *studio, void *state, Rect stage) {
    const Notices *notices = state;
    Rect room = rect_inset(stage, PADDING, PADDING), controls = time_controls_area(studio);
    cut_bottom(&room, controls.height > 0 ? controls.height + UI_GAP : 0);
    for (size_t i = notices->count; studio->ui.drawing && i-- > 0;)
        draw_notice(&studio->ui, &notices->items[i], &room);
}

const Tool tool_notices = {
    .order = -200,
    .state_size = sizeof(Notices),
    .update = update,
    .effect = effect,
    .front = front,
};
