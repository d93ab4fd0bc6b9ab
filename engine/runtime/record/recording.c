#include "files/locate.h"
#include "runtime/record/recording_format.h"

const char *const INPUT_KIND_NAMES[] = {
    [INPUT_PRESS] = "press",     [INPUT_DOWN] = "down",     [INPUT_UP] = "up",
    [INPUT_POINTER] = "pointer", [INPUT_CHANGE] = "change", [INPUT_RESTART] = "restart",
    [INPUT_BEST] = "best",       [INPUT_DATA] = "data",
};

const char *const SOURCE_KIND_NAMES[] = {
    [SOURCE_GAME] = "game", [SOURCE_MODULE] = "module", [SOURCE_DATA] = "data"};

Landmarks landmarks_for(const char *recording_path) {
    Path shipped = path_format("%s", locate_shipped()), saves = folder_for_user(), here = {""};
    file_real_path(path_folder(recording_path).text, &here);
    file_real_path(folder_for_user().text, &saves);
    return (Landmarks){{
        {"$PIPIT/", shipped},
        {"$SAVES/", saves},
        {"$HERE/", here},
        {"$HOME/", folder_of_home()},
    }};
}

// The nearest landmark gives away the least.
Path landmarks_shorten(const Landmarks *landmarks, const char *path) {
    Path shortest = path_format("%s", path);
    size_t nearest = 1;
    for (size_t i = 0; i < COUNT_OF(landmarks->items); i++) {
        const char *folder = landmarks->items[i].folder.text;
        size_t length = strlen(folder);
        if (length <= nearest || !(path_is_inside(path, folder) || string_equal(path, folder)))
            continue;
        nearest = length;
        shortest = path_format("%s%s", landmarks->items[i].mark, path + length + !!path[length]);
        if (locate_is_shipped(path))
            break;
    }
    return shortest;
}

Path landmarks_expand(const Landmarks *landmarks, const char *stored) {
    for (size_t i = 0; i < COUNT_OF(landmarks->items); i++) {
        const char *mark = landmarks->items[i].mark;
        if (string_starts_with(stored, mark))
            return path_format("%s/%s", landmarks->items[i].folder.text, stored + strlen(mark));
    }
    return path_format("%s", stored);
}

bool recording_recognise(const char *path) {
    if (file_info(path).kind != FILE_REGULAR || string_ends_with_any_case(path, ".lua") ||
        string_ends_with_any_case(path, ".zip"))
        return false;
    Text text = {0};
    file_read(path, MAX_RECORDING_BYTES, &text, &(Error){0});
    bool recognised = strstr(text_string(&text), "\"" RECORDING_FORMAT "\"");
    text_free(&text);
    return recognised;
}

bool recording_read(const char *path, Recording *recording, Error *error) {
    *recording = (Recording){0};
    Text text = {0};
    Landmarks landmarks = landmarks_for(path);
    bool read =
        file_read(path, MAX_RECORDING_BYTES, &text, error) && file_check_text(path, &text, error) &&
        (recording_parse(&text, &landmarks, recording, error) || FAIL_AT(error, "%s", path));
    text_free(&text);
    return read;
}

void recording_free(Recording *recording) {
    if (recording->setup)
        setup_release(recording->setup);
    input_log_free(&recording->data);
    input_log_free(&recording->log);
    ARRAY_FREE(&recording->checks);
    *recording = (Recording){0};
}
