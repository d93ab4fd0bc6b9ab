#include "cli/run.h"
#include "runtime/game/level_offer.h"

static bool check_path(const char *path, Error *error) {
    if (!string_ends_with_any_case(path, ".json"))
        return FAIL_VALUE(error, "%s: a level's name ends in .json", path);
    Path folder = path_folder(path);
    return file_info(folder.text).kind == FILE_FOLDER ||
           FAIL(error, "%s: there is no folder %s", path, folder.text);
}

static bool run(const Arguments *arguments, Error *error) {
    const char *path = arguments->operands.count ? arguments->operands.items[0] : NULL;
    if (path && !check_path(path, error))
        return false;
    LaunchOptions options;
    bool done = launch_read_live(&options, "doodle", arguments, error) &&
                level_offer(path ? path : "", false, &options.share.data, error) &&
                run_in_window(&options.launch, arguments, "level", error);
    launch_free(&options);
    return done;
}

const Command command_edit = {
    .name = "edit",
    .operands = "[FILE.json]",
    .most_operands = 1,
    .summary = "make or change a level of Doodle",
    .options =
        (const Option *const[]){&OPTION_SET, &OPTION_MOD, &OPTION_SCREENSHOT, &OPTION_FRAMES, NULL},
    .run = run,
};
