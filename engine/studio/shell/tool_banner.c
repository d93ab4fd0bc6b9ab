// Says why the game has stopped: a script's error, or that the window has lost the focus.
#include "studio/shell/tool.h"

#include <stdlib.h>

enum { WIDEST = 640, FRAME_HEIGHT = 17, MOST_FRAMES = 12 };

// Each line of a call stack begins with this.
#define FRAME_START "\n  "

typedef struct {
    Error fault; // as last seen; empty if there is none
    char place[200], quote[200];
    char cause[sizeof(Error)];
    const char *stack; // the rest of the fault's text
    size_t frames;
    bool dismissed;
} Banner;

// From the disk, because a file that failed to load is not the one that the game holds.
static void quote_line(Banner *banner, const Source *source, long number) {
    Text text = {0};

    bool on_disk = file_read(source->path.text, MAX_SOURCE_BYTES, &text,
                             IGNORE_ERROR("the game's own copy stands in"));
    const char *line = string_skip_bom(text_string(on_disk ? &text : &source->text));
    for (long i = 1; i < number && line; i++)
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    if (line) {
        line += strspn(line, " \t");
        string_format(banner->quote, sizeof banner->quote, "%.*s", (int)strcspn(line, "\r\n"),
                      line);
    }
    text_free(&text);
}

static void parse_fault(Banner *banner, const Setup *setup) {
    const char *text = banner->fault.text, *end = strstr(text, ": ");
    banner->stack = strstr(text, FRAME_START) ? strstr(text, FRAME_START) : text + strlen(text);
    for (const char *at = banner->stack; (at = strstr(at, FRAME_START)); at++)
        banner->frames++;
    bool has_place = end && end < text + strcspn(text, "\n");
    const char *cause = has_place ? end + 2 : text;
    string_format(banner->cause, sizeof banner->cause, "%.*s", (int)(banner->stack - cause), cause);
    if (!has_place)
        return;
    string_format(banner->place, sizeof banner->place, "%.*s", (int)(end - text), text);
    for (size_t i = 0; i < setup->files.count; i++) {
        const Source *source = setup->files.items[i];
        size_t length = strlen(source->label.text);
        if (string_starts_with(text, source->label.text) && text + length < end &&
            text[length] == ':')
            quote_line(banner, source, strtol(text + length + 1, NULL, 10));
    }
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Banner *banner = state;
    const SessionStatus *status = session_status(studio->session);
    if (string_equal(banner->fault.text, status->has_fault ? status->fault.text : ""))
        return;
    *banner = (Banner){.dismissed = false};
    if (status->has_fault) {
        banner->fault = status->fault;
        parse_fault(banner, game_setup(session_game(studio->session)));
    }
    studio_redraw(studio);
}

static bool dismiss(Studio *studio, void *state) {
    (void)studio;
    Banner *banner = state;
    bool showing = *banner->fault.text && !banner->dismissed;
    banner->dismissed = true;
    return showing;
}

// The last row counts the frames that there is no room for.
static void stack_rows(Ui *ui, const Banner *banner, size_t rows) {
    TextStyle style = ui_tinted(ui, TEXT_CODE, ui->theme->muted);
    Rect area = rect_inset(ui_row(ui, (float)rows * FRAME_HEIGHT), 8, 0);
    const char *frame = banner->stack;
    for (size_t i = 0; i < rows; i++) {
        char line[200];
        frame = strstr(frame, FRAME_START) + strlen(FRAME_START);
        if (i + 1 == rows && rows < banner->frames)
            string_format(line, sizeof line, "and %zu more, in the terminal", banner->frames - i);
        else
            string_format(line, sizeof line, "%.*s", (int)strcspn(frame, "\n"), frame);
        ui_label(ui, cut_top(&area, FRAME_HEIGHT), line, style);
    }
}

static void fault_rows(Studio *studio, Banner *banner, size_t frames) {
    Ui *ui = &studio->ui;
    Rect heading = ui_row(ui, 20);
    if (ui_button(ui, cut_right(&heading, 20), (ButtonLook){.icon = ICON_CLOSE, .flat = true}))
        banner->dismissed = true;
    TextStyle alarm = ui_tinted(ui, TEXT_STRONG, ui->theme->danger);
    ui_label(ui, heading, *banner->place ? banner->place : "Error", alarm);
    ui_paragraph(ui, banner->cause, ui_style(ui, TEXT_BODY));
    if (*banner->quote) {
        Rect row = ui_row(ui, UI_ROW);
        draw_rect(ui->list, row, UI_RADIUS, ui->theme->well);
        ui_label(ui, rect_inset(row, 8, 0), banner->quote, ui_style(ui, TEXT_CODE));
    }
    if (frames > 0)
        stack_rows(ui, banner, frames);
    bool paused = session_status(studio->session)->paused;
    ui_label(ui, ui_row(ui, 14),
             studio->player ? "The game has stopped. Its pause menu can restart it."
             : paused       ? "Save a fix, and the game goes on from here."
                            : "The last script that worked is still running.",
             ui_style(ui, TEXT_SMALL));
}

static void fault_card(Studio *studio, Banner *banner, Rect stage) {
    Ui *ui = &studio->ui;
    Rect card = rect_centred(stage, fminf(stage.width - 2 * UI_MARGIN, WIDEST), 0);
    float cause =
        ui_paragraph_height(ui, banner->cause, ui_style(ui, TEXT_BODY), card.width - 2 * UI_MARGIN);
    card.y = stage.y + UI_MARGIN;
    card.height = 34 + cause + (*banner->quote ? UI_ROW + UI_GAP : 0) + 2 * (UI_GAP + UI_MARGIN);
    float room = floorf((stage.height - 2 * UI_MARGIN - card.height - UI_GAP) / FRAME_HEIGHT);
    size_t frames = (size_t)fminf(fminf(fmaxf(room, 0), MOST_FRAMES), (float)banner->frames);
    card.height += frames > 0 ? (float)frames * FRAME_HEIGHT + UI_GAP : 0;
    ui_card(ui, card);
    draw_outline(ui->list, card, UI_RADIUS + 3, 2, ui->theme->danger);
    ui_begin(ui, rect_inset(card, UI_MARGIN, UI_MARGIN));
    fault_rows(studio, banner, frames);
    ui_end(ui);
    ui_block(ui, card);
}

// A fault that has been put away still leaves a tag, since it may be why nothing moves.
static void fault_tag(Ui *ui, Banner *banner, Rect stage) {
    ButtonLook look = {.label = "Show the error"};
    Rect tag = rect_centred(stage, ui_button_width(ui, look), UI_ROW);
    tag.y = stage.y + UI_MARGIN;
    banner->dismissed = !ui_button(ui, tag, look);
    draw_outline(ui->list, tag, UI_RADIUS, 1, ui->theme->danger);
}

static void away_hint(Ui *ui, Rect stage) {
    const char *text = "Paused. Your next move resumes.";
    TextStyle style = ui_aligned(ui, TEXT_BODY, ALIGN_CENTRE);
    Rect card = rect_centred(stage, ui_text_width(ui, text, style) + 3 * UI_MARGIN, 36);
    card.y = floorf(stage.y + stage.height * 0.75F);
    ui_card(ui, card);
    ui_label(ui, card, text, style);
}

static void front(Studio *studio, void *state, Rect stage) {
    Banner *banner = state;
    if (*banner->fault.text && !banner->dismissed)
        fault_card(studio, banner, stage);
    else if (*banner->fault.text)
        fault_tag(&studio->ui, banner, stage);
    if (session_status(studio->session)->away)
        away_hint(&studio->ui, stage);
}

const Tool tool_banner = {
    .order = 5,
    .state_size = sizeof(Banner),
    .close = dismiss,
    .update = update,
    .front = front,
};
