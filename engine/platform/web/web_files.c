// Packs, copies and recordings, between the page's files and the engine.
#include "files/folder.h"
#include "files/locate.h"
#include "files/manifest.h"
#include "files/pack/pack.h"
#include "files/user/identity.h"
#include "platform/web/web.h"
#include "runtime/author/bundle.h"
#include "runtime/author/variant.h"

static bool copy_file(const char *from, const char *to, Error *error) {
    Text bytes = {0};
    bool copied = folder_read(from, MAX_ASSET_BYTES, &bytes, error) &&
                  folder_create(path_folder(to).text, error) &&
                  file_write(to, bytes.bytes, bytes.length, error);
    text_free(&bytes);
    return copied;
}

static bool copy_folder(const char *from, const char *to, Error *error) {
    StringList names = folder_names(from);
    bool copied = true;
    for (size_t i = 0; copied && i < names.count; i++) {
        Path source = path_join(from, names.items[i]), target = path_join(to, names.items[i]);
        copied = (folder_kind(source.text) == FILE_FOLDER ? copy_folder : copy_file)(
            source.text, target.text, error);
    }
    string_list_free(&names);
    return copied;
}

const char *web_copy(const char *from, const char *to) {
    Error error;
    bool holds_files = pack_recognise(from) || folder_kind(from) == FILE_FOLDER;
    return web_outcome((holds_files ? copy_folder : copy_file)(from, to, &error), &error);
}

static bool import_pack(const char *pack, const char *folder, Error *error) {
    Path script;
    if (!locate_game(pack, NULL, &script, error))
        return false;
    Path top = manifest_find(script.text, &(Manifest){0});
    if (*top.text)
        return copy_folder(top.text, folder, error);
    return copy_folder(path_folder(script.text).text, folder, error) &&
           identity_create(folder, path_join(folder, path_name(script.text)).text, error);
}

const char *web_import(const char *pack, const char *folder) {
    Error error;
    return web_outcome(import_pack(pack, folder, &error), &error);
}

const char *web_create(const char *folder) {
    Error error;
    return web_outcome(variant_blank(folder, &error), &error);
}

// The script keeps its name, by which a change in mid-play knows its variables.
static bool copy_game(const Bundle *bundle, const char *folder, Error *error) {
    for (size_t i = 0; i < bundle->files.count; i++) {
        const char *path = bundle->files.items[i];
        if (!copy_file(path, path_join(folder, bundle_name(bundle, path)).text, error))
            return false;
    }
    Path script = path_join(folder, bundle_name(bundle, bundle->main.text));
    return identity_create(folder, script.text, error);
}

const char *web_fork(const char *folder) {
    Error error;
    Bundle bundle;
    bool moved = bundle_collect(&bundle, session_game(web.session), &error) &&
                 copy_game(&bundle, folder, &error) && session_move(web.session, folder, &error);
    bundle_free(&bundle);
    return web_outcome(moved, &error);
}

const char *web_pack(const char *path) {
    Error error;
    Bundle bundle;
    bool packed = bundle_release(&bundle, session_game(web.session), &error) &&
                  bundle_pack(&bundle, path, &error);
    bundle_free(&bundle);
    return web_outcome(packed, &error);
}

static bool play_through(const Recording *recording, Error *error) {
    Session *session = session_open(&(Launch){.playback = recording}, error);
    if (!session)
        return false;
    bool same = true;
    for (size_t tick = 0; same && tick < recording->checks.count; tick++)
        same = session_step(session, error);
    same = same && (!recording->has_hash || game_hash(session_game(session)) == recording->hash ||
                    FAIL(error, "the replay differs from the recording at its last tick"));
    session_close(session);
    return same &&
           (recording->can_verify ||
            FAIL(error, "it plays to its end, but the hash has been redefined since Pipit %s",
                 recording->engine.text));
}

const char *web_verify(const char *path) {
    Error error;
    Recording recording;
    bool same = recording_read(path, &recording, &error) && play_through(&recording, &error);
    recording_free(&recording);
    return web_outcome(same, &error);
}
