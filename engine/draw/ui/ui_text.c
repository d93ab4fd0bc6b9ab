// Labels and paragraphs.
#include "draw/ui/ui.h"

#include "draw/ui/wrap.h"

#define ELLIPSIS "…"
enum { LONGEST_LINE = 512 }; // bytes; no window is wide enough for more

TextStyle ui_style(const Ui *ui, TextRole role) {
    static const TextStyle STYLES[] = {
        [TEXT_BODY] = {.size = 13},
        [TEXT_MUTED] = {.size = 13},
        [TEXT_SMALL] = {.size = 11},
        [TEXT_STRONG] = {.size = 13, .face = FACE_BOLD},
        [TEXT_TITLE] = {.size = 17, .face = FACE_BOLD},
        [TEXT_CODE] = {.size = 12, .face = FACE_MONO},
    };
    TextStyle style = STYLES[role];
    style.color = role == TEXT_MUTED || role == TEXT_SMALL ? ui->theme->muted : ui->theme->text;
    return style;
}

TextStyle ui_tinted(const Ui *ui, TextRole role, Color color) {
    TextStyle style = ui_style(ui, role);
    style.color = color;
    return style;
}

TextStyle ui_aligned(const Ui *ui, TextRole role, Align align) {
    TextStyle style = ui_style(ui, role);
    style.align = align;
    return style;
}

// Measured at the size that it is drawn at, because glyphs snap to whole pixels.
static float width_of(const Ui *ui, const char *text, size_t length, TextStyle style) {
    style.size *= ui->scale;
    return ui->metrics->text_width(ui->metrics->context, text, length, style) / ui->scale;
}

float ui_text_width(const Ui *ui, const char *text, TextStyle style) {
    return width_of(ui, text, strlen(text), style);
}

// How many bytes of the first line fit in `width`, in whole characters.
static size_t fitting(const Ui *ui, const char *text, TextStyle style, float width) {
    uint16_t ends[LONGEST_LINE + 1] = {0};
    size_t fits = 0, most = 0;
    for (const char *next = text; *next && *next != '\n' && next - text < LONGEST_LINE;) {
        utf8_next(&next);
        ends[++most] = (uint16_t)(next - text);
    }
    for (size_t tried = most; fits < most; tried = (fits + most + 1) / 2) {
        if (width_of(ui, text, ends[tried], style) <= width)
            fits = tried;
        else
            most = tried - 1;
    }
    return ends[fits];
}

static Point anchor_in(Rect area, Align align) {
    return (Point){area.x + area.width * (float)align / 2, area.y + area.height / 2};
}

static void draw_aligned(Ui *ui, Rect area, const char *text, size_t length, TextStyle style) {
    draw_text(ui->list, text, length, anchor_in(area, style.align), style);
}

void ui_label(Ui *ui, Rect area, const char *text, TextStyle style) {
    if (!ui->drawing || !*text || !ui_visible(ui, area))
        return;
    size_t length = fitting(ui, text, style, area.width + 0.5F);
    if (!text[length]) {
        draw_aligned(ui, area, text, length, style);
        return;
    }
    char cut[LONGEST_LINE + 8];
    length = fitting(ui, text, style, area.width - ui_text_width(ui, ELLIPSIS, style));
    string_format(cut, sizeof cut, "%.*s" ELLIPSIS, (int)length, text);
    draw_aligned(ui, area, cut, strlen(cut), style);
}

void ui_label_left(Ui *ui, Rect *row, const char *text, TextStyle style, float gap) {
    ui_label(ui, cut_left(row, ui_text_width(ui, text, style) + gap), text, style);
}

static TextLine next_line(const Ui *ui, const char **rest, TextStyle style, float width) {
    style.size *= ui->scale;
    return wrap_line(rest, ui->metrics, style, width * ui->scale);
}

static float line_height(TextStyle style) {
    return roundf(style.size * 1.4F);
}

float ui_paragraph_height(const Ui *ui, const char *text, TextStyle style, float width) {
    float height = 0;
    while (text && *text) {
        next_line(ui, &text, style, width);
        height += line_height(style);
    }
    return height;
}

void ui_text_box(Ui *ui, Rect area, const char *text, TextStyle style) {
    if (!ui->drawing || !ui_visible(ui, area))
        return;
    float least = line_height(style) - 0.5F;
    Align align = style.align;
    for (TextLine line = {0}; text && area.height >= least;) {
        Rect row = cut_top(&area, line_height(style));
        bool leftward = wrap_runs_leftward(line, text);
        line = next_line(ui, &text, style, row.width);
        line.leftward = leftward;
        style.align = leftward && align == ALIGN_LEFT ? ALIGN_RIGHT : align;
        if (text && area.height < least)
            ui_label(ui, row, line.text, style);
        else
            draw_text_line(ui->list, line.text, line.length, anchor_in(row, style.align), style,
                           leftward);
    }
}

void ui_paragraph(Ui *ui, const char *text, TextStyle style) {
    ui_text_box(ui, ui_row(ui, ui_paragraph_height(ui, text, style, ui_width(ui))), text, style);
}
