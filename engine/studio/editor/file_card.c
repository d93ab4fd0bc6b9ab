#include "studio/editor/file_card.h"

enum { WIDTH = 420, HEIGHT = 400, TEXT_HEIGHT = 160, PADDING = 18, BUTTON = 32 };
#define FIELD_ID "file card"

static const char *const TITLES[] = {"Open a level", "Save the level as", "Name the level",
                                     "Save the spreadsheet as"};
static const char *const VERBS[] = {"Open", "Save", "Done", "Save"};

static const char *ending_of(const FileCard *card) {
    return card->question == ASK_TO_SAVE_SHEET ? ".csv" : ".json";
}

static void list_folders(FileCard *card, const StringList *all) {
    *ARRAY_PUSH(&card->files) = memory_copy_string("../");
    for (size_t i = 0; i < all->count; i++)
        if (file_info(path_join(card->folder.text, all->items[i]).text).kind == FILE_FOLDER)
            *ARRAY_PUSH(&card->files) = memory_copy_string(path_format("%s/", all->items[i]).text);
}

static void list_files(FileCard *card) {
    StringList all = folder_list(card->folder.text);
    if (card->question == ASK_TO_SAVE_SHEET)
        list_folders(card, &all);
    for (size_t i = 0; i < all.count; i++)
        if (string_ends_with_any_case(all.items[i], ending_of(card)))
            *ARRAY_PUSH(&card->files) = memory_copy_string(all.items[i]);
    string_list_free(&all);
}

void file_card_show(FileCard *card, Studio *studio, FileQuestion question, const char *folder,
                    const char *suggestion) {
    file_card_close(card, studio);
    *card = (FileCard){.question = question, .folder = path_format("%s", folder)};
    string_format(card->typed, sizeof card->typed, "%s", suggestion);
    if (question != ASK_FOR_TEXT)
        list_files(card);
    ui_field_focus(&studio->ui, FIELD_ID, card->typed);
    hold_begin(&card->hold, studio);
}

bool file_card_close(FileCard *card, Studio *studio) {
    string_list_free(&card->files);
    if (ui_field_draft(&studio->ui, FIELD_ID))
        studio->ui.edit.id = 0;
    return hold_end(&card->hold, studio);
}

static void set_typed(FileCard *card, const char *text) {
    if (string_equal(text, card->typed))
        return;
    string_format(card->typed, sizeof card->typed, "%s", text);
    card->replacing = false;
    *card->error.text = '\0';
}

// The name that was typed stays, but the user must agree again to replace a file.
static void enter_folder(FileCard *card, Ui *ui, const char *name) {
    Path folder;
    char typed[sizeof card->typed];
    string_format(typed, sizeof typed, "%s", card->typed);
    if (!file_real_path(path_join(card->folder.text, name).text, &folder))
        return;
    string_list_free(&card->files);
    *card = (FileCard){.hold = card->hold, .question = card->question, .folder = folder};
    set_typed(card, typed);
    list_files(card);
    ui_field_focus(ui, FIELD_ID, card->typed);
}

static bool conclude(FileCard *card, const Ui *ui, Path *answer) {
    *answer = path_format("%s", card->typed);
    if (card->question == ASK_FOR_TEXT)
        return true;
    const char *name = string_trim(answer->text);
    if (!*name)
        return FAIL(&card->error, "%s", ui_phrase(ui, "Type a name first."));
    const char *ending = string_ends_with_any_case(name, ending_of(card)) ? "" : ending_of(card);
    *answer = path_join(card->folder.text, path_format("%s%s", name, ending).text);
    if (card->question == ASK_TO_OPEN || card->replacing ||
        file_info(answer->text).kind == FILE_MISSING)
        return true;
    card->replacing = true;
    return FAIL(&card->error, ui_phrase(ui, "%s exists already."), path_name(answer->text));
}

// The name that was clicked, or NULL.
static const char *run_list(FileCard *card, Ui *ui, Rect area) {
    const char *clicked = NULL;
    ui_begin(ui, area);
    ui_paragraph(ui, card->folder.text, ui_style(ui, TEXT_SMALL));
    cut_top(&area, ui_end(ui) + UI_GAP);
    draw_rect(ui->list, area, UI_RADIUS, ui->theme->well);
    ui_scroll_begin(ui, rect_inset(area, 0, UI_GAP), &card->scroll);
    if (card->files.count == 0)
        ui_paragraph(ui, "No levels here yet.", ui_style(ui, TEXT_MUTED));
    for (size_t i = 0; i < card->files.count; i++) {
        Rect row = ui_row(ui, UI_ROW);
        if (ui_button(ui, row, (ButtonLook){.flat = true}))
            clicked = card->files.items[i];
        ui_label(ui, rect_inset(row, UI_GAP, 0), card->files.items[i], ui_style(ui, TEXT_BODY));
    }
    ui_scroll_end(ui, &card->scroll);
    return clicked;
}

static void run_field(FileCard *card, Ui *ui, Rect area) {
    const char *text = ui_field(ui, area, FIELD_ID, card->typed, ALIGN_LEFT);
    if (text || (text = ui_field_draft(ui, FIELD_ID)))
        set_typed(card, text);
}

static void draw_error(const FileCard *card, Ui *ui, Rect *area) {
    if (!*card->error.text)
        return;
    TextStyle style = ui_tinted(ui, TEXT_BODY, ui->theme->danger);
    float height = ui_paragraph_height(ui, card->error.text, style, area->width);
    ui_begin(ui, cut_bottom(area, height));
    ui_paragraph(ui, card->error.text, style);
    ui_end(ui);
    cut_bottom(area, UI_GAP);
}

// True if the user has answered with what is typed.
static bool run_body(FileCard *card, Ui *ui, Rect area) {
    ui_label(ui, cut_top(&area, UI_ROW), ui_phrase(ui, TITLES[card->question]),
             ui_style(ui, TEXT_TITLE));
    cut_top(&area, UI_GAP);
    run_field(card, ui, cut_top(&area, BUTTON));
    cut_top(&area, UI_MARGIN);
    draw_error(card, ui, &area);
    const char *clicked = card->question == ASK_FOR_TEXT ? NULL : run_list(card, ui, area);
    if (clicked && !*path_name(clicked))
        enter_folder(card, ui, clicked);
    else if (clicked)
        set_typed(card, clicked);
    return clicked && card->question == ASK_TO_OPEN;
}

bool file_card_run(FileCard *card, Studio *studio, Rect window, Path *answer) {
    Ui *ui = &studio->ui;
    if (!hold_is_on(&card->hold, studio))
        return false;
    // The field would keep these two keys to itself.
    bool answered = event_is_key(&ui->event, "enter") && !ui->event.repeat;
    bool cancelled = event_is_key(&ui->event, "escape");
    float height = card->question == ASK_FOR_TEXT ? TEXT_HEIGHT : HEIGHT;
    Rect whole = ui_dialog(ui, window, WIDTH, height);
    Rect area = rect_inset(whole, PADDING, PADDING), foot = cut_bottom(&area, BUTTON);
    cut_bottom(&area, UI_MARGIN);
    answered |= run_body(card, ui, area);
    const char *verb = card->replacing ? "Replace" : VERBS[card->question];
    answered |= ui_button(ui, cut_right(&foot, 88), (ButtonLook){.label = verb, .lit = true});
    cut_right(&foot, UI_GAP);
    cancelled |= ui_button(ui, cut_right(&foot, 80), (ButtonLook){.label = "Cancel"});
    *answer = (Path){""};
    bool wants_new = card->question == ASK_TO_OPEN &&
                     ui_button(ui, cut_left(&foot, 100), (ButtonLook){.label = "New level"});
    ui_block(ui, window);
    if (answered || cancelled)
        ui_use_event(ui);
    if (answered) // in case the answer is turned down
        ui_field_focus(ui, FIELD_ID, card->typed);
    if (cancelled)
        file_card_close(card, studio);
    return wants_new || (answered && conclude(card, ui, answer));
}
