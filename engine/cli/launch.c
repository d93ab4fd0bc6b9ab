#include "base/fresh.h"
#include "cli/command.h"
#include "runtime/game/level.h"
#include "runtime/record/recording_format.h"

const Option OPTION_SEED = {"seed", "N",
                            "the random seed (default: random in a window, otherwise 1)", 0};
const Option OPTION_SET = {"set", "NAME=VALUE", "override a tunable; may be repeated", 0};
const Option OPTION_PRESET = {"preset", "NAME", "use one of the game's presets", 0};
const Option OPTION_MOD = {"mod", "GAME", "apply a variant to the game; may be repeated", 0};
const Option OPTION_LEVEL = {"level", "FILE", "play this level", 0};
const Option OPTION_START_SCORE = {"start-score", "N", "start each round at this score", 0};
const Option OPTION_STEP = {"step", "N", "open a lesson at this step", 0};
const Option OPTION_INPUT = {"input", "FILE", "play the events in an input file", 0};
const Option OPTION_RECORD = {"record", "FILE", "save a recording of the run", 0};
const Option OPTION_TRACE = {"trace", "FILE",
                             "log every tick as JSON Lines, or CSV for a .csv; - is stdout", 0};
const Option OPTION_SCREENSHOT = {"screenshot", "FILE.png", "save the last frame", 0};
const Option OPTION_JSON = {"json", NULL, "print the result as one JSON object", 0};

enum { HEADLESS_SEED = 1 };

static bool read_game(LaunchOptions *options, const char *game, Error *error) {
    if (recording_recognise(game))
        return FAIL(error, "%s: a recording, not a game; see `pipit replay --help`", game);
    if (file_info(game).kind != FILE_MISSING || !share_is_code(game)) {
        *ARRAY_PUSH(&options->games) = game;
        return true;
    }
    if (!share_decode(game, &options->share, error))
        return false;
    for (size_t i = 0; i < options->share.located.count; i++)
        *ARRAY_PUSH(&options->games) = options->share.located.items[i];
    return true;
}

// A later number replaces an earlier one, as is usual. But two files, or two presets, look as if
// both would be used.
static bool check_given_once(const Arguments *arguments, const GivenOption *given, Error *error) {
    const char *last = option_text(arguments, given->option);
    bool single = given->option == &OPTION_PRESET || option_names_a_file(given->option);
    return !single || string_equal(given->value, last) ||
           FAIL_VALUE(error, "--%s is given twice, as %s and as %s; choose one",
                      given->option->name, given->value, last);
}

static bool read_repeated(LaunchOptions *options, const Arguments *arguments, Error *error) {
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption *given = &arguments->options.items[i];
        Setting setting;
        if (!check_given_once(arguments, given, error))
            return false;
        if (given->option == &OPTION_MOD)
            *ARRAY_PUSH(&options->games) = given->value;
        if (given->option != &OPTION_SET)
            continue;
        if (!setting_parse(given->value, &setting, error))
            return FAIL_AT(error, "--set");
        settings_put(&options->share.settings, setting);
    }
    return true;
}

static bool read_level(InputLog *data, const char *path, Error *error) {
    if (!path)
        return true;
    input_log_remove(data, 0, data->count);
    return level_read(path, data, error);
}

Game *launch_try(const Launch *launch) {
    Setup *setup = setup_create(launch->games, launch->settings);
    Game *game = game_open(&(GameStart){setup, launch->seed, .data = launch->data},
                           IGNORE_ERROR("the command's own load reports it"));
    setup_release(setup);
    return game;
}

static bool check_level_is_wanted(const Launch *launch, const Arguments *arguments, Error *error) {
    Game *game = option_text(arguments, &OPTION_LEVEL) ? launch_try(launch) : NULL;
    bool wanted = !game;
    for (size_t i = 0; !wanted && i < game_setup(game)->files.count; i++)
        wanted = strstr(text_string(&game_setup(game)->files.items[i]->text), "@level");
    game_close(game);
    return wanted ||
           FAIL_VALUE(error, "--level does nothing for %s, which never reads saved \"@level\"",
                      launch->games.names[0]);
}

static bool read_launch(LaunchOptions *options, const char *game, const Arguments *arguments,
                        uint64_t default_seed, Error *error) {
    *options = (LaunchOptions){0};
    if (!read_game(options, game, error) || !read_repeated(options, arguments, error) ||
        !read_level(&options->share.data, option_text(arguments, &OPTION_LEVEL), error))
        return false;
    Launch *launch = &options->launch;
    *launch = share_launch(&options->share, default_seed);
    launch->games = (GameNames){options->games.items, options->games.count};
    launch->preset = option_text(arguments, &OPTION_PRESET);
    launch->record_to = option_text(arguments, &OPTION_RECORD);
    int64_t seed = (int64_t)launch->seed;
    if (!option_integer(arguments, &OPTION_SEED, 0, INT64_MAX, &seed, error))
        return false;
    launch->seed = (uint64_t)seed;
    int64_t step = (int64_t)launch->step;
    if (!option_integer(arguments, &OPTION_STEP, 1, 10000, &step, error))
        return false;
    launch->step = (size_t)step;
    return option_number(arguments, &OPTION_START_SCORE, 0, 1e9, &launch->start_score, error);
}

bool launch_read_unplayed(LaunchOptions *options, const char *game, const Arguments *arguments,
                          Error *error) {
    return read_launch(options, game, arguments, HEADLESS_SEED, error);
}

bool launch_read(LaunchOptions *options, const char *game, const Arguments *arguments,
                 Error *error) {
    return read_launch(options, game, arguments, HEADLESS_SEED, error) &&
           check_level_is_wanted(&options->launch, arguments, error);
}

bool launch_read_live(LaunchOptions *options, const char *game, const Arguments *arguments,
                      Error *error) {
    bool read = read_launch(options, game, arguments, fresh_seed(), error);
    options->launch.live = options->launch.watch = true;
    return read && check_level_is_wanted(&options->launch, arguments, error);
}

void launch_free(LaunchOptions *options) {
    ARRAY_FREE(&options->games);
    share_free(&options->share);
}
