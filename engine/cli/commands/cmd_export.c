#include "cli/commands/cmd_check.h"
#include "cli/with_game.h"
#include "files/user/identity.h"
#include "platform/capture/game_icon.h"
#include "runtime/export/export.h"

static const Option OPTION_FOR = {"for", "TARGET", "web, windows or linux", 0};
static const Option OPTION_OUTPUT = {"output", "FILE",
                                     "where to write it (default: the game's title)", 'o'};
static const Option OPTION_STUDIO = {"studio", NULL, "keep the sliders, rewind and other tools", 0};

enum { MOST_SHOWN = 20 };

static bool read_target(const Arguments *arguments, ExportTarget *target, Error *error) {
    const char *name = option_text(arguments, &OPTION_FOR);
    for (*target = 0; name && *target < TARGET_COUNT; ++*target)
        if (string_equal_any_case(name, TARGET_NAMES[*target]))
            return true;
    return FAIL_VALUE(error, "say --for web, --for windows or --for linux");
}

static bool read_branding(Branding *branding, Game *game, Error *error) {
    branding->title = path_format("%s", game_world(game)->rules->title);
    for (size_t i = 0; i < ICON_SIZE_COUNT; i++)
        if (!game_icon_png(game, ICON_SIZES[i], &branding->icons[i], error))
            return false;
    return true;
}

static void show_left_out(const StringList *names) {
    for (size_t i = 0; i < names->count && i < MOST_SHOWN; i++)
        report("left out  %s", names->items[i]);
    if (names->count > MOST_SHOWN)
        report("left out  and %zu more", names->count - MOST_SHOWN);
}

// The check comes after the icon, which shows the game at its start, and before the files are
// collected, since play may name more of them.
static bool export_game(Export *export, Session *session, const Launch *launch, const char *path,
                        Error *error) {
    Game *game = session_game(session);
    export->attachment.values = settings_copy(session_settings(session));
    if (!read_branding(&export->branding, game, error) || !check_quietly(launch, game, error))
        return FAIL_AT(error, "not exported, because it fails `pipit check`");
    if (!contents_collect(&export->contents, game, error))
        return false;
    export->attachment.slot = identity_slot(launch->games);
    export->attachment.script = export->contents.main;
    Path usual = export_usual_name(export->target, export->branding.title.text);
    if (!export_write(export, path ? path : usual.text, error) ||
        !identity_publish(setup_main(game_setup(game))->path.text, &(Name){""}, error))
        return false;
    show_left_out(&export->contents.left_out);
    if (!path || !string_equal(path, "-"))
        print_path(path ? path : usual.text);
    return true;
}

static bool export_launch(Export *export, const Launch *launch, const char *path, Error *error) {
    if (launch->games.count > 1 || launch->data->count > 0)
        return FAIL_VALUE(error, "an export has no mods or level; make them part of the game");
    Session *session = session_open(launch, error);
    bool done = session && export_game(export, session, launch, path, error);
    if (session)
        session_close(session);
    return done;
}

static void export_free(Export *export) {
    for (size_t i = 0; i < ICON_SIZE_COUNT; i++)
        text_free(&export->branding.icons[i]);
    ARRAY_FREE(&export->attachment.values);
    contents_free(&export->contents);
}

static bool run(const Arguments *arguments, Error *error) {
    const char *path = option_text(arguments, &OPTION_OUTPUT);
    Export export = {.attachment.studio = option_text(arguments, &OPTION_STUDIO)};
    LaunchOptions options = {0};
    bool done = read_target(arguments, &export.target, error) &&
                outputs_check(arguments, (const Option *const[]){&OPTION_OUTPUT, NULL}, error) &&
                export_is_possible(export.target, path, error) &&
                launch_read(&options, arguments->operands.items[0], arguments, error) &&
                export_launch(&export, &options.launch, path, error);
    launch_free(&options);
    export_free(&export);
    return done;
}

const Command command_export = {
    .name = "export",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "make a page or a program that plays with nothing installed",
    .options = (const Option *const[]){&OPTION_FOR, &OPTION_OUTPUT, &OPTION_STUDIO, &OPTION_SET,
                                       &OPTION_PRESET, NULL},
    .run = run,
};
