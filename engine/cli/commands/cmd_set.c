#include "cli/with_game.h"
#include "runtime/author/defaults.h"
#include "runtime/author/share.h"

static bool read_values(const Arguments *arguments, Settings *values, Error *error) {
    for (size_t i = 1; i < arguments->operands.count; i++) {
        Setting setting;
        if (!setting_parse(arguments->operands.items[i], &setting, error))
            return false;
        settings_put(values, setting);
    }
    return true;
}

static bool write_values(const Game *game, const char *name, const Settings *values, Error *error) {
    Error reason = {.text = "a share code has no script of its own"};
    if (share_is_code(name) || !defaults_writable(game, &reason))
        return FAIL(error, "%s; make a variant with `pipit new NAME --from %.200s`, and set that",
                    reason.text, name);
    Text summary = {0}, printable = {0};
    bool written = defaults_write(game, values, &summary, error);
    text_add_printable(&printable, text_string(&summary));
    if (written)
        fputs(summary.length ? printable.bytes : "the script already has those values\n", stdout);
    text_free(&summary);
    text_free(&printable);
    return written;
}

static bool set(Game *game, const Arguments *arguments, Error *error) {
    Settings values = {0};
    bool written = read_values(arguments, &values, error) &&
                   write_values(game, arguments->operands.items[0], &values, error);
    ARRAY_FREE(&values);
    return written;
}

static bool run(const Arguments *arguments, Error *error) {
    return with_game(arguments->operands.items[0], arguments, set, error);
}

const Command command_set = {
    .name = "set",
    .operands = "GAME NAME=VALUE...",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .summary = "write new defaults into the game's script",
    .options = (const Option *const[]){NULL},
    .run = run,
};
