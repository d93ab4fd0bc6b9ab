#include "runtime/answers/challenge.h"

#include "runtime/preview/step_trial.h"

typedef struct {
    const AnswerForm *form;
    bool won;
} Verdict;

static bool check_value(const Game *lesson, const LessonStep *step, const Setting *setting,
                        Error *error) {
    if (FIND_NAMED(&step->sliders, setting->name.text) == NOT_FOUND)
        return FAIL(error, "the step has no slider '%s'", setting->name.text);
    double value = 0;
    const Tunable *tunable = tunables_find(game_tunables(lesson), setting->name.text, error);
    if (!tunable || !tunable_parse(tunable, setting->value.text, &value, error))
        return false;
    return tunable->type != TUNABLE_NUMBER || (value >= tunable->min && value <= tunable->max) ||
           FAIL(error, "%s is %s, beyond its slider", tunable_label(tunable), setting->value.text);
}

static Game *open_run(const Game *lesson, const LessonStep *step, const Answer *answer,
                      Error *error) {
    Settings settings = {0};
    settings_put_all(&settings, step->values.items, step->values.count);
    settings_put_all(&settings, answer->values, answer->value_count);
    Setup *setup = setup_with(game_setup(lesson), &settings);
    Game *game = game_open(&(GameStart){.setup = setup, .seed = answer->seed}, error);
    setup_release(setup);
    ARRAY_FREE(&settings);
    return game;
}

static void ask_script(void *context, Script *script) {
    Verdict *verdict = context;
    verdict->won = script_judge(script, verdict->form);
}

bool challenge_judge(const Game *lesson, const LessonStep *step, Answer *answer, Error *error) {
    answer->won = false;
    for (size_t i = 0; i < answer->value_count; i++)
        if (!check_value(lesson, step, &answer->values[i], error))
            return false;
    Game *game = open_run(lesson, step, answer, error);
    bool played = game;
    for (Tick now = 0; played && now < rules_ticks(game_world(game)->rules, step->seconds * 1000);
         now++)
        played = step_play_tick(step, game, now, error);
    Verdict verdict = {&step->form, false};
    played = played && game_call(game, ask_script, &verdict, error);
    game_close(game);
    answer->won = verdict.won;
    return played;
}
