// Runs a lesson. Coming to a step gives the game that step's values and starts it afresh, so a step
// looks the same however it was reached.
#include "runtime/preview/step_trial.h"
#include "studio/lesson/lesson_state.h"
#include "studio/measure/measuring.h"
#include "studio/tuning/tuning_step.h"

enum { ROOMY_WIDTH = 1024, ROOMY_HEIGHT = 768 };

bool teaching_is_on(const Studio *studio) {
    return ((const Teaching *)studio_state(studio, &tool_lesson))->count > 0;
}

bool teaching_hides_path(const Studio *studio) {
    const Teaching *teaching = studio_state(studio, &tool_lesson);
    return teaching->count > 0 && FIND_NAMED(&teaching->step.overlays, "path") == NOT_FOUND;
}

static void copy_step(void *context, Script *script) {
    Teaching *teaching = context;
    teaching->count = script_step_count(script);
    if (teaching->count == 0)
        return;
    teaching->index = teaching->index < teaching->count ? teaching->index : teaching->count - 1;
    teaching->step = *script_step(script, teaching->index);
}

static void read_step(Studio *studio, Teaching *teaching) {
    game_inspect(session_game(studio->session), copy_step, teaching,
                 IGNORE_ERROR("copying a step cannot fail"));
}

// A question with no values of its own is about what the step will do, so the step must wait.
static bool is_waiting(const Teaching *teaching) {
    return *teaching->step.question && !teaching->revealed &&
           teaching->step.answer_values.count == 0;
}

// The step's own presses.

static Tick ticks_in(const Session *session, double seconds) {
    return rules_ticks(game_world(session_game(session))->rules, seconds * 1000);
}

static bool make_presses(void *context, Session *session, Error *error) {
    const Teaching *teaching = context;
    Tick now = game_world(session_game(session))->tick - teaching->began;
    for (size_t i = 0; teaching->count > 0 && !teaching->taken_over && i < teaching->step.cue_count;
         i++) {
        Input input;
        if (cue_input(&teaching->step.cues[i], game_world(session_game(session))->rules, now,
                      &input) &&
            !session_apply(session, &input, error))
            return false;
    }
    return true;
}

static void stop_on_time(void *context, Session *session) {
    const Teaching *teaching = context;
    Tick now = game_world(session_game(session))->tick - teaching->began;
    if (teaching->count > 0 && !teaching->taken_over &&
        now == ticks_in(session, teaching->step.seconds))
        session_pause(session);
}

static void release_actions(Studio *studio) {
    const World *world = studio_world(studio);
    for (size_t i = 0; i < world->actions.count; i++)
        if (world->actions.items[i].held)
            session_apply(
                studio->session,
                &(Input){.kind = INPUT_UP, .name = world->rules->actions.items[i].name.text},
                IGNORE_ERROR("a tick that follows reports it"));
}

static bool take_over(Studio *studio, void *state, const UiEvent *event) {
    Teaching *teaching = state;
    if (teaching->count == 0 || event->kind != UI_DOWN || event_has_pointer(event))
        return false;
    bool is_the_games = session_binds(studio->session, event->button);
    if (!is_the_games && event_is_key(event, "r")) {
        teaching->request = LESSON_RUN_AGAIN;
        return true;
    }
    if (is_the_games && !event->modifiers && !teaching->taken_over && !is_waiting(teaching)) {
        teaching->taken_over = true;
        session_resume(studio->session);
        release_actions(studio);
    }
    return false;
}

// Setting up.

static void run_again(Studio *studio, Teaching *teaching) {
    Session *session = studio->session;
    if (session_restart(session, studio_world(studio)->start_score,
                        IGNORE_ERROR("the session shows it as its fault")))
        release_actions(studio);
    teaching->began = studio_world(studio)->tick;
    teaching->values = settings_hash(session_settings(session));
    teaching->taken_over = false;
    if (is_waiting(teaching))
        session_pause(session);
}

static void put_values(Settings *settings, const Teaching *teaching) {
    const LessonStep *step = &teaching->step;
    settings_put_all(settings, step->values.items, step->values.count);
    if (teaching->revealed)
        settings_put_all(settings, step->answer_values.items, step->answer_values.count);
}

// A link's values win over the step's. Those that the step also sets apply to this step alone.
static void apply_shared_values(Settings *settings, Teaching *teaching, const Settings *own) {
    settings_put_all(settings, teaching->given.items, teaching->given.count);
    for (size_t i = 0; i < own->count; i++)
        settings_drop(&teaching->given, own->items[i].name.text);
}

void teaching_add_step(const Studio *studio, Share *share) {
    const Teaching *teaching = studio_state(studio, &tool_lesson);
    const Settings *now = session_settings(studio->session);
    Settings own = {0};
    if (teaching->count > 0)
        put_values(&own, teaching);
    bool changed = false;
    for (size_t i = 0; i < own.count; i++) {
        size_t index = FIND_NAMED(now, own.items[i].name.text);
        settings_drop(&share->settings, own.items[i].name.text);
        if (index != NOT_FOUND &&
            !string_equal(now->items[index].value.text, own.items[i].value.text)) {
            settings_put(&share->settings, now->items[index]);
            changed = true;
        }
    }
    share->step = changed || teaching->index > 0 ? teaching->index + 1 : 0;
    ARRAY_FREE(&own);
}

static void set_values(Studio *studio, Teaching *teaching) {
    Settings settings = settings_copy(&teaching->given), own = {0};
    put_values(&settings, teaching);
    put_values(&own, teaching);
    if (teaching->as_shared)
        apply_shared_values(&settings, teaching, &own);
    teaching->as_shared = false;
    Error error;
    if (!settings_equal(&settings, session_settings(studio->session)) &&
        !session_set(studio->session, &settings, &error) && error.kind != ERROR_FAULT)
        studio_show_error(studio, &error); // the session shows a fault itself
    StepChoice step = {teaching->index, teaching->revealed};
    tuning_enter_step(studio, teaching->count > 0 ? &step : NULL, &own);
    ARRAY_FREE(&settings);
    ARRAY_FREE(&own);
}

// Editing a tunable's default removes any setting that overrode it.
static bool has_lost_a_value(const Studio *studio, const Teaching *teaching) {
    Settings all = settings_copy(session_settings(studio->session));
    put_values(&all, teaching);
    bool lost = all.count > session_settings(studio->session)->count;
    ARRAY_FREE(&all);
    return lost;
}

static void show_overlays(Studio *studio, const StepNames *overlays) {
    Text names = {0}, of_lab = {0};
    for (size_t i = 0; i < overlays->count; i++) {
        const char *name = overlays->items[i].text;
        if (string_equal(name, "reach") || string_equal(name, "slack"))
            text_add_format(&of_lab, "%s ", name);
        else if (!string_equal(name, "grid") && !string_equal(name, "path"))
            text_add_format(&names, "%s ", name);
    }
    studio_open_tool(studio, "overlays", text_string(&names),
                     IGNORE_ERROR("the step's names were checked at loading"));
    studio_open_tool(studio, "reach", text_string(&of_lab), IGNORE_ERROR("it takes any names"));
    text_free(&of_lab);
    measuring_of(studio)->shows_grid = FIND_NAMED(overlays, "grid") != NOT_FOUND;
    text_free(&names);
}

static void show_graphs(Studio *studio, const LessonStep *step, size_t index) {
    Measuring *measuring = measuring_of(studio);
    Selection *selection = &measuring->sampler.selection;
    *selection =
        (Selection){.bodies.count = step->bodies.count, .graphs.count = step->graphs.count};
    for (size_t i = 0; i < step->bodies.count; i++)
        selection->bodies.items[i].kind = step->bodies.items[i];
    for (size_t i = 0; i < step->graphs.count; i++)
        selection->graphs.items[i] = step->graphs.items[i];
    measuring->step = name_of(path_format("%zu. %s", index + 1, step->title).text);
    memset(measuring->slopes, 0, sizeof measuring->slopes);
    measuring->shows_graphs = step->graphs.count > 0;
    measuring->seconds = (double)ticks_in(studio->session, lesser(step->seconds, SAMPLED_SECONDS)) /
                         studio_world(studio)->rules->tick_rate;
    sampler_clear(&measuring->sampler);
}

static void set_up(Studio *studio, Teaching *teaching) {
    read_step(studio, teaching);
    if (!teaching->revealed) { // an answer keeps the run before it on the graphs
        show_overlays(studio, &teaching->step.overlays);
        show_graphs(studio, &teaching->step, teaching->index);
        teaching->scroll.offset = 0;
    }
    teaching->scrolls_to_answer = teaching->revealed;
    session_set_speed(studio->session, teaching->step.speed);
    set_values(studio, teaching);
    run_again(studio, teaching);
}

static void follow_game(Studio *studio, void *state) {
    Teaching *teaching = state;
    bool was_lesson = teaching->count > 0;
    uint64_t game = session_status(studio->session)->games;
    if (teaching->game == game)
        return;
    ARRAY_FREE(&teaching->given);
    *teaching = (Teaching){.game = game, .given = settings_copy(session_settings(studio->session))};
    size_t step = session_status(studio->session)->step;
    teaching->as_shared = step > 0;
    teaching->index = step > 0 ? step - 1 : 0;
    if (was_lesson) {
        show_overlays(studio, &(StepNames){0});
        session_set_speed(studio->session, 1);
    }
}

// An edit to the step that is showing sets it up again; any other leaves the run alone.
static void follow_script(Studio *studio, Teaching *teaching) {
    bool was_lesson = teaching->count > 0;
    Hash before = hash_bytes(HASH_START, &teaching->step, sizeof teaching->step);
    read_step(studio, teaching);
    if (teaching->count == 0 && was_lesson) {
        teaching->step = (LessonStep){0};
        set_values(studio, teaching);
    }
    if (teaching->count == 0)
        return;
    teaching->wants_room |= !was_lesson;
    if (!was_lesson || has_lost_a_value(studio, teaching) ||
        before != hash_bytes(HASH_START, &teaching->step, sizeof teaching->step)) {
        teaching->revealed = false;
        teaching->request = LESSON_SET_UP;
    }
}

static void enlarge_window(Studio *studio) {
    const Host *host = studio->host;
    WindowState window = studio_window(studio);
    if (!window.full_screen)
        host->resize(host->context, fmaxf(window.width, ROOMY_WIDTH * window.scale),
                     fmaxf(window.height, ROOMY_HEIGHT * window.scale));
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Teaching *teaching = state;
    const SessionStatus *status = session_status(studio->session);
    if (teaching->wants_room) // a frame late, once the window has fitted itself to the game
        enlarge_window(studio);
    teaching->wants_room = false;
    if (teaching->loads != status->loads + 1 && teaching->request != LESSON_SET_UP)
        follow_script(studio, teaching);
    if (teaching->count > 0 && !status->replaying) {
        bool is_stale = teaching->step.seconds > 0 && !teaching->taken_over &&
                        teaching->values != settings_hash(session_settings(studio->session));
        if (teaching->request == LESSON_SET_UP)
            set_up(studio, teaching);
        else if (teaching->request == LESSON_RUN_AGAIN || is_stale)
            run_again(studio, teaching);
    }
    teaching->count *= !status->replaying;
    teaching->request = LESSON_STAY;
    teaching->loads = status->loads + 1;
}

// Moving. Each takes effect at once, so that two quick clicks go two places.

static void turn_to(Studio *studio, Teaching *teaching, size_t index, bool revealed) {
    teaching->index = index;
    teaching->revealed = revealed;
    set_up(studio, teaching);
}

void teaching_forward(Studio *studio, void *state) {
    Teaching *teaching = state;
    if (teaching->count > 0 && *teaching->step.question && !teaching->revealed)
        turn_to(studio, teaching, teaching->index, true);
    else if (teaching->index + 1 < teaching->count)
        turn_to(studio, teaching, teaching->index + 1, false);
}

void teaching_back(Studio *studio, void *state) {
    Teaching *teaching = state;
    if (teaching->count > 0)
        turn_to(studio, teaching, teaching->index - (teaching->index > 0 && !teaching->revealed),
                false);
}

// The argument is the number of a step. A game that has just been opened is caught up with first.
static bool open_step(Studio *studio, void *state, const char *argument, Error *error) {
    Teaching *teaching = state;
    double number = 0;
    follow_game(studio, teaching);
    follow_script(studio, teaching);
    if (!argument || !number_parse(argument, &number) || number < 1 ||
        number > (double)teaching->count)
        return FAIL_VALUE(error, "this game has no step %s", argument ? argument : "");
    teaching->index = (size_t)number - 1;
    teaching->request = LESSON_SET_UP;
    return true;
}

static void start(Studio *studio, void *state) {
    session_add_driver(studio->session, (Driver){state, make_presses, stop_on_time, false});
    follow_game(studio, state);
    update(studio, state, 0);
}

static void stop(Studio *studio, void *state) {
    Teaching *teaching = state;
    session_remove_driver(studio->session, teaching);
    ARRAY_FREE(&teaching->given);
}

static bool is_lesson(Studio *studio, void *state) {
    (void)state;
    return teaching_is_on(studio);
}

static const ToolKey KEYS[] = {
    {"page_down", "The answer, or the next step", teaching_forward, .listed = is_lesson},
    {"page_up", "The step before", teaching_back, .listed = is_lesson},
    {0},
};

const Tool tool_lesson = {
    .order = 50,
    .state_size = sizeof(Teaching),
    .start = start,
    .stop = stop,
    .switched = follow_game,
    .open = open_step,
    .keys = KEYS,
    .event = take_over,
    .update = update,
    .beside = {lesson_page_width, lesson_page},
};
