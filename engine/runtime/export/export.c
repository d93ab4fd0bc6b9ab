#include "runtime/export/export.h"

#include "files/asset_format.h"
#include "files/locate.h"
#include "files/manifest.h"
#include "files/pack/pack.h"
#include "files/sound_encoding.h"
#include "runtime/author/bundle.h"

#define NOTICES_NAME "NOTICES.txt"

const char *const TARGET_NAMES[TARGET_COUNT] = {"web", "windows", "linux"};

static const struct {
    const char *player, *usual_ending, *endings[4];
} TARGETS[TARGET_COUNT] = {
    [TARGET_WEB] = {"player.html", "", {".html", ".htm"}},
    [TARGET_WINDOWS] = {"pipit.exe", "-windows", {".zip"}},
    [TARGET_LINUX] = {"pipit", "-linux", {".tar.gz", ".tgz", ".zip"}},
};

// Templates.

static Path template_file(ExportTarget target, const char *name) {
    Path folder = path_format("%s/templates/%s", folder_of_program().text, TARGET_NAMES[target]);
    if (file_info(folder.text).kind != FILE_FOLDER)
        folder = path_format("%s/templates/%s", locate_shipped(), TARGET_NAMES[target]);
    return path_join(folder.text, name);
}

static bool read_template(ExportTarget target, const char *name, Text *bytes, Error *error) {
    return file_read(template_file(target, name).text, MAX_PACK_BYTES, bytes, error);
}

static bool suits(ExportTarget target, const char *path) {
    return string_ends_with_one_of(path, TARGETS[target].endings) || !strchr(path_name(path), '.');
}

bool export_is_possible(ExportTarget target, const char *path, Error *error) {
    if (path && !suits(target, path))
        return FAIL_VALUE(error, "%s: an export for %s is a %s file", path, TARGET_NAMES[target],
                          TARGETS[target].endings[0]);
    return file_info(template_file(target, TARGETS[target].player).text).kind == FILE_REGULAR ||
           FAIL(error,
                "this Pipit has no player for %s in templates/; every download has one, and in a "
                "checkout `./run export` builds it",
                TARGET_NAMES[target]);
}

Path export_usual_name(ExportTarget target, const char *title) {
    return path_format("%s%s%s", export_file_name(title).text, TARGETS[target].usual_ending,
                       TARGETS[target].endings[0]);
}

// The attachment.

// The author's own system may have a decoder that the players lack.
static bool check_encoding(const char *name, const Text *bytes, Error *error) {
    AssetKind kind;
    bool is_sound = asset_kind_of_name(name, &kind) && kind == ASSET_SOUND;
    const char *encoding = is_sound ? sound_rare_encoding(bytes) : NULL;
    return !encoding || FAIL(error, "%s: an export cannot play %s; " SOUND_ENCODING_ADVICE,
                             path_name(name), encoding);
}

static bool pack_file(PackWriter *writer, const char *name, const char *path, Error *error) {
    Text bytes = {0};
    bool added = (!path || folder_read(path, MAX_ASSET_BYTES, &bytes, error)) &&
                 check_encoding(name, &bytes, error) && pack_add(writer, name, &bytes, error);
    text_free(&bytes);
    return added;
}

// The player's own fonts are read as shipped files, so they go with the game's.
static bool pack_fonts(PackWriter *writer, ExportTarget target, Error *error) {
    Path folder = template_file(target, "assets/fonts");
    StringList names = folder_list(folder.text);
    bool added = true;
    for (size_t i = 0; added && i < names.count; i++)
        added = pack_file(writer, path_join("assets/fonts", names.items[i]).text,
                          path_join(folder.text, names.items[i]).text, error);
    string_list_free(&names);
    return added;
}

static bool make_attachment(const Export *export, Text *zip, Error *error) {
    PackWriter *writer = pack_begin();
    Text manifest = attachment_manifest(&export->attachment);
    bool made = pack_add(writer, MANIFEST_NAME, &manifest, error);
    const Contents *contents = &export->contents;
    for (size_t i = 0; made && i < contents->files.count; i++)
        made =
            pack_file(writer, contents->files.items[i].name, contents->files.items[i].path, error);
    made = made && pack_fonts(writer, export->target, error) && pack_finish(writer, zip, error);
    pack_writer_free(writer);
    return made;
}

// Loads the game from a draft of the attachment, with nothing else in reach.
static bool plays_alone(const Text *zip, const char *beside, Error *error) {
    FileWriter trial;
    if (!file_begin(&trial, beside, error))
        return false;
    bool checkable = *trial.draft.text && fwrite(zip->bytes, zip->length, 1, trial.stream) == 1 &&
                     fflush(trial.stream) == 0;
    Attachment attachment = {0};
    bool plays =
        !checkable || (attachment_open(trial.draft.text, &attachment, error) &&
                       bundle_game_loads(attachment.script.text, &attachment.values, error));
    locate_ship_from("");
    pack_forget();
    ARRAY_FREE(&attachment.values);
    file_discard(&trial);
    return plays || FAIL_AT(error, "the game would not play from an export");
}

// The page or archive that holds the attachment.

static bool make_page(const Export *export, const Text *zip, Text *page, Error *error) {
    Text template = {0};
    bool made = read_template(TARGET_WEB, TARGETS[TARGET_WEB].player, &template, error) &&
                export_page(text_string(&template), &export->branding, zip, page, error);
    text_free(&template);
    return made;
}

static bool make_program(const Export *export, const Text *zip, Text *program, Error *error) {
    const char *player = TARGETS[export->target].player;
    if (!read_template(export->target, player, program, error))
        return false;
    if (export->target == TARGET_WINDOWS &&
        !export_brand_program(program, &export->branding, error))
        return FAIL_AT(error, "%s", template_file(export->target, player).text);
    text_add(program, zip->bytes, zip->length);
    return true;
}

typedef struct {
    Path program_name, notices_name;
    Text program, notices;
} Download;

static void make_tarball(const Download *download, Text *archive) {
    Text tar = {0};
    export_tar_add(&tar, download->program_name.text, &download->program, true);
    export_tar_add(&tar, download->notices_name.text, &download->notices, false);
    export_tar_finish(&tar, archive);
    text_free(&tar);
}

static bool make_zip(Download *download, Text *archive, Error *error) {
    PackWriter *writer = pack_begin();
    bool made = pack_add_program(writer, download->program_name.text, &download->program, error) &&
                pack_add(writer, download->notices_name.text, &download->notices, error) &&
                pack_finish(writer, archive, error);
    pack_writer_free(writer);
    return made;
}

static bool make_archive(const Export *export, const Text *zip, bool as_tar, Text *archive,
                         Error *error) {
    Path name = export_file_name(export->branding.title.text);
    Download download = {.program_name =
                             path_format("%s/%s%s", name.text, name.text,
                                         export->target == TARGET_WINDOWS ? ".exe" : ""),
                         .notices_name = path_join(name.text, NOTICES_NAME)};
    bool made = make_program(export, zip, &download.program, error) &&
                read_template(export->target, NOTICES_NAME, &download.notices, error);
    if (made && as_tar)
        make_tarball(&download, archive);
    else
        made = made && make_zip(&download, archive, error);
    text_free(&download.program);
    text_free(&download.notices);
    return made;
}

static bool spares_the_game(const Contents *contents, const char *path, Error *error) {
    Path real;
    if (!file_real_path(path, &real))
        return true;
    for (size_t i = 0; i < contents->files.count; i++) {
        const char *own = contents->files.items[i].path;
        if (own && (string_equal(own, real.text) || path_is_inside(own, real.text)))
            return FAIL_VALUE(error, "%s is one of the game's own files; name another", path);
    }
    return true;
}

bool export_write(const Export *export, const char *path, Error *error) {
    bool as_tar = export->target == TARGET_LINUX && !string_ends_with_any_case(path, ".zip");
    Text zip = {0}, whole = {0};
    bool written =
        spares_the_game(&export->contents, path, error) && make_attachment(export, &zip, error) &&
        plays_alone(&zip, path, error) &&
        (export->target == TARGET_WEB ? make_page(export, &zip, &whole, error)
                                      : make_archive(export, &zip, as_tar, &whole, error)) &&
        file_write(path, whole.bytes, whole.length, error);
    text_free(&zip);
    text_free(&whole);
    return written;
}
