#include "draw/ui/color_picker.h"

enum { BAR_WIDTH = 22, STRIPE = 4, HUES = 6 };
#define BLACK ((Color)0x000000FF)

static float share_of(float offset, float length) {
    return fminf(fmaxf(offset / length, 0), 1);
}

static void draw_handle(Ui *ui, Point at, Color color) {
    draw_circle(ui->list, at, 7, BLACK);
    draw_circle(ui->list, at, 6, COLOR_WHITE);
    draw_circle(ui->list, at, 4.5F, color);
}

// Gradients run only downward, so it is made of upright stripes. They overlap, to show no seams.
static void draw_field(Ui *ui, Rect area, Hsv hsv) {
    for (Rect rest = area; rest.width > 0; cut_left(&rest, STRIPE)) {
        Color top =
            color_from_hsv((Hsv){hsv.hue, share_of(rest.x - area.x, area.width - STRIPE), 1});
        Rect stripe = {rest.x, rest.y, fminf(rest.width, STRIPE + 1), rest.height};
        draw_shape(ui->list, (RectShape){stripe, top, .bottom_color = BLACK});
    }
    Point at = {area.x + hsv.saturation * area.width, area.y + (1 - hsv.value) * area.height};
    draw_handle(ui, at, color_from_hsv(hsv));
}

static Color pure(float hue) {
    return color_from_hsv((Hsv){hue, 1, 1});
}

static void draw_bar(Ui *ui, Rect area, float hue) {
    Rect rest = area;
    for (int i = 0; i < HUES; i++) {
        Rect part = cut_top(&rest, ceilf(area.height / HUES));
        draw_shape(ui->list, (RectShape){part, pure((float)i / HUES),
                                         .bottom_color = pure((float)(i + 1) / HUES)});
    }
    draw_handle(ui, (Point){rect_centre(area).x, area.y + hue * area.height}, pure(hue));
}

bool ui_color_picker(Ui *ui, Rect area, const char *id, Hsv *hsv, Color *color) {
    Color before = *color;
    Rect bar = cut_right(&area, BAR_WIDTH);
    cut_right(&area, UI_MARGIN);
    char bar_id[sizeof(Name) + 16];
    string_format(bar_id, sizeof bar_id, "hue of %s", id);
    bool held = ui_holding(ui, id) || ui_holding(ui, bar_id);
    if (!held && color_from_hsv(*hsv) != (before | 0xFFU))
        *hsv = color_to_hsv(before);
    bool in_field = ui_dragged(ui, area, id), in_bar = ui_dragged(ui, bar, bar_id);
    float down = share_of(ui->pointer.y - area.y, area.height);
    if (in_field)
        *hsv = (Hsv){hsv->hue, share_of(ui->pointer.x - area.x, area.width), 1 - down};
    if (in_bar)
        hsv->hue = down;
    if (in_field || in_bar)
        *color = (color_from_hsv(*hsv) & ~0xFFU) | (before & 0xFFU);
    if (ui->drawing) {
        draw_field(ui, area, *hsv);
        draw_bar(ui, bar, hsv->hue);
    }
    return *color != before;
}
