// The path that the body took in each run of an experiment. They show with the grid, which numbers
// both axes.
#include "studio/experiment/experiment.h"
#include "studio/measure/measuring.h"

enum { MARGIN = 12, MOST_SHRINKING = 20 };

#define PATH_COLOR ((Color)0x5B6BD6C0)

static size_t paths_showing(const Studio *studio, const Experiment *experiment) {
    return experiment->trials.count > 0 && measuring_of(studio)->shows_grid &&
                   experiment_step(studio)
               ? experiment->trials.count
               : 0;
}

// A path is kept in metres, since a slider may change the scene's scale.
static Vector in_world(const Studio *studio, Vector origin, Vector place) {
    double scale = measure_scale(studio_world(studio)->rules);
    return (Vector){origin.x + place.x * scale, origin.y - place.y * scale};
}

static Vector origin_of(const Studio *studio) {
    const World *world = studio_world(studio);
    return measure_origin(world->rules, step_trial_body(world, experiment_step(studio)));
}

static void draw_path(Studio *studio, const StepTrial *trial) {
    ARRAY(Point) line = {0};
    Vector origin = origin_of(studio);
    for (size_t i = 0; i < trial->path.count; i++)
        *ARRAY_PUSH(&line) =
            studio_from_world(studio, in_world(studio, origin, trial->path.items[i]));
    if (line.count > 1)
        draw_line(studio->ui.list, line.items, line.count, 1.5F, PATH_COLOR);
    ARRAY_FREE(&line);
}

void experiment_draw_paths(Studio *studio, void *state, float point) {
    (void)point;
    const Experiment *experiment = state;
    size_t count = paths_showing(studio, experiment);
    if (count == 0)
        return;
    ui_restore_view(&studio->ui);
    ui_begin(&studio->ui, studio->stage);
    for (size_t i = 0; i < count; i++)
        draw_path(studio, &experiment->trials.items[i]);
    ui_end(&studio->ui);
}

// Of the scene and the paths together, in widths and heights of the scene.
static Box extent(const Studio *studio, const Experiment *experiment) {
    const Rules *rules = studio_world(studio)->rules;
    Box box = {.left = 0, .top = 0, .right = 1, .bottom = 1};
    size_t count = rules->has_origin ? paths_showing(studio, experiment) : 0;
    for (size_t i = 0; i < count; i++) {
        const StepTrial *trial = &experiment->trials.items[i];
        Vector origin = origin_of(studio);
        for (size_t j = 0; j < trial->path.count; j++) {
            Vector at = in_world(studio, origin, trial->path.items[j]);
            double x = clamp(at.x / rules->width, -MOST_SHRINKING, MOST_SHRINKING),
                   y = clamp(at.y / rules->height, -MOST_SHRINKING, MOST_SHRINKING);
            box = box_union(box, (Box){x, y, x, y});
        }
    }
    return box;
}

bool experiment_overflows(Studio *studio, void *state) {
    Box box = extent(studio, state);
    return box.right - box.left > 1 || box.bottom - box.top > 1;
}

void experiment_fit_stage(Studio *studio, void *state, Rect stage) {
    const Rules *rules = studio_world(studio)->rules;
    Box box = extent(studio, state);
    stage = rect_inset(stage, MARGIN, MARGIN);
    double scale = lesser(stage.width / ((box.right - box.left) * rules->width),
                          stage.height / ((box.bottom - box.top) * rules->height));
    float width = fmaxf((float)(scale * rules->width), 1),
          height = fmaxf((float)(scale * rules->height), 1);
    Point centre = rect_centre(stage);
    measuring_of(studio)->grid_fills_stage = true;
    studio_draw_game(studio,
                     (Rect){centre.x - width * (float)(box.left + box.right) / 2,
                            centre.y - height * (float)(box.top + box.bottom) / 2, width, height});
    measuring_of(studio)->grid_fills_stage = false;
}
