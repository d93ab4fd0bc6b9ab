// Asks where a spreadsheet should go. In a browser that is left to the download.
#include "files/overwrite.h"
#include "studio/editor/file_card.h"
#include "studio/measure/measuring.h"

typedef struct {
    FileCard card;
    SheetWriter *write;
    Path folder; // the last that was chosen
} SheetTool;

void spreadsheet_save_as(Studio *studio, SheetWriter *write) {
    SheetTool *tool = studio_state(studio, &tool_sheet);
    if (studio->host->downloads) {
        spreadsheet_capture(studio, write);
        return;
    }
    Path folder = *tool->folder.text ? tool->folder : folder_of_home();
    tool->write = write;
    file_card_show(&tool->card, studio, ASK_TO_SAVE_SHEET, *folder.text ? folder.text : ".",
                   path_name(spreadsheet_free_path(studio->session, folder.text).text));
}

static void run_card(Studio *studio, void *state, Rect window) {
    SheetTool *tool = state;
    Game *game = session_game(studio->session);
    Path path;
    if (!file_card_run(&tool->card, studio, window, &path) ||
        !overwrite_check(game_setup(game), game_assets(game), path.text, &tool->card.error) ||
        !tool->write(studio, path.text, &tool->card.error))
        return;
    tool->folder = path_folder(path.text);
    file_card_close(&tool->card, studio);
    studio_tell_saved(studio, path.text, NULL);
}

static void save_round(Studio *studio, void *state) {
    (void)state;
    spreadsheet_save_as(studio, spreadsheet_write);
}

static bool is_asking(Studio *studio, void *state) {
    return hold_is_on(&((SheetTool *)state)->card.hold, studio);
}

static bool dismiss(Studio *studio, void *state) {
    return file_card_close(&((SheetTool *)state)->card, studio);
}

static void stop(Studio *studio, void *state) {
    (void)studio;
    string_list_free(&((SheetTool *)state)->card.files);
}

static const ToolKey KEYS[] = {
    {.key = "ctrl+shift+e", .help = "Save the spreadsheet as", .run = save_round},
    {0},
};

const Tool tool_sheet = {
    .order = -9,
    .state_size = sizeof(SheetTool),
    .stop = stop,
    .close = dismiss,
    .keys = KEYS,
    .front = run_card,
    .modal = is_asking,
};
