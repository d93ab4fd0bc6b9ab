// The lines of Lua that a step is about, under the game, with each tunable's value beside its name.
#include "files/source/lexer.h"
#include "studio/lesson/teaching.h"

enum { LINE_HEIGHT = 19, SMALLEST_TYPE = 9, LARGEST_TYPE = 14, CHIP_PADDING = 4 };

// A place where the lines read a tunable's variable.
typedef struct {
    Name tunable;
    size_t end; // of the variable's name, in the excerpt's text
} Use;

typedef struct {
    ARRAY(Use) uses;
    Hash found_for; // the file and the lines
} Uses;

static const Excerpt *excerpt_of(const Studio *studio) {
    return &teaching_progress(studio).step->code;
}

// The name in `variable = tunable("name"`, or an empty one.
static Name tunable_held_by(Token variable, const char *source) {
    Token none = {TOKEN_END, "", 0}, last[] = {none, none, none, none, none};
    Name name = {""};
    do {
        memmove(last, last + 1, sizeof last - sizeof *last);
        last[4] = lexer_next(&source);
        if (last[0].length == variable.length && last[4].kind == TOKEN_STRING &&
            memcmp(last[0].start, variable.start, variable.length) == 0 && token_is(last[1], "=") &&
            token_is(last[2], "tunable"))
            string_format(name.text, sizeof name.text, "%.*s", (int)last[4].length - 2,
                          last[4].start + 1);
    } while (!*name.text && last[4].kind != TOKEN_END);
    return name;
}

// As opposed to a field of that name, or a place that is being set.
static bool is_read(const char *text, Token before, Token word, Token next) {
    bool is_joined = token_is(before, ".") && before.start > text && before.start[-1] == '.';
    bool is_field = token_is(before, ":") || (token_is(before, ".") && !is_joined);
    return word.kind == TOKEN_WORD && !is_field && (!token_is(next, "=") || next.start[1] == '=');
}

static void find_uses(Uses *found, const Excerpt *excerpt, const char *source) {
    const char *cursor = excerpt->text;
    Token before = {TOKEN_END, excerpt->text, 0}, word = lexer_next(&cursor);
    found->uses.count = 0;
    while (word.kind != TOKEN_END) {
        Token next = lexer_next(&cursor);
        Name tunable =
            is_read(excerpt->text, before, word, next) ? tunable_held_by(word, source) : (Name){""};
        if (*tunable.text)
            *ARRAY_PUSH(&found->uses) =
                (Use){tunable, (size_t)(word.start - excerpt->text) + word.length};
        before = word;
        word = next;
    }
}

static void follow_lines(Studio *studio, Uses *found) {
    const Excerpt *excerpt = excerpt_of(studio);
    const Setup *setup = game_setup(session_game(studio->session));
    const Source *source =
        excerpt->file < setup->files.count ? setup->files.items[excerpt->file] : setup_main(setup);
    Hash lines = hash_string(source->hash, excerpt->text);
    if (lines != found->found_for)
        find_uses(found, excerpt, lexer_start(text_string(&source->text)));
    found->found_for = lines;
}

static float strip_height(Studio *studio, void *state) {
    (void)state;
    size_t lines = teaching_is_on(studio) ? excerpt_of(studio)->line_count : 0;
    return lines > 0 ? (float)lines * LINE_HEIGHT + 2 * UI_GAP : 0;
}

static Name value_of(const Studio *studio, const Use *use) {
    const Tunable *tunable = studio_tunable(studio, use->tunable.text);
    return tunable ? tunable_text(tunable, tunable->value) : name_of("?");
}

// Where the next piece goes. One that does not draw only finds the width.
typedef struct {
    Ui *ui;
    TextStyle style;
    bool draws;
    Point at;
} TextCursor;

static void put_code(TextCursor *cursor, const char *from, const char *to) {
    char piece[sizeof(Excerpt)];
    string_format(piece, sizeof piece, "%.*s", (int)(to - from), from);
    float width = ui_text_width(cursor->ui, piece, cursor->style);
    if (cursor->draws)
        ui_label(cursor->ui, (Rect){cursor->at.x, cursor->at.y, width, LINE_HEIGHT}, piece,
                 cursor->style);
    cursor->at.x += width;
}

static void put_value(TextCursor *cursor, const char *value) {
    Ui *ui = cursor->ui;
    TextStyle style = cursor->style;
    style.color = ui->theme->changed;
    Rect chip = {cursor->at.x + CHIP_PADDING, cursor->at.y + 1,
                 ui_text_width(ui, value, style) + 2 * CHIP_PADDING, LINE_HEIGHT - 2};
    if (cursor->draws) {
        draw_rect(ui->list, chip, 3, color_faded(style.color, 0.18F));
        ui_label(ui, rect_inset(chip, CHIP_PADDING, 0), value, style);
    }
    cursor->at.x = chip.x + chip.width;
}

// Gives the right end of the longest line.
static float put_lines(const Studio *studio, const Uses *found, TextCursor cursor) {
    const Excerpt *excerpt = excerpt_of(studio);
    float left = cursor.at.x, right = left;
    size_t use = 0;
    for (const char *at = excerpt->text, *end; (end = strchr(at, '\n')); at = end + 1) {
        for (; use < found->uses.count && excerpt->text + found->uses.items[use].end <= end;
             use++) {
            put_code(&cursor, at, excerpt->text + found->uses.items[use].end);
            put_value(&cursor, value_of(studio, &found->uses.items[use]).text);
            at = excerpt->text + found->uses.items[use].end;
        }
        put_code(&cursor, at, end);
        right = fmaxf(right, cursor.at.x);
        cursor.at = (Point){left, cursor.at.y + LINE_HEIGHT};
    }
    return right;
}

static void strip(Studio *studio, void *state, Rect area) {
    Ui *ui = &studio->ui;
    if (!ui->drawing)
        return;
    follow_lines(studio, state);
    draw_rect(ui->list, area, 0, ui->theme->well);
    area = rect_inset(area, UI_MARGIN, UI_GAP);
    TextCursor cursor = {ui, ui_style(ui, TEXT_CODE), false, {area.x, area.y}};
    cursor.style.size = LARGEST_TYPE;
    while (cursor.style.size > SMALLEST_TYPE &&
           put_lines(studio, state, cursor) > area.x + area.width)
        cursor.style.size--;
    cursor.draws = true;
    put_lines(studio, state, cursor);
}

static void stop(Studio *studio, void *state) {
    (void)studio;
    ARRAY_FREE(&((Uses *)state)->uses);
}

const Tool tool_excerpt = {
    .order = 53,
    .state_size = sizeof(Uses),
    .stop = stop,
    .below = {strip_height, strip},
};
