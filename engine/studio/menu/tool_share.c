// Ctrl+C copies the game as it stands as a link or a share code, and shows it with its QR code.
// Ctrl+V plays either. Opened with a level as its argument, it shares that level.
#include "runtime/author/qr.h"
#include "runtime/author/share_link.h"
#include "studio/lesson/teaching.h"
#include "studio/menu/opening.h"
#include "studio/menu/sharing.h"
#include "studio/shell/hold.h"

#include <string.h>

enum {
    CARD_WIDTH = 400,
    CARD_HEIGHT = 580,
    PADDING = 18,
    CODE_LINES = 3,
    CODE_LINE = 17,
    BUTTON = 32
};

typedef struct {
    Hold hold;
    Text code, link; // the same, if there is no site
    Path site;
    Qr qr; // empty if the link is too long for one
    char contents[160];
} ShareCard;

static void describe(ShareCard *card, const Share *share, const char *title) {
    Text text = {0};
    text_add_format(&text, "%.60s", title);
    if (share->files.count)
        text_add_string(&text, " · its script");
    if (share->step)
        text_add_format(&text, " · step %zu", share->step);
    if (share->data.count)
        text_add_string(&text, " · this level");
    if (share->settings.count)
        text_add_format(&text, " · %zu value%s", share->settings.count,
                        plural((int64_t)share->settings.count));
    if (share->has_seed)
        text_add_format(&text, " · seed %llu", (unsigned long long)share->seed);
    string_format(card->contents, sizeof card->contents, "%s", text.bytes);
    text_free(&text);
}

static void forget(Studio *studio, void *state) {
    (void)studio;
    ShareCard *card = state;
    text_free(&card->code);
    text_free(&card->link);
    qr_free(&card->qr);
}

// A level of an editor's own making is played on any seed.
static bool encode(Studio *studio, const char *level, Share *share, Text *code, Error *error) {
    if (!share_of_game(share, session_game(studio->session), error))
        return false;
    teaching_add_step(studio, share);
    if (level) {
        share_set_level(share, level);
        share->has_seed = false;
    }
    return share_encode(share, code, error);
}

bool sharing_link(Studio *studio, Text *link, Error *error) {
    Share share;
    Text code = {0};
    bool made = encode(studio, NULL, &share, &code, error);
    if (made)
        site_add_link(link, code.bytes);
    share_free(&share);
    text_free(&code);
    return made;
}

static void copy_link(Studio *studio, ShareCard *card) {
    card->site = site_address();
    text_clear(&card->link);
    site_add_link(&card->link, card->code.bytes);
    qr_free(&card->qr);
    qr_make(&card->qr, card->link.bytes, IGNORE_ERROR("a long one is shown without a picture"));
    studio->host->copy(studio->host->context, card->link.bytes);
}

static bool show(Studio *studio, void *state, const char *level, Error *error) {
    ShareCard *card = state;
    Share share;
    Text code = {0};
    bool made = encode(studio, level, &share, &code, error);
    if (made) {
        forget(studio, card);
        card->code = code;
        describe(card, &share, studio_world(studio)->rules->title);
        copy_link(studio, card);
        hold_begin(&card->hold, studio);
    }
    share_free(&share);
    return made;
}

static void copy(Studio *studio, void *state) {
    Error error;
    if (!show(studio, state, NULL, &error))
        studio_show_error(studio, &error);
}

static void paste(Studio *studio, void *state) {
    (void)state;
    opening_pasted_code(studio);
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
        ui_label(ui, area, "Make the window larger to see the QR code.", ui_style(ui, TEXT_MUTED));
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
    float lines = fminf(ceilf((float)card->link.length / (float)columns), CODE_LINES);
    draw_code(ui, card->link.bytes, columns, cut_bottom(&area, lines * CODE_LINE + 2 * UI_GAP));
    area = rect_inset(area, 0, UI_MARGIN);
    if (card->qr.side)
        draw_qr(ui, &card->qr, area);
    else
        ui_label(ui, area, "This is too long for a QR code.", ui_style(ui, TEXT_MUTED));
}

static void site_row(Studio *studio, ShareCard *card, Rect row) {
    Ui *ui = &studio->ui;
    ui_label(ui, cut_left(&row, 36), "Site", ui_style(ui, TEXT_MUTED));
    const char *typed =
        ui_hinted_field(ui, row, "site", card->site.text, "Type its address, to get a link");
    Error error;
    if (typed && !site_remember(typed, &error))
        studio_show_error(studio, &error);
    else if (typed)
        copy_link(studio, card);
}

static void draw_card(Studio *studio, void *state, Rect window) {
    ShareCard *card = state;
    Ui *ui = &studio->ui;
    if (!is_open(studio, card))
        return;
    // Over the game alone, which is what a screenshot holds.
    Rect whole = ui_dialog(ui, studio_game_points(studio), CARD_WIDTH, CARD_HEIGHT);
    Rect area = rect_inset(whole, PADDING, PADDING);
    ui_label(ui, cut_top(&area, UI_ROW), *card->site.text ? "Link copied" : "Code copied",
             ui_style(ui, TEXT_TITLE));
    ui_label(ui, cut_top(&area, 20), card->contents, ui_style(ui, TEXT_BODY));
    ui_label(ui, cut_top(&area, 20),
             *card->site.text ? "It plays in a browser, and with Ctrl+V in Pipit."
                              : "Ctrl+V in Pipit plays it.",
             ui_style(ui, TEXT_MUTED));
    Rect foot = cut_bottom(&area, BUTTON);
    cut_bottom(&area, UI_MARGIN);
    if (!site_is_fixed() && !studio->player) {
        site_row(studio, card, cut_bottom(&area, UI_ROW));
        cut_bottom(&area, UI_GAP);
    }
    bool done = ui_button(ui, cut_right(&foot, 80), (ButtonLook){.label = "Done", .lit = true});
    ButtonLook save = {.label = "Save picture", .icon = ICON_CAMERA};
    if (ui_button_left(ui, &foot, save))
        studio->host->save_screenshot(studio->host->context);
    if (ui->drawing)
        draw_body(ui, card, area);
    ui_block(ui, whole);
    if (done || ui_key(ui, "enter") || ui_clicked(ui, window))
        dismiss(studio, card);
}

static const ToolKey KEYS[] = {
    {"ctrl+c", "Copy a link or code for the game as it is", copy, ICON_COPY, .anytime = true},
    {"ctrl+v", "Play the link or code on the clipboard", paste, .anytime = true},
    {0},
};

const Tool tool_share = {
    .order = -30,
    .state_size = sizeof(ShareCard),
    .stop = forget,
    .open = show,
    .close = dismiss,
    .keys = KEYS,
    .front = draw_card,
    .modal = is_open,
};
