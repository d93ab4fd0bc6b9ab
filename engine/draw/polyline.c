#include "draw/polyline.h"

#include "base/maths.h"

#include <math.h>

double polyline_at(const Polyline *line, double x) {
    const Vector *next = line->points, *last = line->points + line->count - 1;
    if (!(x > next->x))
        return next->y;
    if (x >= last->x)
        return last->y;
    while (next->x <= x)
        next++;
    return next[-1].y + (next->y - next[-1].y) * (x - next[-1].x) / (next->x - next[-1].x);
}

static bool parse_point(char *text, Vector *point) {
    char *colon = strchr(text, ':');
    if (!colon)
        return false;
    *colon = '\0';
    return number_parse(text, &point->x) && number_parse(colon + 1, &point->y) &&
           fabs(point->x) <= WORLD_LIMIT && fabs(point->y) <= WORLD_LIMIT;
}

bool polyline_parse(const char *text, Polyline *line, Error *error) {
    line->count = 0;
    for (const char *at = text; *(at += strspn(at, ", ")); at += strcspn(at, ", ")) {
        Name word;
        Vector point;
        string_format(word.text, sizeof word.text, "%.*s", (int)strcspn(at, ", "), at);
        if (!parse_point(word.text, &point))
            return FAIL_VALUE(error, "a curve needs points such as 0:1,10:2.5, not '%s'", text);
        if (line->count == POLYLINE_POINTS)
            return FAIL_VALUE(error, "a curve can have %d points", POLYLINE_POINTS);
        if (line->count > 0 && point.x <= line->points[line->count - 1].x)
            return FAIL_VALUE(error,
                              "a curve needs its points from left to right, but %g follows %g",
                              point.x, line->points[line->count - 1].x);
        line->points[line->count++] = point;
    }
    return line->count >= 2 || FAIL_VALUE(error, "a curve needs at least two points");
}

bool polyline_text(const Polyline *line, Name *text) {
    bool fits = true;
    text->text[0] = '\0';
    for (size_t i = 0; fits && i < line->count; i++) {
        size_t length = strlen(text->text);
        fits =
            string_format(text->text + length, sizeof text->text - length, "%s%s:%s", i ? "," : "",
                          number_text(line->points[i].x).text, number_text(line->points[i].y).text);
    }
    return fits;
}

void polyline_add_table(Text *source, const Polyline *line) {
    for (size_t i = 0; i < line->count; i++)
        text_add_format(source, "%s { %s, %s }", i ? "," : "{", number_text(line->points[i].x).text,
                        number_text(line->points[i].y).text);
    text_add_string(source, " }");
}
