#include "draw/scene/scene_polygon.h"

#include "sim/rigid/polygon.h"

#include <math.h>

void scene_draw_outline(DrawList *list, const Body *body, Point at, const Shot *shot) {
    const Polygon *polygon = body->polygon;
    double angle = body->angle - (body->frozen ? 0 : body->turn) * (1 - shot->between);
    double cosine = cos(angle), sine = sin(angle);
    uint32_t first = (uint32_t)list->points.count;
    for (const Vector *arm = polygon->points; arm < polygon->points + polygon->count; arm++)
        *ARRAY_PUSH(&list->points) = (Point){at.x + (float)(arm->x * cosine - arm->y * sine),
                                             at.y + (float)(arm->x * sine + arm->y * cosine)};
    *ARRAY_PUSH(&list->commands) = (DrawCommand){
        polygon->filled ? DRAW_POLYGON : DRAW_LINE,
        .path = {first, (uint32_t)polygon->count, body->color, (float)body->thickness}};
}
