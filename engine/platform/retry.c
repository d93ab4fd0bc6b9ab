#include "platform/retry.h"

#include "base/os/system.h"
#include "files/asset_format.h"
#include "files/locate.h"

#define LOOK_SECONDS 0.05
enum { MOST_FILES = 2000, DEEPEST = 4 };

static bool find_script(const char *game, Path *script) {
    return locate_game(game, NULL, script, IGNORE_ERROR("loading it gives the same error"));
}

static Hash stamp_folder(Hash stamp, const char *folder, int depth, int *budget) {
    StringList names = folder_list(folder);
    for (size_t i = 0; i < names.count && --*budget > 0; i++) {
        Path path = path_join(folder, names.items[i]);
        FileInfo file = file_info(path.text);
        if (file.kind == FILE_FOLDER && depth > 0)
            stamp = stamp_folder(stamp, path.text, depth - 1, budget);
        else if (depth > 0 || string_ends_with_any_case(path.text, ".lua") ||
                 asset_kind_of_name(path.text, &(AssetKind){0}))
            stamp = hash_integer(stamp, file.stamp);
    }
    string_list_free(&names);
    return stamp;
}

// The failed load may not have come to the file that is wrong or missing, so all of them count.
static Hash stamp_files(GameNames games) {
    Hash stamp = HASH_START;
    int budget = MOST_FILES;
    Path script;
    for (size_t i = 0; i < games.count; i++)
        if (find_script(games.names[i], &script))
            stamp = stamp_folder(hash_integer(stamp, folder_stamp(script.text)),
                                 path_folder(script.text).text,
                                 locate_owns_folder(script.text) ? DEEPEST : 0, &budget);
    return stamp;
}

Session *retry_open(Retry *retry, const Launch *launch, const Error *error) {
    Path script, stand_in = path_join(locate_shipped(), "scripts/lib/not_loaded.lua");
    if (error->kind != ERROR_FAULT || launch->playback)
        return NULL;
    for (size_t i = 0; i < launch->games.count; i++)
        if (!find_script(launch->games.names[i], &script))
            return NULL;
    Launch waiting = {
        .games = {(const char *[]){stand_in.text}, 1}, .live = true, .watch = launch->watch};
    Session *session = session_open(&waiting, IGNORE_ERROR("the game's own error stands"));
    Hash stamp = stamp_files(launch->games);
    *retry = (Retry){session ? launch : NULL, *error, stamp, stamp, 0};
    return session;
}

// An editor may write a file in steps, so a change counts once it has lasted from one look to the
// next.
static bool has_been_saved(Retry *retry) {
    if (!retry->wanted->watch || system_seconds() < retry->next_look)
        return false;
    retry->next_look = system_seconds() + LOOK_SECONDS;
    Hash before = retry->seen;
    retry->seen = stamp_files(retry->wanted->games);
    return retry->seen == before && retry->seen != retry->tried;
}

void retry_poll(Retry *retry, Session *session, bool asked) {
    const SessionStatus *status = session_status(session);
    if (status->games > 1)
        retry->wanted = NULL;
    if (!retry->wanted)
        return;
    if (asked || has_been_saved(retry)) {
        retry->tried = retry->seen;
        if (session_switch(session, retry->wanted, &retry->error)) {
            retry->wanted = NULL;
            return;
        }
    }
    if (!status->has_fault || !string_equal(status->fault.text, retry->error.text))
        session_fault(session, &retry->error);
}
