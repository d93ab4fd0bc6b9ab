#include "runtime/preview/step_trial.h"

#include "runtime/game/readings.h"
#include "sim/body/measure.h"

#include <math.h>

enum { PATH_POINTS = 120 };

typedef struct {
    StepTrialRun *run;
    const LessonStep *step;
} Trying;

bool cue_input(const Cue *cue, const Rules *rules, Tick now, Input *input) {
    Tick down = rules_ticks(rules, cue->at * 1000),
         up = down + rules_ticks(rules, cue->held_for * 1000);
    InputKind kind = up == down ? INPUT_PRESS : now == down ? INPUT_DOWN : INPUT_UP;
    *input = (Input){.kind = kind, .name = cue->action.text};
    return now == down || now == up;
}

const Body *step_trial_body(const World *world, const LessonStep *step) {
    if (step->bodies.count == 0)
        return world_player(world) ? world_player(world) : measure_oldest(world, NOT_FOUND);
    size_t kind = FIND_INDEXED(&world->rules->kinds, step->bodies.items[0].text);
    return kind == NOT_FOUND ? NULL : measure_oldest(world, kind);
}

static double take_reading(Game *game, const char *name, Name *unit) {
    Readings readings = {0};
    bool taken = readings_take(game, &readings, IGNORE_ERROR("the read-outs report it"));
    size_t index = taken ? FIND_NAMED(&readings, name) : NOT_FOUND;
    Reading reading = index == NOT_FOUND ? (Reading){.value = NAN} : readings.items[index];
    ARRAY_FREE(&readings);
    *unit = reading.unit;
    return reading.value;
}

double step_trial_measure(Game *game, const LessonStep *step, Name *unit) {
    const World *world = game_world(game);
    size_t quantity = quantity_named(step->experiment.measure.text);
    if (quantity == NOT_FOUND)
        return take_reading(game, step->experiment.measure.text, unit);
    *unit = name_of(quantity_unit(world->rules, (Quantity)quantity));
    return measure_body(world, step_trial_body(world, step), NULL).values[quantity];
}

static bool restart(const Trying *trying, Game *game) {
    Setting setting = {.name = trying->step->experiment.slider};
    string_format(setting.value.text, sizeof(Name), "%.15g", trying->run->trial.value);
    Settings settings = settings_copy(&game_setup(game)->settings);
    settings_put(&settings, setting);
    Change change = {setup_with(game_setup(game), &settings), .restart = true,
                     .start_score = game_world(game)->start_score};
    bool restarted =
        game_change(game, &change, &(Input){0}, IGNORE_ERROR("the table shows no result"));
    setup_release(change.setup);
    ARRAY_FREE(&settings);
    trying->run->begun = true;
    trying->run->first = game_world(game)->tick;
    return restarted;
}

bool step_play_tick(const LessonStep *step, Game *game, Tick now, Error *error) {
    Input input;
    for (size_t i = 0; i < step->cue_count; i++)
        if (cue_input(&step->cues[i], game_world(game)->rules, now, &input) &&
            !game_input(game, &input, error))
            return false;
    return game_step(game, error);
}

static void note_place(StepTrial *trial, const World *world, const Body *body) {
    Measures measures = measure_body(world, body, NULL);
    if (body)
        *ARRAY_PUSH(&trial->path) =
            (Vector){measures.values[QUANTITY_ACROSS], measures.values[QUANTITY_HEIGHT]};
}

static bool try_tick(void *context, Game *game) {
    const Trying *trying = context;
    StepTrial *trial = &trying->run->trial;
    if (!trying->run->begun) {
        trial->result = NAN;
        return restart(trying, game);
    }
    const World *world = game_world(game);
    Tick now = world->tick - trying->run->first,
         last = rules_ticks(world->rules, trying->step->seconds * 1000);
    if (now % (last / PATH_POINTS + 1) == 0 || now >= last)
        note_place(trial, world, step_trial_body(world, trying->step));
    if (now >= last)
        trial->result = step_trial_measure(game, trying->step, &(Name){""});
    return now < last &&
           step_play_tick(trying->step, game, now, IGNORE_ERROR("the table shows no result"));
}

bool step_trial_advance(StepTrialRun *run, Session *session, const LessonStep *step,
                        double seconds) {
    return preview_run(&run->preview, session, seconds, try_tick, &(Trying){run, step});
}

void step_trial_stop(StepTrialRun *run) {
    preview_stop(&run->preview);
    ARRAY_FREE(&run->trial.path);
    *run = (StepTrialRun){.begun = false};
}
