// A frame, as data. Everything that draws appends commands, in order from back to front, and a
// renderer plays them. Clearing keeps the memory, so a steady frame allocates nothing.
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "sim/types.h"

typedef struct {
    float x, y;
} Point;

typedef struct {
    float x, y, width, height;
} Rect;

// Maps the commands after it to the window's pixels: origin + scale × position, cut to `clip`.
typedef struct {
    Rect clip;
    Point origin;
    float scale;
    float opacity;
    bool pixelated; // scale images without smoothing
    float grid; // all that is drawn is made of squares this wide, from the clip's corner; 0 is none
} View;

typedef enum { FACE_PLAIN, FACE_BOLD, FACE_DISPLAY, FACE_MONO } Face;
typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    float size; // of the em
    Face face;
    Align align;
    Color color;
    Color outline; // 0 for none
    AssetId font;  // the game's own, for the characters that it has; 0 for none
} TextStyle;

typedef struct {
    Rect area;
    Color color, bottom_color; // a vertical gradient if they differ
    float radius;              // of the corners; half the side makes a circle
    float thickness;           // of an outline inside the area; 0 fills it
} RectShape;

typedef struct {
    AssetId image;
    Rect source; // in the image's own pixels
    Rect area;
    float angle; // radians clockwise, about the area's centre
    Color tint;
    bool flip_x, flip_y;
    Color clear; // the image's pixels of this colour are left out; 0 for none
} ImageShape;

typedef enum { DRAW_VIEW, DRAW_RECT, DRAW_IMAGE, DRAW_TEXT, DRAW_LINE, DRAW_POLYGON } DrawKind;

typedef struct {
    DrawKind kind;
    union {
        View view;
        RectShape rect;
        ImageShape image;
        struct {
            uint32_t offset; // into DrawList.strings
            Point at;        // by `align` across, and the middle of the capitals down
            TextStyle style;
        } text;
        struct {
            uint32_t first, count; // in DrawList.points
            Color color;
            float thickness; // of a line, which has round joins and ends
        } path;
    };
    bool additive; // its light is added to what is behind it
} DrawCommand;

typedef struct {
    ARRAY(DrawCommand) commands;
    ARRAY(Point) points;
    Text strings;
} DrawList;

// What layout needs to know from the renderer. The simulation never asks.
typedef struct {
    void *context;
    // Zero if the image is missing or broken.
    Point (*image_size)(void *context, AssetId image);
    float (*text_width)(void *context, const char *text, size_t length, TextStyle style);
} Metrics;

void draw_view(DrawList *list, View view);
void draw_shape(DrawList *list, RectShape shape);
void draw_rect(DrawList *list, Rect area, float radius, Color color);
void draw_outline(DrawList *list, Rect area, float radius, float thickness, Color color);
void draw_circle(DrawList *list, Point centre, float radius, Color color);
void draw_image(DrawList *list, ImageShape shape);
// The same, for the caller to fill in. In a crowd, copying each shape costs more than making it.
static inline ImageShape *draw_image_in_place(DrawList *list) {
    if (list->commands.count == list->commands.capacity)
        ARRAY_RESERVE(&list->commands, list->commands.count + 1);
    DrawCommand *command = &list->commands.items[list->commands.count++];
    command->kind = DRAW_IMAGE;
    command->additive = false;
    return &command->image;
}
// Unicode's right-to-left embedding. In the list, a line that runs that way starts with it.
enum { TEXT_LEFTWARD_MARK = 0x202B };
// Whether its first letter is of a script that runs from right to left.
bool text_runs_leftward(const char *text, size_t length);
// One line of UTF-8.
void draw_text(DrawList *list, const char *text, size_t length, Point at, TextStyle style);
// The same for a line of a paragraph, which runs the way that the paragraph does.
void draw_text_line(DrawList *list, const char *text, size_t length, Point at, TextStyle style,
                    bool leftward);
void draw_line(DrawList *list, const Point *points, size_t count, float thickness, Color color);
// The outline may be concave but must not cross itself.
void draw_polygon(DrawList *list, const Point *points, size_t count, Color color);

// Fades the commands from `first` on, and with `additive` makes them so.
void draw_list_blend(DrawList *list, size_t first, float opacity, bool additive);
void draw_list_append(DrawList *list, const DrawList *more);
void draw_list_clear(DrawList *list);
void draw_list_free(DrawList *list);

// Multiplies the alpha.
Color color_faded(Color color, float opacity);
