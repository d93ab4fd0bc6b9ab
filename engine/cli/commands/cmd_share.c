#include "base/format/json_writer.h"
#include "cli/with_game.h"
#include "platform/capture/picture.h"
#include "runtime/author/qr.h"
#include "runtime/author/share_link.h"
#include "runtime/game/readings.h"

static const Option OPTION_QR = {"qr", "FILE.png", "also write it as a QR code", 0};
static const Option OPTION_SITE = {"site", "ADDRESS",
                                   "print links to this site from now on, or `none` for codes", 0};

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

// A seed and a step go in only if they were asked for, by an option or by the code that was given.
// Without a seed, whoever opens the code gets a new course each time.
static bool add_choices(Share *share, Game *game, const Arguments *arguments, Error *error) {
    LaunchOptions given;
    bool read = launch_read(&given, arguments->operands.items[0], arguments, error);
    share->has_seed = option_text(arguments, &OPTION_SEED) || given.share.has_seed;
    share->step = given.launch.step;
    launch_free(&given);
    size_t steps = 0;
    return read && lesson_count_steps(game, &steps, error) &&
           (share->step <= steps || FAIL_VALUE(error, "--step: the game has %zu steps", steps));
}

static void print_as_json(const char *code, const char *link) {
    Text json = {0};
    json_begin_object(&json, NULL);
    json_put_string(&json, "code", code);
    if (!string_equal(link, code))
        json_put_string(&json, "link", link);
    json_end_object(&json);
    print_json(&json);
}

static bool print_link(const char *code, const Arguments *arguments, Error *error) {
    const char *qr = option_text(arguments, &OPTION_QR);
    Text link = {0};
    site_add_link(&link, code);
    bool made = !qr || save_qr(link.bytes, qr, error);
    if (made && option_text(arguments, &OPTION_JSON))
        print_as_json(code, link.bytes);
    else if (made)
        puts(link.bytes);
    text_free(&link);
    return made;
}

static bool share_game(Game *game, const Arguments *arguments, Error *error) {
    Share share;
    Text code = {0};
    bool made = share_of_game(&share, game, error) && add_choices(&share, game, arguments, error) &&
                share_encode(&share, &code, error) && print_link(code.bytes, arguments, error);
    share_free(&share);
    text_free(&code);
    return made;
}

static bool run(const Arguments *arguments, Error *error) {
    const char *site = option_text(arguments, &OPTION_SITE);
    if (site && site_is_fixed())
        return FAIL_VALUE(error, "--site: PIPIT_SITE is set, and would win; unset it first");
    return outputs_check(arguments, (const Option *const[]){&OPTION_QR, NULL}, error) &&
           (!site || site_remember(string_equal(site, "none") ? "" : site, error)) &&
           with_game(arguments->operands.items[0], arguments, share_game, error);
}

const Command command_share = {
    .name = "share",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "print a code or link for a game, its values and seed",
    .options = (const Option *const[]){GAME_OPTIONS, &OPTION_STEP, &OPTION_SITE, &OPTION_QR,
                                       &OPTION_JSON, NULL},
    .run = run,
};
