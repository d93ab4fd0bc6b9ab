// A slip on the command line must not cost a person a file, or an hour's play that turns out to
// have nowhere to go.
#include "cli/command.h"
#include "files/asset_format.h"
#include "files/overwrite.h"
#include "runtime/record/recording_format.h"

static bool names_a_file(const Option *option) {
    return option->argument && string_starts_with(option->argument, "FILE");
}

static bool check_unshared(const Arguments *arguments, const Option *output, const char *path,
                           Error *error) {
    for (size_t i = 0; i < arguments->operands.count; i++)
        if (file_info(path).kind == FILE_REGULAR &&
            overwrite_is_same_file(path, arguments->operands.items[i]))
            return FAIL_VALUE(error, "--%s would overwrite %s", output->name, path);
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption *other = &arguments->options.items[i];
        if (other->option != output && names_a_file(other->option) &&
            overwrite_is_same_file(path, other->value))
            return FAIL_VALUE(error, "--%s and --%s both name %s", output->name,
                              other->option->name, path);
    }
    return true;
}

// A game that does not load writes nothing, and the command itself says why.
static bool check_against(const GameStart *start, const char *path, Error *error) {
    Game *game = game_open(start, IGNORE_ERROR("the command reports it"));
    bool unread = !game || overwrite_check(game_setup(game), game_assets(game), path, error);
    game_close(game);
    return unread;
}

static bool check_against_recording(const char *file, const char *path, Error *error) {
    Recording recording;
    bool unread = !recording_read(file, &recording, IGNORE_ERROR("the command reports it")) ||
                  check_against(&(GameStart){recording.setup, recording.seed,
                                             .data = &recording.data, .from_recording = true},
                                path, error);
    recording_free(&recording);
    return unread;
}

static bool check_against_game(const char *game, const Arguments *arguments, const char *path,
                               Error *error) {
    LaunchOptions options;
    const Launch *launch = &options.launch;
    bool unread = true;
    if (launch_read(&options, game, arguments, IGNORE_ERROR("the command reports it"))) {
        Setup *setup = setup_create(launch->games, launch->settings);
        unread =
            check_against(&(GameStart){setup, launch->seed, .data = launch->data}, path, error);
        setup_release(setup);
    }
    launch_free(&options);
    return unread;
}

// It takes a load of its own, which a new file that is no picture can do without.
static bool check_unread(const Arguments *arguments, const Option *output, const char *path,
                         Error *error) {
    if (file_info(path).kind != FILE_REGULAR && !asset_kind_of_name(path, &(AssetKind){0}))
        return true;
    const char *game = arguments->operands.count ? arguments->operands.items[0] : "flappy";
    bool unread = recording_recognise(game) ? check_against_recording(game, path, error)
                                            : check_against_game(game, arguments, path, error);
    return unread || FAIL_AT(error, "--%s", output->name);
}

static bool check_output(const Arguments *arguments, const Option *output, Error *error) {
    const char *path = option_text(arguments, output);
    if (!path || file_info(path).kind == FILE_SPECIAL)
        return true;
    if (string_equal(path, "-") && option_text(arguments, &OPTION_JSON))
        return FAIL_VALUE(error, "--%s - and --json cannot both have stdout", output->name);
    if (string_ends_with_any_case(path, ".lua"))
        return FAIL_VALUE(error, "--%s names a file to write, and %s is a script's name",
                          output->name, path);
    FileWriter trial;
    if (!check_unshared(arguments, output, path, error) ||
        !check_unread(arguments, output, path, error) || !file_begin(&trial, path, error))
        return false;
    file_discard(&trial);
    return true;
}

bool outputs_check(const Arguments *arguments, const Option *const *outputs, Error *error) {
    for (; *outputs; outputs++)
        if (!check_output(arguments, *outputs, error))
            return false;
    return true;
}
