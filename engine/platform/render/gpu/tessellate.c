#include "platform/render/gpu/tessellate.h"

// In pixels. Beyond FARTHEST, a float no longer places a fringe well.
#define SHORTEST_SEGMENT 0.05F
#define ROUNDING_ERROR 0.125F
#define FARTHEST 32768.0F
enum { MOST_POINTS = 20000 };

static Point along(Point from, Point step, float times) {
    return (Point){from.x + step.x * times, from.y + step.y * times};
}

static Point between(Point from, Point to) {
    return along(to, from, -1);
}

static float cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

static float dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

static Point scaled(Point point, float times) {
    return (Point){point.x * times, point.y * times};
}

// `by` is the cosine and sine of the angle.
static Point turned(Point point, Point by) {
    return (Point){point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x};
}

static bool coincide(Point a, Point b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) < SHORTEST_SEGMENT;
}

typedef struct {
    BlitList *blits;
    const Ink *ink;
    uint32_t strength;   // out of 255
    SDL_Color color;     // if the ink is plain
    const Point *points; // no two neighbours coincide
    size_t count;
    bool closed;
} Contour;

// The corners with a bit in `inked` have the ink's colour, and the others are clear.
static void add_quad(const Contour *contour, const Point corners[4], unsigned inked) {
    BlitList *blits = contour->blits;
    Quad *quad = mesh_add_plain(blits->mesh, false);
    blits->effort += EFFORT_OF_A_BLIT / 2; // a path takes many more quads than it would blits
    for (unsigned i = 0; i < 4; i++) {
        SDL_Color color = contour->color;
        if (contour->ink->top_color != contour->ink->bottom_color)
            color = mesh_sdl_color(
                mesh_color(pixel_scaled(ink_at(contour->ink, corners[i].y), contour->strength),
                           blits->additive));
        quad->corners[i].position = (SDL_FPoint){corners[i].x, corners[i].y};
        quad->corners[i].color = inked >> i & 1U ? color : (SDL_Color){0};
    }
}

static void count_area(BlitList *blits, float area) {
    float in_view = (float)pixel_box_width(blits->clip) * (float)pixel_box_height(blits->clip);
    blits->effort += (int64_t)smaller(area, in_view) * blits->grid.zoom * blits->grid.zoom;
}

// Corners.

typedef struct {
    Point normal; // to the right on the screen, and one pixel long
    float length;
} Segment;

static Segment segment_from(const Contour *contour, size_t i) {
    Point step = between(contour->points[i], contour->points[i + 1 < contour->count ? i + 1 : 0]);
    float length = sqrtf(dot(step, step));
    return (Segment){{-step.y / length, step.x / length}, length};
}

// Where the two segments meet if each is moved one pixel to the right. It is zero if moving them
// by `reach` would take more than half of either.
static Point mitre_of(Segment in, Segment out, float reach) {
    float openness = 1 + dot(in.normal, out.normal);
    if (openness < 1e-3F ||
        2 * reach * fabsf(cross(in.normal, out.normal)) > openness * smaller(in.length, out.length))
        return (Point){0, 0};
    return scaled(along(in.normal, out.normal, 1), 1 / openness);
}

static bool is_zero(Point point) {
    return point.x == 0 && point.y == 0;
}

// Puts each corner's mitre in the mesh's `offsets`. False if any is zero.
static bool find_mitres(const Contour *contour, float reach) {
    Point *mitres = ARRAY_RESERVE(&contour->blits->mesh->offsets, contour->count);
    size_t first = contour->closed ? 0 : 1, end = contour->count - first;
    bool all = true;
    mitres[0] = mitres[contour->count - 1] = (Point){0, 0};
    Segment in = segment_from(contour, contour->closed ? end - 1 : 0);
    for (size_t i = first; i < end; i++) {
        Segment out = segment_from(contour, i);
        mitres[i] = mitre_of(in, out, reach);
        all &= !is_zero(mitres[i]);
        in = out;
    }
    return all;
}

static Point middle_of(const Point *points, size_t count) {
    Point sum = {0, 0};
    for (size_t i = 0; i < count; i++)
        sum = along(sum, between(points[0], points[i]), 1);
    return along(points[0], sum, 1 / (float)count);
}

// The area, which is negative if the points run anticlockwise. It is 0 unless they go once round
// their middle and never turn back, in which case the path cannot cross itself.
static float area_of_fan(const Point *points, size_t count) {
    Point middle = middle_of(points, count), from = between(middle, points[count - 1]);
    float area = 0;
    int crossings = 0;
    for (size_t i = 0; i < count; i++) {
        Point to = between(middle, points[i]);
        float slice = cross(from, to) / 2;
        if (slice * area < 0)
            return 0;
        area += slice;
        crossings += (from.y < 0) != (to.y < 0);
        from = to;
    }
    return crossings == 2 ? area : 0;
}

// Polygons.

static bool fill(Contour *contour) {
    Mesh *mesh = contour->blits->mesh;
    size_t count = contour->count;
    float area = count >= 3 ? area_of_fan(contour->points, count) : 0;
    if (area == 0 || !find_mitres(contour, 0.5F))
        return false;
    float inward = area > 0 ? 0.5F : -0.5F;
    Point *inner = mesh->path.items, *outer = mesh->offsets.items;
    for (size_t i = 0; i < count; i++) {
        Point point = inner[i], mitre = outer[i];
        inner[i] = along(point, mitre, inward);
        outer[i] = along(point, mitre, -inward);
    }
    if (!(area_of_fan(inner, count) * area > 0)) // it is thinner than its fringes somewhere
        return false;
    count_area(contour->blits, fabsf(area));
    Point middle = middle_of(inner, count);
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count, after = i + 1 < count ? (i + 2) % count : next;
        add_quad(contour, (Point[]){inner[i], inner[next], outer[i], outer[next]}, 0x3);
        if (i % 2 == 0)
            add_quad(contour, (Point[]){inner[i], middle, inner[next], inner[after]}, 0xF);
    }
    return true;
}

// Lines.

// A line is a strip of ribs. Each has four points: the outside and inside of the left fringe, and
// the inside and outside of the right one.
typedef struct {
    const Contour *contour;
    float reach, core; // from the middle to the outside of a fringe, and to its inside
    float step;        // the largest angle between two ribs of a round end or corner
    Point rib[4];      // the last one
    bool begun;
} Stroke;

static void add_rib(Stroke *stroke, Point at, Point left, Point right) {
    Point rib[] = {along(at, left, stroke->reach), along(at, left, stroke->core),
                   along(at, right, stroke->core), along(at, right, stroke->reach)};
    static const unsigned INKED[] = {0xA, 0xF, 0x5};
    const Point *last = stroke->rib;
    for (int i = 0; stroke->begun && i < 3; i++)
        if (i != 1 || stroke->core > 0)
            add_quad(stroke->contour, (Point[]){last[i], last[i + 1], rib[i], rib[i + 1]},
                     INKED[i]);
    memcpy(stroke->rib, rib, sizeof rib);
    stroke->begun = true;
}

// Half a disc, from its tip to the line at the start, and the other way at the end.
static void add_cap(Stroke *stroke, Point at, Point normal, bool start) {
    int steps = (int)((float)PI / 2 / stroke->step) + 1;
    float angle = (float)PI / 2 / (float)steps;
    Point step = {cosf(angle), -sinf(angle)};
    Point right = start ? (Point){-normal.y, normal.x} : normal,
          left = start ? right : scaled(normal, -1);
    stroke->begun &= !start;
    for (int i = 0; i <= steps; i++) {
        add_rib(stroke, at, left, right);
        right = turned(right, step);
        left = turned(left, (Point){step.x, -step.y});
    }
}

// The inside of a corner is a mitre. The outside is round, where that would look any different.
static void add_corner(Stroke *stroke, Point at, Point in, Point out, Point mitre) {
    if (stroke->reach * (dot(mitre, mitre) - 1) < 2 * ROUNDING_ERROR) {
        add_rib(stroke, at, scaled(mitre, -1), mitre);
        return;
    }
    float angle = atan2f(cross(in, out), dot(in, out));
    int steps = (int)(fabsf(angle) / stroke->step) + 1;
    Point step = {cosf(angle / (float)steps), sinf(angle / (float)steps)};
    for (int i = 0; i <= steps; i++, in = turned(in, step))
        add_rib(stroke, at, scaled(angle > 0 ? in : mitre, -1), angle > 0 ? mitre : in);
}

static bool runs_one_way(const Contour *contour) {
    bool left = false, right = false, up = false, down = false;
    for (size_t i = 1; i < contour->count; i++) {
        Point step = between(contour->points[i - 1], contour->points[i]);
        left |= step.x < 0;
        right |= step.x > 0;
        up |= step.y < 0;
        down |= step.y > 0;
    }
    return !contour->closed && !(left && right && up && down);
}

// Where a corner has no mitre, the line ends and begins again. A ring begins half way along a side.
static void add_line(Stroke *stroke) {
    const Contour *contour = stroke->contour;
    const Point *mitres = contour->blits->mesh->offsets.items;
    size_t segments = contour->count - !contour->closed;
    Segment out = segment_from(contour, 0);
    Point seam = along(contour->points[0], between(contour->points[0], contour->points[1]), 0.5F);
    bool ring = !is_zero(mitres[0]);
    if (ring)
        add_rib(stroke, seam, scaled(out.normal, -1), out.normal);
    else
        add_cap(stroke, contour->points[0], out.normal, true);
    for (size_t i = 1; i <= segments && !blit_list_full(contour->blits); i++) {
        size_t at = i < contour->count ? i : 0;
        Segment in = out;
        count_area(contour->blits, (in.length + 2 * stroke->reach) * 2 * stroke->reach);
        out = segment_from(contour, i < segments ? i : 0);
        if (!is_zero(mitres[at])) {
            add_corner(stroke, contour->points[at], in.normal, out.normal, mitres[at]);
            continue;
        }
        add_cap(stroke, contour->points[at], in.normal, false);
        if (i < segments)
            add_cap(stroke, contour->points[at], out.normal, true);
    }
    if (ring)
        add_rib(stroke, seam, scaled(out.normal, -1), out.normal);
}

static bool stroke(const Contour *contour, float thickness) {
    float reach = larger(thickness, 1) / 2 + 0.5F;
    if (contour->count < 2 || reach > FARTHEST)
        return false;
    bool opaque = contour->color.a == 255 && pixel_opaque(contour->ink->bottom_color);
    bool mitred = find_mitres(contour, reach);
    if (!opaque &&
        !(mitred && (runs_one_way(contour) || area_of_fan(contour->points, contour->count) != 0)))
        return false;
    add_line(&(Stroke){contour, reach, reach - 1, .step = sqrtf(8 * ROUNDING_ERROR / reach)});
    return true;
}

bool tessellate(BlitList *blits, const Point *points, size_t count, float thickness,
                const Ink *ink) {
    if (count > MOST_POINTS)
        return false;
    Point *path = ARRAY_RESERVE(&blits->mesh->path, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(points[i].x) < FARTHEST && fabsf(points[i].y) < FARTHEST))
            return false;
        if (kept == 0 || !coincide(path[kept - 1], points[i]))
            path[kept++] = points[i];
    }
    bool closed = thickness == 0;
    for (; kept > 2 && coincide(path[kept - 1], path[0]); kept--)
        closed = true;
    uint32_t strength =
        thickness > 0 && thickness < 1 ? (uint32_t)nearest_pixel(thickness * 255) : 255;
    SDL_Color color =
        mesh_sdl_color(mesh_color(pixel_scaled(ink->top_color, strength), blits->additive));
    Contour contour = {blits, ink, strength, color, path, kept, closed};
    return thickness > 0 ? stroke(&contour, thickness) : fill(&contour);
}
