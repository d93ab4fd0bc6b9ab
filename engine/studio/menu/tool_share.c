// Ctrl+C copies the game as it stands as a share code, and shows it with its QR picture. Ctrl+V
// plays a code. A script shares a level with the message "share".
#include "runtime/author/qr.h"
#include "runtime/author/share.h"
#include "studio/menu/opening.h"
#include "studio/shell/hold.h"

#include <string.h>

enum {
    CARD_WIDTH = 400,
    CARD_HEIGHT = 540,
    PADDING = 18,
    CODE_LINES = 3,
    CODE_LINE = 17,
    BUTTON = 32
};

typedef struct {
    Hold hold;
    Text code;
    Qr qr; // empty if the code is too long for one
    char contents[160];
} ShareCard;

static void describe(ShareCard *card, const Share *share, const char *title) {
    Text text = {0};
    text_add_format(&text, "%.60s", title);
    if (share->data.count)
        text_add_string(&text, " · this level");
    if (share->settings.count)
        text_add_format(&text, " · %zu value%s", share->settings.count,
                        share->settings.count == 1 ? "" : "s");
    if (share->has_seed)
        text_add_format(&text, " · seed %llu", (unsigned long long)share->seed);
    string_format(card->contents, sizeof card->contents, "%s", text.bytes);
    text_free(&text);
}

static void forget(Studio *studio, void *state) {
    (void)studio;
    ShareCard *card = state;
    text_free(&card->code);
    qr_free(&card->qr);
}

static bool show(Studio *studio, void *state, const char *level, Error *error) {
    ShareCard *card = state;
    Share share;
    Text code = {0};
    bool made = share_of_game(&share, session_game(studio->session), error);
    if (level) {
        share_set_level(&share, level);
        share.has_seed = false;
    }
    if (made && (made = share_encode(&share, &code, error))) {
        forget(studio, card);
        card->code = code;
        qr_make(&card->qr, code.bytes, IGNORE_ERROR("a long code is shown without a picture"));
        describe(card, &share, studio_world(studio)->rules->title);
        studio->host->copy(studio->host->context, code.bytes);
        hold_begin(&card->hold, studio);
    }
    share_free(&share);
    return made;
}

static void share_level(Studio *studio, void *state, const char *level) {
    Error error;
    if (!show(studio, state, level, &error))
        studio_complain(studio, &error);
}

static void copy(Studio *studio, void *state) {
    share_level(studio, state, NULL);
}

static void paste(Studio *studio, void *state) {
    (void)state;
    opening_pasted_code(studio);
}

static void hear(Studio *studio, void *state, const Effect *effect) {
    if (effect->kind == EFFECT_MESSAGE && string_equal(effect->name, "share"))
        share_level(studio, state, effect->text);
}

static bool is_open(Studio *studio, void *state) {
    return hold_is_on(&((ShareCard *)state)->hold, studio);
}

static bool dismiss(Studio *studio, void *state) {
    return hold_end(&((ShareCard *)state)->hold, studio);
}

// Whole pixels to a square, so that a camera reads it.
static void draw_qr(Ui *ui, const Qr *qr, Rect area) {
    float room = fminf(area.width, area.height) * ui->scale;
    float square = floorf(room / (float)qr->side) / ui->scale;
    if (square <= 0) {
        ui_label(ui, area, "Make the window larger to see the QR picture.",
                 ui_style(ui, TEXT_MUTED));
        return;
    }
    Rect place = rect_centred(area, square * (float)qr->side, square * (float)qr->side);
    qr_draw(qr, ui->list, (Point){place.x, place.y}, square);
}

static void draw_code(Ui *ui, const char *code, size_t columns, Rect area) {
    draw_rect(ui->list, area, UI_RADIUS, ui->theme->well);
    area = rect_inset(area, UI_MARGIN, UI_GAP);
    for (size_t line = 1; *code && line <= CODE_LINES; line++) {
        size_t length = strlen(code) < columns ? strlen(code) : columns;
        bool more = line == CODE_LINES && code[length];
        Path text = path_format("%.*s%s", (int)length - more, code, more ? "…" : "");
        ui_label(ui, cut_top(&area, CODE_LINE), text.text, ui_style(ui, TEXT_CODE));
        code += length;
    }
}

static void draw_body(Ui *ui, const ShareCard *card, Rect area) {
    float letter = ui_text_width(ui, "0000000000", ui_style(ui, TEXT_CODE)) / 10;
    size_t columns = (size_t)fmaxf((area.width - 2 * UI_MARGIN) / fmaxf(letter, 1) - 1, 2);
    float lines = fminf(ceilf((float)card->code.length / (float)columns), CODE_LINES);
    draw_code(ui, card->code.bytes, columns, cut_bottom(&area, lines * CODE_LINE + 2 * UI_GAP));
    area = rect_inset(area, 0, UI_MARGIN);
    if (card->qr.side)
        draw_qr(ui, &card->qr, area);
    else
        ui_label(ui, area, "This code is too long for a QR picture.", ui_style(ui, TEXT_MUTED));
}

static void draw_card(Studio *studio, void *state, Rect window) {
    ShareCard *card = state;
    Ui *ui = &studio->ui;
    if (!is_open(studio, card))
        return;
    // Over the game alone, which is what a screenshot holds.
    Rect whole = ui_dialog(ui, studio_game_points(studio), CARD_WIDTH, CARD_HEIGHT);
    Rect area = rect_inset(whole, PADDING, PADDING);
    ui_label(ui, cut_top(&area, UI_ROW), "Code copied", ui_style(ui, TEXT_TITLE));
    ui_label(ui, cut_top(&area, 20), card->contents, ui_style(ui, TEXT_BODY));
    ui_label(ui, cut_top(&area, 20), "Ctrl+V in Pipit plays it.", ui_style(ui, TEXT_MUTED));
    Rect foot = cut_bottom(&area, BUTTON);
    cut_bottom(&area, UI_MARGIN);
    bool done = ui_button(ui, cut_right(&foot, 80), (ButtonLook){.label = "Done", .lit = true});
    ButtonLook save = {.label = "Save picture", .icon = ICON_CAMERA};
    if (ui_button(ui, cut_left(&foot, ui_button_width(ui, save)), save))
        studio->host->save_screenshot(studio->host->context);
    if (ui->drawing)
        draw_body(ui, card, area);
    ui_block(ui, whole);
    if (done || ui_key(ui, "enter") || ui_clicked(ui, window))
        dismiss(studio, card);
}

static const ToolKey KEYS[] = {
    {"ctrl+c", "Copy a share code for the game as it is", copy, ICON_COPY, .anytime = true},
    {"ctrl+v", "Play the share code on the clipboard", paste, .anytime = true},
    {0},
};

const Tool tool_share = {
    .order = -30,
    .state_size = sizeof(ShareCard),
    .stop = forget,
    .open = show,
    .close = dismiss,
    .keys = KEYS,
    .effect = hear,
    .front = draw_card,
    .modal = is_open,
};
