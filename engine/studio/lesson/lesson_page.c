// The page beside a lesson's game: the step's words and question, its sliders, and the way onward.
#include "studio/answers/answering.h"
#include "studio/lesson/lesson_state.h"
#include "studio/lesson/presenting.h"

enum {
    NARROWEST = 290,
    WIDEST = 380,
    BUTTON = 30,
    CARD_PADDING = 9,
    SMALLEST_TYPE = 12,
    LARGEST_TYPE = 19
};

#define WIDTH_SHARE 0.38F
#define TITLE_SCALE 1.35F

float lesson_page_width(Studio *studio, void *state) {
    float share = floorf(studio->ui.bounds.width * WIDTH_SHARE);
    return ((Teaching *)state)->count > 0 ? fminf(fmaxf(share, NARROWEST), WIDEST) : 0;
}

static TextStyle sized(const Ui *ui, TextRole role, float size) {
    TextStyle style = ui_style(ui, role);
    style.size = roundf(size);
    return style;
}

static float card_height(const Ui *ui, const char *text, TextStyle style, float width) {
    return *text ? ui_paragraph_height(ui, text, style, width - 2 * CARD_PADDING) + CARD_PADDING
                 : 0;
}

// With the answer, so that the type stays the same when that is revealed.
static float words_height(const Ui *ui, const LessonStep *step, float size, float width) {
    return ui_paragraph_height(ui, step->title, sized(ui, TEXT_TITLE, size * TITLE_SCALE), width) +
           ui_paragraph_height(ui, step->text, sized(ui, TEXT_BODY, size), width) +
           card_height(ui, step_ask(step), sized(ui, TEXT_STRONG, size), width) +
           card_height(ui, step->answer, sized(ui, TEXT_BODY, size), width) + 6 * UI_GAP;
}

static Rect card(Ui *ui, const char *text, TextStyle style, Color edge) {
    Rect area = ui_row(ui, card_height(ui, text, style, ui_width(ui)));
    draw_rect(ui->list, area, 0, color_faded(edge, 0.16F));
    draw_rect(ui->list, (Rect){area.x, area.y, 3, area.height}, 0, edge);
    ui_text_box(ui, rect_inset(area, CARD_PADDING, CARD_PADDING / 2.0F), text, style);
    return area;
}

static void words(Studio *studio, Teaching *teaching, Rect area) {
    Ui *ui = &studio->ui;
    LessonProgress progress = teaching_progress(studio);
    const LessonStep *step = &teaching->step;
    ui_scroll_begin(ui, area, &teaching->scroll);
    float size = LARGEST_TYPE, room = area.height - answering_height(studio, &progress);
    while (size > SMALLEST_TYPE && words_height(ui, step, size, ui_width(ui)) > room)
        size--;
    ui_paragraph(ui, step->title, sized(ui, TEXT_TITLE, size * TITLE_SCALE));
    ui_paragraph(ui, step->text, sized(ui, TEXT_BODY, size));
    if (*step_ask(step))
        card(ui, step_ask(step), sized(ui, TEXT_STRONG, size), ui->theme->changed);
    answering_rows(studio, &progress);
    Rect answer = {0};
    if (*step->answer && teaching->revealed)
        answer = card(ui, step->answer, sized(ui, TEXT_BODY, size), ui->theme->accent);
    if (teaching->scrolls_to_answer && answer.height > 0)
        ui_scroll_to(ui, &teaching->scroll, answer);
    teaching->scrolls_to_answer = false;
    ui_scroll_end(ui, &teaching->scroll);
}

static void heading(Studio *studio, const Teaching *teaching, Rect area) {
    Ui *ui = &studio->ui;
    ButtonLook present = {.icon = ICON_SCREEN, .tip = "Presentation mode (F6)", .flat = true};
    present.lit = presenting_is_on(studio);
    if (ui_button(ui, rect_centred(cut_right(&area, UI_ROW), UI_ROW, UI_ROW), present))
        presenting_toggle(studio);
    char place[32];
    string_format(place, sizeof place, "%zu / %zu", teaching->index + 1, teaching->count);
    TextStyle style = ui_style(ui, TEXT_MUTED);
    ui_label(ui, cut_right(&area, ui_text_width(ui, place, style) + UI_GAP), place, style);
    ui_label(ui, area, studio_world(studio)->rules->title, style);
}

static void buttons(Studio *studio, Teaching *teaching, Rect area) {
    Ui *ui = &studio->ui;
    bool asks = teaching_is_asking(studio);
    ButtonLook back = {.icon = ICON_LEFT, .tip = "Back (Page Up)"};
    ButtonLook again = {"Again", "Run it again with these values (R)", .icon = ICON_RESTART};
    ButtonLook onward = {asks ? "Show the answer" : "Next", "Page Down", .lit = true};
    onward.disabled = !asks && teaching->index + 1 == teaching->count;
    if (ui_button(ui, cut_left(&area, BUTTON + UI_GAP), back))
        teaching_back(studio, teaching);
    cut_left(&area, UI_GAP);
    if (ui_button_left(ui, &area, again))
        teaching->request = LESSON_RUN_AGAIN;
    cut_left(&area, UI_GAP);
    if (ui_button(ui, area, onward))
        teaching_forward(studio, teaching);
}

// Takes the room that they needed last time from the bottom of the area.
static void sliders(Studio *studio, Teaching *teaching, Rect *area) {
    Ui *ui = &studio->ui;
    Rect room = cut_bottom(area, teaching->sliders_height);
    draw_rect(ui->list, (Rect){room.x, room.y, room.width, 1}, 0, ui->theme->line);
    cut_top(&room, UI_GAP + 2);
    ui_begin(ui, rect_inset(room, UI_MARGIN, 0));
    for (size_t i = 0; i < teaching->step.sliders.count; i++)
        tuning_rows(studio, teaching->step.sliders.items[i].text);
    float height = ui_end(ui) + UI_GAP + 2;
    if (height != teaching->sliders_height)
        studio_redraw(studio);
    teaching->sliders_height = height;
}

void lesson_page(Studio *studio, void *state, Rect area) {
    Teaching *teaching = state;
    heading(studio, teaching, rect_inset(cut_top(&area, BUTTON + 4), UI_MARGIN, 0));
    Rect bottom = rect_inset(cut_bottom(&area, BUTTON + 2 * UI_GAP), UI_MARGIN, UI_GAP);
    sliders(studio, teaching, &area);
    words(studio, teaching, area);
    buttons(studio, teaching, bottom);
}
