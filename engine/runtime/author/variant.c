#include "runtime/author/variant.h"

#include "files/locate.h"
#include "files/source/lexer.h"
#include "files/user/identity.h"
#include "runtime/author/bundle.h"
#include "runtime/author/defaults.h"

#include <string.h>

// Hidden, so that no pack carries it.
#define TYPES_FOLDER ".types"

enum { MAX_SUGGESTED_VALUES = 20, COMMENT_BYTES = 200 };

// Replacing a base's function is what variants do, so it is no cause for a warning.
static const char EDITOR_SETTINGS[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.4\",\n"
    "  \"runtime.builtin\": { \"io\": \"disable\", \"os\": \"disable\", \"debug\": \"disable\" },\n"
    "  \"diagnostics.disable\": [\"duplicate-set-field\"],\n"
    "  \"workspace.library\": [\"" TYPES_FOLDER "\"],\n"
    "  \"workspace.checkThirdParty\": false\n"
    "}\n";

static const char BLANK_SCRIPT[] =
    "-- Save this file while the game runs, and it changes at once. Tab shows the tunables.\n"
    "local speed = tunable(\"speed\", 3, { min = 0, max = 10 })\n"
    "\n"
    "local hero = body(\"hero\", { x = 320, y = 180, size = 24, color = \"#ffcc44\", "
    "player = true })\n"
    "\n"
    "action(\"left\", { \"left\", \"a\", \"pad_left\" })\n"
    "action(\"right\", { \"right\", \"d\", \"pad_right\" })\n"
    "\n"
    "on(\"tick\", function()\n"
    "  hero.vx = (held \"right\" and speed or 0) - (held \"left\" and speed or 0)\n"
    "end)\n";

static bool write_text(const char *folder, const char *name, const char *text, Error *error) {
    return file_write(path_join(folder, name).text, text, strlen(text), error);
}

// The annotations are copied, so that the folder works wherever it goes.
static bool equip_editor(const char *folder, Error *error) {
    Path meta = path_join(locate_shipped(), "scripts/meta");
    Path types = path_join(folder, TYPES_FOLDER);
    StringList names = folder_list(meta.text);
    Text all = {0};
    bool read = true;
    for (size_t i = 0; read && i < names.count; i++) {
        read = file_read(path_join(meta.text, names.items[i]).text, MEBIBYTE, &all, error);
        text_add_string(&all, "\n");
    }
    bool written = read && folder_create(types.text, error) &&
                   write_text(types.text, "pipit.lua", text_string(&all), error) &&
                   write_text(folder, ".luarc.json", EDITOR_SETTINGS, error);
    text_free(&all);
    string_list_free(&names);
    return written;
}

static bool finish(const char *folder, Error *error) {
    Path script;
    return locate_game(folder, NULL, &script, error) &&
           identity_create(folder, script.text, error) && equip_editor(folder, error);
}

static bool make_room(const char *folder, Path *real, Error *error) {
    FileKind kind = file_info(folder).kind;
    StringList names = folder_list(folder);
    bool taken = names.count || (kind != FILE_MISSING && kind != FILE_FOLDER) ||
                 file_info(path_join(folder, ".luarc.json").text).kind != FILE_MISSING;
    string_list_free(&names);
    if (taken)
        return FAIL(error, "%s already exists; choose another name", folder);
    return folder_create(folder, error) &&
           (file_real_path(folder, real) || FAIL(error, "%s: cannot create", folder));
}

// The script.

// Its first sentence, on one line.
static void add_comment(Text *script, const char *text) {
    char line[COMMENT_BYTES];
    string_format(line, sizeof line, "%.*s", (int)strcspn(text, "\r\n"), text);
    char *stop = strstr(line, ". ");
    if (stop)
        *stop = '\0';
    text_add_string(script, "-- ");
    text_add_printable(script, line);
}

static void add_value(Text *script, const Tunable *tunable, const char *indent) {
    Name value = tunable_text(tunable, tunable->value);
    text_add_string(script, indent);
    token_add_key(script, tunable->name.text);
    text_add_string(script, " = ");
    defaults_add_literal(script, tunable, value.text);
    text_add_string(script, *tunable->help ? ", " : ",");
    if (*tunable->help)
        add_comment(script, tunable->help);
    text_add_string(script, "\n");
}

static void add_values(Text *script, const Tunables *tunables) {
    size_t suggested = 0;
    for (size_t i = 0; i < tunables->all.count; i++) {
        const Tunable *tunable = &tunables->all.items[i];
        if (tunable->value != tunable->file_value)
            add_value(script, tunable, "  ");
        else if (!tunable->folded && suggested++ < MAX_SUGGESTED_VALUES)
            add_value(script, tunable, "  -- ");
    }
}

static bool write_script(const char *folder, const char *base_name, Game *base, Error *error) {
    Text script = {0};
    add_comment(&script, path_format("A variant of %.60s.", game_world(base)->rules->title).text);
    text_add_string(&script, "\n-- Remove the -- from a line, change its value, and save while "
                             "the game is running.\nextends(");
    token_add_string(&script, base_name);
    text_add_string(&script, ", {\n");
    add_values(&script, game_tunables(base));
    text_add_string(&script, "})\n\ngame { title = ");
    token_add_string(&script, path_name(folder));
    text_add_string(&script, " }\n");
    bool written = write_text(folder, "main.lua", script.bytes, error);
    text_free(&script);
    return written;
}

// The base.

// What `extends` must say to reach the script from `folder`, or "" if it cannot.
static Path name_next_door(const char *folder, const char *script) {
    Path parent = path_folder(folder), found;
    if (!path_is_inside(script, parent.text))
        return (Path){""};
    const char *rest = path_relative(script, parent.text);
    Path name = path_format("../%.*s", (int)strcspn(rest, "/"), rest);
    bool reached = locate_game(name.text, folder, &found,
                               IGNORE_ERROR("a base that is out of reach is packed instead")) &&
                   string_equal(found.text, script);
    return reached ? name : (Path){""};
}

static bool reach_base(const char *folder, Game *base, Path *name, Error *error) {
    const char *script = setup_main(game_setup(base))->path.text;
    *name = locate_shipped_name(script);
    if (!*name->text)
        *name = name_next_door(folder, script);
    if (*name->text)
        return true;
    *name = path_format("base.zip");
    Bundle bundle;
    bool packed = bundle_collect(&bundle, base, error) &&
                  bundle_pack(&bundle, path_join(folder, name->text).text, error);
    bundle_free(&bundle);
    return packed;
}

bool variant_create(const char *folder, Game *base, Error *error) {
    Path real, base_name;
    return make_room(folder, &real, error) && reach_base(real.text, base, &base_name, error) &&
           write_script(real.text, base_name.text, base, error) && finish(real.text, error);
}

bool variant_copy(const char *folder, Game *game, Error *error) {
    Path real;
    Bundle bundle;
    bool copied = bundle_collect(&bundle, game, error) && make_room(folder, &real, error) &&
                  bundle_copy(&bundle, real.text, error) && finish(real.text, error);
    bundle_free(&bundle);
    return copied;
}

bool variant_blank(const char *folder, Error *error) {
    Path real;
    if (!make_room(folder, &real, error))
        return false;
    Text script = {0};
    text_add_string(&script, "game { title = ");
    token_add_string(&script, name_of(path_name(real.text)).text);
    text_add_string(&script, ", size = { 640, 360 } }\n\n");
    text_add_string(&script, BLANK_SCRIPT);
    bool made = write_text(real.text, "main.lua", script.bytes, error) && finish(real.text, error);
    text_free(&script);
    return made;
}

Path variant_free_folder(const Game *base) {
    Path name = locate_plain_name(setup_main(game_setup(base))->path.text);
    Path first = path_format("%s/%s%.80s", locate_users_games().text,
                             string_starts_with(name.text, "my-") ? "" : "my-", name.text);
    Path folder = first;
    for (unsigned number = 2; file_info(folder.text).kind != FILE_MISSING; number++)
        folder = path_format("%s-%u", first.text, number);
    return folder;
}
