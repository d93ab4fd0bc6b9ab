#include "cli/commands/cmd_check.h"

#include "base/format/json_writer.h"
#include "lab/flap/passability.h"
#include "lab/playtest.h"
#include "platform/capture/picture.h"

#include <inttypes.h>

enum { DEFAULT_TICKS = 1200, DEFAULT_PIPES = 100 };

static const Option OPTION_TICKS = {"ticks", "N", "how many ticks to play at random (default 1200)",
                                    0};
static const Option OPTION_PIPES = {"pipes", "N", "how many pipes to fly through (default 100)", 0};

typedef enum { RESULT_OK, RESULT_UNSURE, RESULT_WARNING, RESULT_FAILED } Result;

typedef struct {
    const Launch *launch;
    Playtest playtest;
    int64_t ticks, pipes;
    bool as_json, asks_for_pipes;
    Text findings; // the JSON list so far
    size_t failures;
    Error first_failure;
} Checker;

static void note(Checker *checker, const char *part, Result result, const char *text) {
    static const char *const words[] = {"ok", "unsure", "warning", "failed"};
    if (result == RESULT_FAILED && !checker->failures++)
        error_set(&checker->first_failure, ERROR_FAULT, "%s", text);
    Text *findings = &checker->findings;
    if (checker->as_json) {
        json_begin_object(findings, NULL);
        json_put_string(findings, "part", part);
        json_put_string(findings, "result", words[result]);
        json_put_string(findings, "text", text);
        json_end_object(findings);
        return;
    }
    text_add_printable(findings, text);
    printf("%-7s %-7s %s\n", words[result], part, text_string(findings));
    fflush(stdout);
    text_clear(findings);
}

static bool note_outcome(Checker *checker, const char *part, bool passed, const char *summary,
                         const Error *error) {
    note(checker, part, passed ? RESULT_OK : RESULT_FAILED, passed ? summary : error->text);
    return passed;
}

static void note_loaded(Checker *checker, const Game *game) {
    int64_t files = (int64_t)game_setup(game)->files.count;
    int64_t tunables = (int64_t)game_tunables(game)->all.count;
    note(checker, "script", RESULT_OK,
         path_format("%.200s: %" PRId64 " file%s, %" PRId64 " tunable%s",
                     game_world(game)->rules->title, files, plural(files), tunables,
                     plural(tunables))
             .text);
}

static bool check_play(Checker *checker) {
    Error error;
    Playtest *playtest = &checker->playtest;
    bool passed = playtest_mash(playtest, checker->ticks, &error);
    Text summary = {0};
    text_add_format(&summary, "%" PRId64 " tick%s at random, through", playtest->ticks,
                    plural(playtest->ticks));
    for (size_t i = 0; i < playtest->states.count; i++)
        text_add_format(&summary, "%s %s", i ? "," : "", playtest->states.items[i].text);
    note_outcome(checker, "play", passed, summary.bytes, &error);
    text_free(&summary);
    return passed;
}

// The course is then flown, which reaches handlers and scores that random play does not.
static void check_pipes(Checker *checker) {
    Game *game = checker->playtest.game;
    GameStart start = {.setup = game_setup(game),
                       .seed = checker->launch->seed,
                       .start_score = checker->launch->start_score,
                       .data = checker->launch->data};
    Passage passage = {0};
    Error error;
    if (passability_search(&start, checker->pipes, &passage, &error) &&
        playtest_follow(&checker->playtest, &passage.presses, &error))
        note(checker, "pipes",
             passage.verdict == COURSE_PASSABLE     ? RESULT_OK
             : passage.verdict == COURSE_IMPOSSIBLE ? RESULT_FAILED
                                                    : RESULT_UNSURE,
             passage.text);
    else
        note(checker, "pipes", RESULT_FAILED, error.text);
    passage_free(&passage);
}

static void run_own_checks(Checker *checker, const OwnChecks *checks) {
    for (size_t i = 0; i < checks->count; i++) {
        Error error;
        bool passed = playtest_run_check(&checker->playtest, &checks->items[i], &error) ||
                      FAIL_AT(&error, "%s", checks->items[i].name);
        note_outcome(checker, "check", passed, checks->items[i].name, &error);
    }
}

// This comes last, because play may name more of them.
static void check_assets(Checker *checker, Game *game) {
    Error error;
    bool passed = playtest_find_assets(game, &error) && picture_check_assets(game, &error);
    const Assets *assets = game_assets(game);
    int64_t images = 0, sounds = 0;
    for (size_t i = 0; i < assets->all.count; i++) {
        images += assets->all.items[i].kind == ASSET_IMAGE;
        sounds += assets->all.items[i].kind == ASSET_SOUND;
    }
    Path summary = path_format("%" PRId64 " image%s, %" PRId64 " sound%s", images, plural(images),
                               sounds, plural(sounds));
    note_outcome(checker, "assets", passed, summary.text, &error);
}

static void check_game(Checker *checker, Game *game) {
    Picture *picture = picture_open(game_assets(game));
    checker->playtest = (Playtest){
        .game = game, .metrics = picture_metrics(picture), .seed = checker->launch->seed};
    OwnChecks checks = playtest_own_checks(game);
    bool has_pipes = game_world(game)->rules->has_pipes;
    if (checker->asks_for_pipes && !has_pipes)
        report("--pipes does nothing here, because this game has no pipes");
    note_loaded(checker, game);
    if (check_play(checker)) {
        if (has_pipes && checker->pipes)
            check_pipes(checker);
        run_own_checks(checker, &checks);
    }
    for (size_t i = 0; i < game_warnings(game)->count; i++)
        note(checker, "script", RESULT_WARNING, game_warnings(game)->items[i]);
    picture_close(picture);
    check_assets(checker, game);
    ARRAY_FREE(&checks);
    playtest_free(&checker->playtest);
}

bool check_quietly(const Launch *launch, Game *game, Error *error) {
    Checker checker = {launch, .ticks = DEFAULT_TICKS, .pipes = DEFAULT_PIPES, .as_json = true};
    check_game(&checker, game);
    text_free(&checker.findings);
    *error = checker.first_failure;
    return !checker.failures;
}

static void print_as_json(const Checker *checker) {
    Text json = {0};
    json_begin_object(&json, NULL);
    json_put_bool(&json, "ok", !checker->failures);
    json_begin_array(&json, "findings");
    json_put_encoded(&json, NULL, text_string(&checker->findings));
    json_end_array(&json);
    json_end_object(&json);
    print_json(&json);
}

static bool conclude(const Checker *checker, Error *error) {
    if (checker->as_json)
        print_as_json(checker);
    *error = checker->first_failure;
    return !checker->failures;
}

static bool check_launch(Checker *checker, Error *error) {
    Session *session = session_open(checker->launch, error);
    if (!session && (error->kind == ERROR_BAD_VALUE || !checker->as_json))
        return false;
    if (session) {
        check_game(checker, session_game(session));
        session_close(session);
    } else {
        note(checker, "script", RESULT_FAILED, error->text);
    }
    return conclude(checker, error);
}

static bool run(const Arguments *arguments, Error *error) {
    LaunchOptions options = {0};
    Checker checker = {.launch = &options.launch,
                       .ticks = DEFAULT_TICKS,
                       .pipes = DEFAULT_PIPES,
                       .asks_for_pipes = option_text(arguments, &OPTION_PIPES),
                       .as_json = option_text(arguments, &OPTION_JSON)};
    bool passed = option_integer(arguments, &OPTION_TICKS, 0, INT32_MAX, &checker.ticks, error) &&
                  option_integer(arguments, &OPTION_PIPES, 0, 10000, &checker.pipes, error) &&
                  launch_read(&options, arguments->operands.items[0], arguments, error) &&
                  check_launch(&checker, error);
    launch_free(&options);
    text_free(&checker.findings);
    return passed;
}

const Command command_check = {
    .name = "check",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "look for errors and impassable pipes, and run the game's checks",
    .options =
        (const Option *const[]){GAME_OPTIONS, &OPTION_TICKS, &OPTION_PIPES, &OPTION_JSON, NULL},
    .run = run,
};
