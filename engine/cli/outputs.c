// Checks the files that a command will write before it starts, so that a mistake neither overwrites
// an input nor comes to light after an hour's play.
#include "cli/command.h"
#include "files/asset_format.h"
#include "files/overwrite.h"
#include "runtime/record/recording_format.h"

static bool check_unshared(const Arguments *arguments, const Option *output, const char *path,
                           Error *error) {
    for (size_t i = 0; i < arguments->operands.count; i++)
        if (file_info(path).kind == FILE_REGULAR &&
            overwrite_is_same_file(path, arguments->operands.items[i]))
            return FAIL_VALUE(error, "--%s would overwrite %s", output->name, path);
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption *other = &arguments->options.items[i];
        if (other->option != output && option_names_a_file(other->option) &&
            overwrite_is_same_file(path, other->value))
            return FAIL_VALUE(error, "--%s and --%s both name %s", output->name,
                              other->option->name, path);
    }
    return true;
}

static Game *try_recording(const char *path) {
    Recording recording;
    Error *error = IGNORE_ERROR("the command's own load reports it");
    Game *game = NULL;
    if (recording_read(path, &recording, error)) {
        GameStart start = recording_start(&recording);
        game = game_open(&start, error);
    }
    recording_free(&recording);
    return game;
}

// NULL if it does not load, and then the command writes nothing.
static Game *try_game(const Arguments *arguments) {
    const char *name = arguments->operands.count ? arguments->operands.items[0] : "flappy";
    if (recording_recognise(name))
        return try_recording(name);
    LaunchOptions options;
    bool read =
        launch_read_unplayed(&options, name, arguments, IGNORE_ERROR("the command reports it"));
    Game *game = read ? launch_try(&options.launch) : NULL;
    launch_free(&options);
    return game;
}

// Refuses a file that the game reads. That needs a load, so a new file that is no asset skips it.
static bool check_unread(const Arguments *arguments, const Option *output, const char *path,
                         Error *error) {
    if (file_info(path).kind != FILE_REGULAR && !asset_kind_of_name(path, &(AssetKind){0}))
        return true;
    Game *game = try_game(arguments);
    bool unread = !game || overwrite_check(game_setup(game), game_assets(game), path, error);
    game_close(game);
    return unread || FAIL_AT(error, "--%s", output->name);
}

// Other programs go by the name, and would take the file for a damaged one.
static bool check_ending(const Option *output, const char *path, Error *error) {
    static const char *const others[] = {".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".svg", ".pdf"};
    for (size_t i = 0; i < COUNT_OF(others) && string_equal(output->argument, "FILE.png"); i++)
        if (string_ends_with_any_case(path, others[i]))
            return FAIL_VALUE(error, "--%s writes a PNG, so its name cannot end in %s",
                              output->name, others[i]);
    return true;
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
    if (!check_ending(output, path, error) || !check_unshared(arguments, output, path, error) ||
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
