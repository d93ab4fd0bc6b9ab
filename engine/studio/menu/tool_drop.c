// Whatever is dropped on the window opens: a script, folder, pack, recording, level or share code,
// or pupils' answers.
#include "files/pack/pack.h"
#include "runtime/answers/results.h"
#include "runtime/record/recording_format.h"
#include "studio/menu/opening.h"

typedef struct {
    Recording *recording; // which the session borrows for as long as it plays it
} Drop;

static void keep_recording(Drop *drop, Recording *recording) {
    if (drop->recording)
        recording_free(drop->recording);
    memory_free(drop->recording);
    drop->recording = recording;
}

static bool open_recording(Studio *studio, Drop *drop, const char *path, Error *error) {
    Recording *recording = NEW(Recording);
    bool opened =
        recording_read(path, recording, error) &&
        session_switch(studio->session, &(Launch){.playback = recording, .live = true}, error);
    keep_recording(opened ? drop : &(Drop){recording}, opened ? recording : NULL);
    return opened;
}

static bool is_level(const char *path) {
    return string_ends_with_any_case(path, ".json") || string_ends_with_any_case(path, ".txt") ||
           string_ends_with_any_case(path, ".map");
}

static bool open_file(Studio *studio, void *state, const char *path, Error *error) {
    if (!path)
        return FAIL(error, "there is no file to open");
    if (results_recognise(path))
        return studio_open_tool(studio, "answers", path, error);
    if (file_info(path).kind == FILE_FOLDER || string_ends_with_any_case(path, ".lua") ||
        pack_recognise(path))
        return opening_game(studio, path, error);
    if (recording_recognise(path))
        return open_recording(studio, state, path, error);
    if (is_level(path))
        return opening_level(studio, path, error);
    return FAIL(error, "%s: not a script, folder, pack, recording or level", path_name(path));
}

static bool take_drop(Studio *studio, void *state, const UiEvent *event) {
    if (event->kind != UI_DROP_FILE && event->kind != UI_DROP_TEXT)
        return false;
    Error error;
    if (!(event->kind == UI_DROP_FILE ? open_file(studio, state, event->text, &error)
                                      : opening_code(studio, event->text, &error)))
        studio_show_error(studio, &error);
    return true;
}

static void stop(Studio *studio, void *state) {
    (void)studio;
    keep_recording(state, NULL);
}

const Tool tool_drop = {
    .state_size = sizeof(Drop),
    .stop = stop,
    .open = open_file,
    .event = take_drop,
};
