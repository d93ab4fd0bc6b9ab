// Each icon is a few lines and shapes on a grid of 24 by 24.
#include "draw/ui/icon.h"

#include "base/maths.h"

#include <math.h>

enum { GRID = 24, MOST_PARTS = 6, MOST_NUMBERS = 18, ARC_POINTS = 17 };

typedef enum { PART_END, PART_LINE, PART_FILL, PART_FRAME, PART_SOLID, PART_ARC } PartKind;

typedef struct {
    uint8_t kind, count;
    int16_t numbers[MOST_NUMBERS];
} Part;

// clang-format off
#define PART(kind, ...) {kind, sizeof((int16_t[]){__VA_ARGS__}) / sizeof(int16_t), {__VA_ARGS__}}
#define LINE(...) PART(PART_LINE, __VA_ARGS__)
#define FILL(...) PART(PART_FILL, __VA_ARGS__)
#define FRAME(x, y, width, height, radius) PART(PART_FRAME, x, y, width, height, radius)
#define SOLID(x, y, width, height, radius) PART(PART_SOLID, x, y, width, height, radius)
// Degrees run clockwise from the right.
#define ARC(x, y, radius, from, to) PART(PART_ARC, x, y, radius, from, to)
#define SPEAKER FILL(2, 9, 6, 9, 12, 4, 12, 20, 6, 15, 2, 15)

static const Part ICONS[ICON_COUNT][MOST_PARTS] = {
    [ICON_PLAY] = {FILL(6, 3, 21, 12, 6, 21)},
    [ICON_PAUSE] = {SOLID(5, 4, 5, 16, 1), SOLID(14, 4, 5, 16, 1)},
    [ICON_STEP_BACK] = {SOLID(4, 5, 3, 14, 1), FILL(20, 5, 8, 12, 20, 19)},
    [ICON_STEP_FORWARD] = {SOLID(17, 5, 3, 14, 1), FILL(4, 5, 16, 12, 4, 19)},
    [ICON_SLOWER] = {FILL(12, 5, 2, 12, 12, 19), FILL(22, 5, 12, 12, 22, 19)},
    [ICON_FASTER] = {FILL(2, 5, 12, 12, 2, 19), FILL(12, 5, 22, 12, 12, 19)},
    [ICON_RESTART] = {ARC(12, 12, 8, -150, 160), LINE(4, 3, 4, 9, 10, 9)},
    [ICON_RELOAD] = {ARC(12, 12, 8, -170, -30), LINE(20, 3, 20, 9, 15, 9),
                     ARC(12, 12, 8, 10, 150), LINE(4, 21, 4, 15, 9, 15)},
    [ICON_LOOP] = {LINE(4, 12, 4, 9, 6, 7, 20, 7), LINE(17, 3, 21, 7, 17, 11),
                   LINE(20, 12, 20, 15, 18, 17, 4, 17), LINE(7, 13, 3, 17, 7, 21)},
    [ICON_UNDO] = {LINE(9, 4, 4, 9, 9, 14), LINE(4, 9, 15, 9), ARC(15, 14, 5, -90, 90),
                   LINE(15, 19, 11, 19)},
    [ICON_REDO] = {LINE(15, 4, 20, 9, 15, 14), LINE(20, 9, 9, 9), ARC(9, 14, 5, 90, 270),
                   LINE(9, 19, 13, 19)},
    [ICON_SAVE] = {LINE(12, 3, 12, 15), LINE(7, 10, 12, 15, 17, 10), LINE(4, 16, 4, 20, 20, 20, 20, 16)},
    [ICON_CAMERA] = {FRAME(1, 6, 22, 16, 3), FRAME(7, 9, 10, 10, 5), FILL(7, 7, 9, 3, 15, 3, 17, 7)},
    [ICON_FILM] = {FRAME(1, 5, 16, 14, 3), FILL(16, 12, 23, 6, 23, 18)},
    [ICON_FULL_SCREEN] = {LINE(4, 9, 4, 4, 9, 4), LINE(15, 4, 20, 4, 20, 9),
                          LINE(20, 15, 20, 20, 15, 20), LINE(9, 20, 4, 20, 4, 15)},
    [ICON_MUTED] = {SPEAKER, LINE(16, 9, 22, 15), LINE(22, 9, 16, 15)},
    [ICON_HELP] = {ARC(12, 8, 5, -180, 60), LINE(14, 12, 12, 14, 12, 15), SOLID(10, 18, 4, 4, 2)},
    [ICON_MENU] = {LINE(4, 6, 20, 6), LINE(4, 12, 20, 12), LINE(4, 18, 20, 18)},
    [ICON_SLIDERS] = {LINE(3, 7, 21, 7), LINE(3, 17, 21, 17), SOLID(5, 3, 8, 8, 4),
                      SOLID(12, 13, 8, 8, 4)},
    [ICON_LAYERS] = {LINE(12, 3, 21, 9, 12, 15, 3, 9, 12, 3), LINE(3, 15, 12, 21, 21, 15)},
    [ICON_GRAPH] = {LINE(3, 3, 3, 21, 21, 21), LINE(7, 16, 11, 9, 15, 13, 21, 5)},
    [ICON_GRID] = {LINE(8, 3, 8, 21), LINE(16, 3, 16, 21), LINE(3, 8, 21, 8), LINE(3, 16, 21, 16)},
    [ICON_BOT] = {FRAME(3, 7, 18, 14, 4), LINE(12, 3, 12, 7), SOLID(7, 12, 4, 4, 2),
                  SOLID(13, 12, 4, 4, 2)},
    [ICON_SCREEN] = {FRAME(1, 3, 22, 14, 2), LINE(12, 17, 12, 21), LINE(7, 21, 17, 21)},
    [ICON_COPY] = {FRAME(8, 8, 14, 14, 3), LINE(3, 15, 3, 3, 15, 3)},
    [ICON_SEARCH] = {FRAME(2, 2, 16, 16, 8), LINE(16, 16, 21, 21)},
    [ICON_PLUS] = {LINE(12, 5, 12, 19), LINE(5, 12, 19, 12)},
    [ICON_CLOSE] = {LINE(6, 6, 18, 18), LINE(18, 6, 6, 18)},
    [ICON_CHECK] = {LINE(4, 13, 9, 18, 20, 6)},
    [ICON_LEFT] = {LINE(15, 5, 8, 12, 15, 19)},
    [ICON_RIGHT] = {LINE(9, 5, 16, 12, 9, 19)},
    [ICON_DOWN] = {LINE(5, 9, 12, 16, 19, 9)},
    [ICON_UP] = {LINE(5, 15, 12, 8, 19, 15)},
    [ICON_SOUND] = {SPEAKER, ARC(12, 12, 5, -40, 40), ARC(12, 12, 10, -45, 45)},
    [ICON_GAMEPAD] = {FRAME(0, 4, 24, 16, 7), LINE(5, 12, 10, 12), LINE(7, 10, 7, 14),
                      SOLID(14, 10, 4, 4, 2)},
};
// clang-format on

// The points of a part, on the grid. A box gives its corner.
static size_t trace(const Part *part, Point points[ARC_POINTS]) {
    const int16_t *numbers = part->numbers;
    if (part->kind != PART_ARC) {
        for (size_t i = 0; i < part->count / 2U; i++)
            points[i] = (Point){numbers[2 * i], numbers[2 * i + 1]};
        return part->count / 2U;
    }
    for (size_t i = 0; i < ARC_POINTS; i++) {
        double angle = lerp(numbers[3], numbers[4], (double)i / (ARC_POINTS - 1)) * PI / 180;
        points[i] = (Point){(float)(numbers[0] + numbers[2] * cos(angle)),
                            (float)(numbers[1] + numbers[2] * sin(angle))};
    }
    return ARC_POINTS;
}

static void draw_part(DrawList *list, const Part *part, Point corner, float unit, Color color) {
    Point points[ARC_POINTS] = {{0}};
    size_t count = trace(part, points);
    for (size_t i = 0; i < count; i++)
        points[i] = (Point){corner.x + points[i].x * unit, corner.y + points[i].y * unit};
    float thickness = 2.2F * unit;
    if (part->kind == PART_FILL) {
        draw_polygon(list, points, count, color);
    } else if (part->kind == PART_LINE || part->kind == PART_ARC) {
        draw_line(list, points, count, thickness, color);
    } else {
        Rect area = {points[0].x, points[0].y, part->numbers[2] * unit, part->numbers[3] * unit};
        draw_outline(list, area, part->numbers[4] * unit, part->kind == PART_FRAME ? thickness : 0,
                     color);
    }
}

void draw_icon(DrawList *list, Icon icon, Point centre, float size, Color color) {
    Point corner = {centre.x - size / 2, centre.y - size / 2};
    for (size_t i = 0; i < MOST_PARTS && ICONS[icon][i].kind != PART_END; i++)
        draw_part(list, &ICONS[icon][i], corner, size / GRID, color);
}

void draw_arrow(DrawList *list, Point from, Point to, float thickness, float head, Color color) {
    float length = hypotf(to.x - from.x, to.y - from.y);
    if (length == 0)
        return;
    float share = fminf(head / length, 1);
    Point back = {(from.x - to.x) * share, (from.y - to.y) * share};
    Point neck = {to.x + back.x, to.y + back.y};
    Point tip[] = {
        to, {neck.x - back.y / 2, neck.y + back.x / 2}, {neck.x + back.y / 2, neck.y - back.x / 2}};
    if (share < 1)
        draw_line(list, (Point[]){from, neck}, 2, thickness, color);
    draw_polygon(list, tip, COUNT_OF(tip), color);
}
