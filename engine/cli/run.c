#include "cli/run.h"

#include "base/format/json_writer.h"
#include "base/os/system.h"
#include "build_info.h"
#include "cli/bot_option.h"
#include "platform/app.h"
#include "platform/capture/picture.h"
#include "runtime/record/trace.h"
#include "runtime/session/input_file.h"

#include <inttypes.h>

const Option OPTION_FRAMES = {"frames", "N", "quit after N frames", 0};
const Option OPTION_UNCAPPED = {"uncapped", NULL, "run one tick a frame, without waiting", 0};
const Option OPTION_PLAYER = {"player", NULL, "hide the studio, as an exported game does", 0};

const Option OPTION_GHOST = {"ghost", "FILE", "race a recording, or `best` for your best round", 0};
const Option OPTION_COMPARE = {"compare", "PRESET,...",
                               "also show these presets as ghosts, with your presses", 0};

static const Option *const OUTPUTS[] = {&OPTION_RECORD, &OPTION_TRACE, &OPTION_SCREENSHOT, NULL};

typedef struct {
    Session *session;
    InputFile *input;
    Bot *bot;
    Trace *trace;
} Run;

static bool attach_input(Run *run, const char *path, Error *error) {
    run->input = path ? input_file_read(path, session_game(run->session), error) : NULL;
    if (run->input)
        session_add_driver(run->session, input_file_driver(run->input));
    return run->input || !path;
}

static bool attach_trace(Run *run, const char *path, bool live, Error *error) {
    run->trace = path ? trace_open(path, session_game(run->session), live, error) : NULL;
    if (run->trace)
        session_add_driver(run->session, trace_driver(run->trace));
    return run->trace || !path;
}

static bool run_open(Run *run, const Launch *launch, const Arguments *arguments, Error *error) {
    run->session = session_open(launch, error);
    return run->session && attach_input(run, option_text(arguments, &OPTION_INPUT), error) &&
           bot_attach(run->session, arguments, &run->bot, error) &&
           attach_trace(run, option_text(arguments, &OPTION_TRACE), launch->live, error);
}

// If the run was not `done`, these two keep its error. What it played is still recorded, but a run
// that never began does not replace an older recording.
static bool run_finish(Run *run, bool done, Error *error) {
    if (!done && game_world(session_game(run->session))->tick == 0)
        return false;
    return session_finish(run->session,
                          done ? error : IGNORE_ERROR("the run's own error stands")) &&
           done;
}

static bool run_close(Run *run, bool done, Error *error) {
    if (run->session)
        session_close(run->session);
    input_file_free(run->input);
    bot_free(run->bot);
    return trace_close(run->trace, done ? error : IGNORE_ERROR("the run's own error stands")) &&
           done;
}

// Each of these options opens the tool of its own name.
static bool choose_tool(AppOptions *app, const Arguments *arguments, Error *error) {
    static const Option *const openers[] = {&OPTION_GHOST, &OPTION_COMPARE};
    app->tool_argument = arguments->operands.count ? *arguments->operands.items : NULL;
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        const char *argument = option_text(arguments, openers[i]);
        if (!argument)
            continue;
        if (app->player)
            return FAIL_VALUE(error, "--%s needs the studio, which --player leaves out",
                              openers[i]->name);
        if (app->tool)
            return FAIL_VALUE(error, "choose one of --%s and --%s", app->tool, openers[i]->name);
        app->tool = openers[i]->name;
        app->tool_argument = argument;
    }
    return true;
}

// Whether a person will be there to read an error in the window, and no tool needs the game at
// once.
static bool is_interactive(const AppOptions *app, const Arguments *arguments) {
    return !app->tool && !app->screenshot && !option_text(arguments, &OPTION_INPUT) &&
           !option_text(arguments, &OPTION_BOT) && !option_text(arguments, &OPTION_TRACE);
}

// The window has reported the error by the time that it closes.
static bool run_until_it_loads(const Launch *launch, AppOptions app, Error *error) {
    Retry retry;
    Run run = {.session = retry_open(app.retry = &retry, launch, error)};
    if (!run.session || !app_run(run.session, &app, IGNORE_ERROR("the game's own error stands")))
        return run_close(&run, false, error);
    *error = (Error){0};
    return run_close(&run, !retry.wanted && session_finish(run.session, error), error);
}

bool run_in_window(const Launch *launch, const Arguments *arguments, const char *tool,
                   Error *error) {
    AppOptions app = {.uncapped = option_text(arguments, &OPTION_UNCAPPED),
                      .player = option_text(arguments, &OPTION_PLAYER),
                      .screenshot = option_text(arguments, &OPTION_SCREENSHOT),
                      .tool = tool};
    Run run = {0};
    if (!option_integer(arguments, &OPTION_FRAMES, 1, INT32_MAX, &app.frames, error) ||
        !choose_tool(&app, arguments, error) || !outputs_check(arguments, OUTPUTS, error))
        return false;
    if (!run_open(&run, launch, arguments, error))
        return !run.session && is_interactive(&app, arguments)
                   ? run_until_it_loads(launch, app, error)
                   : run_close(&run, false, error);
    bool done = run_finish(&run, app_run(run.session, &app, error), error);
    return run_close(&run, done, error);
}

// With no display.

static bool step(Session *session, Tick ticks, Error *error) {
    for (Tick tick = 0; tick < ticks && !system_interrupted(); tick++)
        if (!session_step(session, error))
            return false;
    return true;
}

static bool check_ending(Game *game, const Launch *launch, Tick ticks, Error *error) {
    Tick reached = game_world(game)->tick;
    if (system_interrupted() && reached < ticks)
        return FAIL(error, "interrupted after tick %" PRId64, reached);
    return !launch->playback || !launch->playback->has_hash ||
           game_hash(game) == launch->playback->hash ||
           FAIL(error, "the replay differs from the recording at its last tick, %" PRId64, reached);
}

static void describe_as_json(Text *out, Game *game, const Launch *launch) {
    const World *world = game_world(game);
    json_begin_object(out, NULL);
    json_put_integer(out, "ticks", world->tick);
    json_put_string(out, "state", world_state(world)->name.text);
    json_put_number(out, "score", world->score);
    json_put_string(out, "hash", hash_text(game_hash(game)).text);
    json_put_integer(out, "seed", (int64_t)world->seed);
    if (launch->playback)
        json_put_bool(out, "verified", launch->playback->can_verify);
    json_end_object(out);
    text_add_string(out, "\n");
}

static void describe_as_text(Text *out, Game *game, const Launch *launch) {
    const World *world = game_world(game);
    text_add_format(out, "%s%" PRId64 " tick%s: ",
                    !launch->playback              ? ""
                    : launch->playback->can_verify ? "verified "
                                                   : "played ",
                    world->tick, plural(world->tick));
    text_add_printable(out, world_state(world)->name.text);
    text_add_format(out, ", score %s, hash %s\n", number_text(world->score).text,
                    hash_text(game_hash(game)).text);
}

static FILE *stream_for_result(const Arguments *arguments) {
    for (const Option *const *output = OUTPUTS; *output; output++) {
        const char *path = option_text(arguments, *output);
        if (path && string_equal(path, "-"))
            return stderr;
    }
    return stdout;
}

bool run_headless(const Launch *launch, const Arguments *arguments, Tick ticks, Error *error) {
    const char *screenshot = option_text(arguments, &OPTION_SCREENSHOT);
    Run run = {0};
    if (!outputs_check(arguments, OUTPUTS, error) || !run_open(&run, launch, arguments, error))
        return run_close(&run, false, error);
    system_catch_interrupts();
    Game *game = session_game(run.session);
    Text result = {0};
    bool done = run_finish(&run, step(run.session, ticks, error), error) &&
                check_ending(game, launch, ticks, error) &&
                (!screenshot || picture_save_game(game, screenshot, error));
    if (done)
        (option_text(arguments, &OPTION_JSON) ? describe_as_json : describe_as_text)(&result, game,
                                                                                     launch);
    done = run_close(&run, done, error);
    if (done)
        fputs(text_string(&result), stream_for_result(arguments));
    text_free(&result);
    return done;
}

static bool verify_recording(const Recording *recording, const Arguments *arguments, Error *error) {
    Launch launch = {.playback = recording};
    if (!recording->can_verify)
        report(
            "pipit: Pipit %s made this recording, and the hash has been redefined since, so it is "
            "played to its end but cannot be verified",
            recording->engine.text);
    if (run_headless(&launch, arguments, (Tick)recording->checks.count, error))
        return true;
    if (!string_equal(recording->engine.text, PIPIT_VERSION)) {
        Error cause = *error;
        error_set(error, cause.kind,
                  "%s (Pipit %s made it, and the simulation may have changed by this one, %s)",
                  cause.text, recording->engine.text, PIPIT_VERSION);
    }
    return false;
}

bool run_recording(const char *path, const Arguments *arguments, bool verify, Error *error) {
    Recording recording;
    Launch watching = {.playback = &recording, .live = true};
    bool done = recording_read(path, &recording, error) &&
                (verify ? verify_recording(&recording, arguments, error)
                        : run_in_window(&watching, arguments, NULL, error));
    recording_free(&recording);
    return done;
}
