// Plots: say what the axes cover, begin, add lines, bands and markers, and end. It needs only a Ui
// to draw with, so it also serves for pictures made without a window.
#pragma once

#include "draw/ui/ui.h"

typedef struct {
    double min, max;
    const char *label; // may be NULL
    bool exact;        // keep these ends, rather than widen them to round numbers
    bool whole;        // ticks only at whole numbers
    bool percent;      // ticks read 50% for 0.5
    bool flipped;      // grows downward, or leftward
    double least_step; // between ticks; 0 leaves it to the room
} Axis;

// So that no line is known by its colour alone.
typedef enum {
    STROKE_SOLID,
    STROKE_DASHED,
    STROKE_DOTTED,
    STROKE_LONG_DASHED,
    STROKE_DASH_DOTTED,
    STROKE_COUNT
} Stroke;

typedef struct {
    const char *label;
    Color color;
    Stroke stroke;
    const char *value; // at the cursor; may be NULL
} LegendEntry;

typedef struct {
    Axis x, y;
    const char *title; // may be NULL
    const LegendEntry *legend;
    size_t legend_count;

    Ui *ui;     // these two are set by plot_begin
    Rect inner; // where the data goes
} Plot;

typedef struct {
    Color color;
    float thickness; // 0 is the usual
    Stroke stroke;
    bool steps; // level from each point to the next one's x
} Pen;

// An axis that covers nothing yet, and a way to make it cover a value.
#define AXIS_EMPTY .min = INFINITY, .max = -INFINITY
void axis_cover(Axis *axis, double value);
// A round distance, 1, 2 or 5 times a power of ten, that parts `span` into at most `count`.
double axis_step(double span, double count);

// Draws the axes, title and legend inside `area`. What follows is clipped to the data's part.
void plot_begin(Plot *plot, Ui *ui, Rect area);
void plot_end(Plot *plot);
Point plot_point(const Plot *plot, Vector value);
Vector plot_value(const Plot *plot, Point point);

// A point that is not finite leaves a gap.
void plot_line(const Plot *plot, const Vector *points, size_t count, Pen pen);
// Fills between two lines that have the same x's.
void plot_band(const Plot *plot, const Vector *low, const Vector *high, size_t count, Color color);
// A bar, or a cell of a heat map.
void plot_box(const Plot *plot, Vector corner, Vector opposite, Color color);
// A dot. The label may be NULL.
void plot_marker(const Plot *plot, Vector at, const char *label, Color color);
// An upright line.
void plot_cursor(const Plot *plot, double x, Color color);
// From dark at 0 to bright at 1, evenly to any eye.
Color plot_heat(double share);
// A measurement, to at least three figures, or a dash for NAN.
Name plot_number(double value);
