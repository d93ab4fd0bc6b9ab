#include "files/user/sighting.h"

#include "files/asset_format.h"
#include "files/locate.h"
#include "files/setup.h"
#include "files/source/lexer.h"
#include "files/source/scan.h"

enum { SKETCH_BUCKETS = 64, SKETCH_DIGITS = 4, MOST_FILES_READ = 2000, MOST_DEPTH = 6 };
#define LEAST_SIMILARITY 0.4
#define EMPTY_BUCKET "ffff"

// The sketch is a MinHash of every run of three tokens: two sketches agree in about the share of
// buckets that their scripts have runs in common.
typedef struct {
    Hash digest;
    uint16_t sketch[SKETCH_BUCKETS];
    size_t files;
    bool packed;
} Contents;

static void add_to_sketch(Contents *contents, const char *source) {
    Hash first = 0, second = 0;
    for (Token token; (token = lexer_next(&source)).kind != TOKEN_END;) {
        Hash third = hash_bytes(HASH_START, token.start, token.length);
        Hash run = hash_integer(hash_integer(first + 1, second), third);
        uint16_t *least = &contents->sketch[run % SKETCH_BUCKETS], rank = (uint16_t)(run >> 48U);
        *least = rank < *least ? rank : *least;
        first = second;
        second = third;
    }
}

// A folder may hold large files that are not the game's, so only its scripts are read.
static void add_file(Contents *contents, const char *path) {
    bool is_script = locate_is_script(path);
    if (!is_script && (!contents->packed || asset_kind_of_name(path, &(AssetKind){0})))
        return;
    Text text = {0};
    folder_read(path, MAX_SOURCE_BYTES, &text, IGNORE_ERROR("loading the game reports it"));
    contents->digest = hash_bytes(contents->digest, text.bytes, text.length);
    if (is_script)
        add_to_sketch(contents, lexer_start(text_string(&text)));
    text_free(&text);
}

static void add_folder(Contents *contents, const char *folder, int depth) {
    StringList names = folder_names(folder);
    for (size_t i = 0; i < names.count && contents->files++ < MOST_FILES_READ; i++) {
        Path path = path_join(folder, names.items[i]);
        FileKind kind = folder_kind(path.text);
        if (kind == FILE_REGULAR)
            add_file(contents, path.text);
        else if (kind == FILE_FOLDER && depth < MOST_DEPTH)
            add_folder(contents, path.text, depth + 1);
    }
    string_list_free(&names);
}

// A path or a title need not be UTF-8, and JSON must be.
static void put_text(json_t *sighting, const char *key, const char *text) {
    Text printable = {0};
    text_add_printable(&printable, text);
    json_object_set_new(sighting, key, json_string(text_string(&printable)));
    text_free(&printable);
}

static void put_contents(json_t *sighting, const Contents *contents) {
    Text sketch = {0};
    for (size_t i = 0; i < SKETCH_BUCKETS; i++)
        text_add_format(&sketch, "%04x", contents->sketch[i]);
    put_text(sighting, "sketch", sketch.bytes);
    put_text(sighting, "digest", hash_text(contents->digest).text);
    text_free(&sketch);
}

static const char *kind_of(const char *script) {
    if (folder_is_packed(path_folder(script).text))
        return "pack";
    return locate_owns_folder(script) ? "folder" : "script";
}

static NumberText file_of(const char *script) {
    bool in_folder = string_equal(kind_of(script), "folder");
    return hash_text(
        file_identity((in_folder ? path_folder(script) : folder_outermost_file(script)).text));
}

const char *sighting_text(const json_t *sighting, const char *key) {
    const char *text = json_string_value(json_object_get(sighting, key));
    return text ? text : "";
}

static bool is_kind(const json_t *sighting, const char *kind) {
    return string_equal(sighting_text(sighting, "kind"), kind);
}

json_t *sighting_of(const char *script) {
    json_t *sighting = json_object();
    put_text(sighting, "script", script);
    put_text(sighting, "kind", kind_of(script));
    put_text(sighting, "file", file_of(script).text);
    put_text(sighting, "title", scan_file(script).title);
    Contents contents = {HASH_START, .packed = is_kind(sighting, "pack")};
    memset(contents.sketch, 0xFF, sizeof contents.sketch);
    if (is_kind(sighting, "script"))
        add_file(&contents, script);
    else
        add_folder(&contents, path_folder(script).text, 0);
    put_contents(sighting, &contents);
    return sighting;
}

// Comparing.

static bool agree(const json_t *a, const json_t *b, const char *key) {
    return string_equal(sighting_text(a, key), sighting_text(b, key));
}

static bool are_similar(const json_t *a, const json_t *b) {
    const char *left = sighting_text(a, "sketch"), *right = sighting_text(b, "sketch");
    size_t length = strlen(left) == strlen(right) ? strlen(left) : 0, used = 0, shared = 0;
    for (size_t at = 0; at < length; at += SKETCH_DIGITS) {
        bool same = strncmp(left + at, right + at, SKETCH_DIGITS) == 0;
        bool empty = same && string_starts_with(left + at, EMPTY_BUCKET);
        used += !empty;
        shared += same && !empty;
    }
    return used > 0 && (double)shared >= LEAST_SIMILARITY * (double)used;
}

// Editors save a lone script as a new file, so for one of those the path has to do.
static Likeness compare_by_place(const json_t *earlier, const json_t *now) {
    bool same_path = agree(earlier, now, "script"), same_title = agree(earlier, now, "title");
    bool similar = are_similar(earlier, now);
    bool familiar = similar || (same_title && *sighting_text(now, "title"));
    if (agree(earlier, now, "file") && (familiar || (same_path && same_title)))
        return LIKENESS_SAME_FILE;
    bool new_version = is_kind(now, "script") ? familiar : same_title && similar;
    return same_path && new_version ? LIKENESS_IN_PLACE : LIKENESS_NONE;
}

bool sighting_has_gone(const json_t *earlier) {
    const char *script = sighting_text(earlier, "script");
    if (folder_kind(script) != FILE_REGULAR)
        return true;
    json_t *there = sighting_of(script);
    bool replaced =
        !agree(earlier, there, "file") && compare_by_place(earlier, there) == LIKENESS_NONE;
    json_decref(there);
    return replaced;
}

Likeness sighting_compare(const json_t *earlier, const json_t *now) {
    Likeness by_place = compare_by_place(earlier, now);
    if (by_place != LIKENESS_NONE)
        return by_place;
    bool downloaded_again =
        is_kind(earlier, "pack") && is_kind(now, "pack") && agree(earlier, now, "digest");
    bool only_copy =
        agree(earlier, now, "title") && are_similar(earlier, now) && sighting_has_gone(earlier);
    return downloaded_again || only_copy ? LIKENESS_ELSEWHERE : LIKENESS_NONE;
}

bool sighting_is_spin_off(const json_t *earlier, const json_t *now) {
    return !is_kind(now, "pack") && !sighting_has_gone(earlier) &&
           !string_equal(scan_file(sighting_text(earlier, "script")).title,
                         sighting_text(now, "title"));
}
