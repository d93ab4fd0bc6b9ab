#include "base/json_writer.h"
#include "cli/with_game.h"
#include "platform/capture/picture.h"
#include "runtime/author/qr.h"

static const Option OPTION_QR = {"qr", "FILE.png", "also write the code as a QR picture", 0};

enum { QR_SQUARE = 8 };

static bool save_qr(const char *code, const char *path, Error *error) {
    Qr qr;
    if (!qr_make(&qr, code, error))
        return false;
    DrawList list = {0};
    qr_draw(&qr, &list, (Point){0, 0}, QR_SQUARE);
    Picture *picture = picture_open(NULL);
    bool saved =
        picture_save(picture, &list, qr.side * QR_SQUARE, qr.side * QR_SQUARE, path, error);
    picture_close(picture);
    draw_list_free(&list);
    qr_free(&qr);
    return saved;
}

// Without one, whoever opens the code gets a new course each time.
static bool seed_was_chosen(const Arguments *arguments) {
    Share given = {0};
    const char *game = arguments->operands.items[0];
    bool chosen = option_text(arguments, &OPTION_SEED) ||
                  (share_is_code(game) &&
                   share_decode(game, &given, IGNORE_ERROR("the game was opened from this code")) &&
                   given.has_seed);
    share_free(&given);
    return chosen;
}

static void print_as_json(const char *code) {
    Text json = {0};
    json_begin_object(&json, NULL);
    json_put_string(&json, "code", code);
    json_end_object(&json);
    puts(json.bytes);
    text_free(&json);
}

static bool print_code(Game *game, const Arguments *arguments, Error *error) {
    const char *qr = option_text(arguments, &OPTION_QR);
    Share share;
    Text code = {0};
    bool made = share_of_game(&share, game, error);
    share.has_seed = seed_was_chosen(arguments);
    made = made && share_encode(&share, &code, error) && (!qr || save_qr(code.bytes, qr, error));
    if (made && option_text(arguments, &OPTION_JSON))
        print_as_json(code.bytes);
    else if (made)
        puts(code.bytes);
    share_free(&share);
    text_free(&code);
    return made;
}

static bool run(const Arguments *arguments, Error *error) {
    return outputs_check(arguments, (const Option *const[]){&OPTION_QR, NULL}, error) &&
           with_game(arguments->operands.items[0], arguments, print_code, error);
}

const Command command_share = {
    .name = "share",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "print a code for a game, its values and seed",
    .options = (const Option *const[]){GAME_OPTIONS, &OPTION_QR, &OPTION_JSON, NULL},
    .run = run,
};
