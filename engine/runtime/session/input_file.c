#include "runtime/session/input_file.h"

#include <math.h>

typedef enum { LINE_ACTION, LINE_POINTER, LINE_TEXT, LINE_SET, LINE_RELOAD, LINE_RESTART } LineKind;

// The strings point into the file's text.
typedef struct {
    Tick tick;
    int number;
    LineKind kind;
    InputKind edge;
    const char *word, *rest;
    Vector pointer;
} Line;

struct InputFile {
    Path path;
    Text text;
    ARRAY(Line) lines;
    size_t next;
};

#define BLANKS " \t"
#define LAST_TICK 1e15

static const Action *find_action(const Game *game, const char *name) {
    const Rules *rules = game_world(game)->rules;
    size_t exact = FIND_NAMED(&rules->actions, name);
    if (exact != NOT_FOUND)
        return &rules->actions.items[exact];
    for (size_t i = 0; i < rules->actions.count; i++)
        if (string_equal_any_case(rules->actions.items[i].name.text, name))
            return &rules->actions.items[i];
    return NULL;
}

static bool unknown_action(const Game *game, const char *name, Error *error) {
    Suggestion suggestion = SUGGEST_NAMED(&game_world(game)->rules->actions, name);
    return FAIL(error, "no action is named '%.60s'%s", name, suggest_hint(&suggestion));
}

static bool at_line(const InputFile *file, const Line *line, Error *error) {
    error->kind = ERROR_FAULT;
    return FAIL_AT(error, "%s:%d", file->path.text, line->number);
}

// Reading.

static char *take_word(char **cursor) {
    char *word = *cursor, *end = word + strcspn(word, BLANKS);
    *cursor = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

static char *take_line(char **cursor) {
    char *line = *cursor, *end = line + strcspn(line, "\r\n");
    *cursor = end + (string_starts_with(end, "\r\n") ? 2 : *end != '\0');
    *end = '\0';
    char *comment = strchr(line, '#');
    if (comment && comment > line && comment[-1] == '=') // a colour
        comment = strchr(comment + 1, '#');
    if (comment)
        *comment = '\0';
    return string_trim(line);
}

static bool parse_tick(const char *word, Tick earliest, Tick *tick, Error *error) {
    double number;
    if (word[strspn(word, "0123456789")] || !number_parse(word, &number) || number > LAST_TICK)
        return FAIL(error, "'%.40s' is not a tick; a line is like `40 flap`", word);
    *tick = (Tick)number;
    if (*tick == 0)
        return FAIL(error, "ticks count from 1");
    return *tick >= earliest || FAIL(error, "tick %s comes after tick %lld; put the lines in order",
                                     word, (long long)earliest);
}

static bool parse_pointer(char *rest, Vector *at, Error *error) {
    const char *x = take_word(&rest);
    if (number_parse(x, &at->x) && number_parse(rest, &at->y) && fabs(at->x) <= WORLD_LIMIT &&
        fabs(at->y) <= WORLD_LIMIT)
        return true;
    return FAIL(error, "pointer needs two numbers, as in `100 pointer 310 520`");
}

static bool parse_edge(const char *word, InputKind *edge) {
    *edge = string_equal_any_case(word, "down") ? INPUT_DOWN
            : string_equal_any_case(word, "up") ? INPUT_UP
                                                : INPUT_PRESS;
    return *edge != INPUT_PRESS || !*word;
}

static bool parse_event(Line *line, char *rest, const Game *game, Error *error) {
    const char *word = line->word = take_word(&rest);
    line->rest = rest;
    bool has_edge = parse_edge(rest, &line->edge);
    // A game may have an action called `reload`, say.
    if (has_edge && find_action(game, word))
        return true;
    if (string_equal_any_case(word, "pointer")) {
        line->kind = LINE_POINTER;
        return parse_pointer(rest, &line->pointer, error);
    }
    bool erases = string_equal_any_case(word, "backspace") && !*rest;
    if (erases || (string_equal_any_case(word, "type") && *rest)) {
        line->kind = LINE_TEXT;
        line->rest = erases ? "\b" : rest;
        return true;
    }
    if (string_equal_any_case(word, "set")) {
        line->kind = LINE_SET;
        return setting_parse(rest, &(Setting){0}, error);
    }
    if (string_equal_any_case(word, "reload"))
        line->kind = LINE_RELOAD;
    else if (string_equal_any_case(word, "restart") && !*rest)
        line->kind = LINE_RESTART;
    else if (!*word)
        return FAIL(error, "the tick has no event; a line is like `40 flap`");
    else if (!has_edge)
        return FAIL(error, "'%.60s' can be followed by down or up, not '%.60s'", word, rest);
    return true;
}

// Word processors and web pages put these where a person sees a space.
static void replace_hard_spaces(char *text) {
    for (char *at = strstr(text, "\xC2\xA0"); at; at = strstr(at, "\xC2\xA0"))
        at[0] = at[1] = ' ';
}

static bool parse_lines(InputFile *file, const Game *game, Error *error) {
    replace_hard_spaces(file->text.bytes);
    char *cursor = file->text.bytes + (string_skip_bom(file->text.bytes) - file->text.bytes);
    Tick earliest = 1;
    for (int number = 1; *cursor; number++) {
        char *rest = take_line(&cursor);
        if (!*rest)
            continue;
        Line line = {.number = number};
        if (!parse_tick(take_word(&rest), earliest, &line.tick, error) ||
            !parse_event(&line, rest, game, error))
            return at_line(file, &line, error);
        earliest = line.tick;
        *ARRAY_PUSH(&file->lines) = line;
    }
    return true;
}

// A change may declare new actions, so those after the first are checked when their tick comes.
static bool check_actions(const InputFile *file, const Game *game, Error *error) {
    for (size_t i = 0; i < file->lines.count && file->lines.items[i].kind < LINE_SET; i++) {
        const Line *line = &file->lines.items[i];
        if (line->kind == LINE_ACTION && !find_action(game, line->word))
            return unknown_action(game, line->word, error) || at_line(file, line, error);
    }
    return true;
}

InputFile *input_file_parse(const char *path, Text text, const Game *game, Error *error) {
    InputFile *file = NEW(InputFile);
    *file = (InputFile){.path = path_format("%s", path), .text = text};
    text_add_string(&file->text, "");
    if (file_check_text(path, &file->text, error) && parse_lines(file, game, error) &&
        check_actions(file, game, error))
        return file;
    input_file_free(file);
    return NULL;
}

InputFile *input_file_read(const char *path, const Game *game, Error *error) {
    Text text = {0};
    if (file_read(path, MAX_INPUT_FILE_BYTES, &text, error))
        return input_file_parse(path, text, game, error);
    text_free(&text);
    return NULL;
}

void input_file_free(InputFile *file) {
    if (!file)
        return;
    text_free(&file->text);
    ARRAY_FREE(&file->lines);
    memory_free(file);
}

// Playing.

static bool play_action(const InputFile *file, const Line *line, Session *session, Error *error) {
    const Game *game = session_game(session);
    const Action *action = find_action(game, line->word);
    if (!action)
        return unknown_action(game, line->word, error) || at_line(file, line, error);
    return session_apply(session, &(Input){.kind = line->edge, .name = action->name.text}, error);
}

static bool play_set(const Line *line, Session *session, Error *error) {
    Setting setting;
    if (!setting_parse(line->rest, &setting, error))
        return false;
    Settings settings = settings_copy(session_settings(session));
    settings_put(&settings, setting);
    bool set = session_set(session, &settings, error);
    ARRAY_FREE(&settings);
    return set;
}

static Path path_in(const InputFile *file, const char *typed) {
    size_t length = strlen(typed);
    bool quoted = length > 1 && strchr("\"'", *typed) && typed[length - 1] == *typed;
    Path name = path_format("%.*s", (int)length - 2 * quoted, typed + quoted);
    for (char *slash = strchr(name.text, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    return path_join(path_folder(file->path.text).text, name.text);
}

// As with F5, a failure leaves the game going.
static void play_reload(const InputFile *file, const Line *line, Session *session) {
    Text text = {0};
    Error error;
    bool named = *line->rest;
    if ((named && !file_read(path_in(file, line->rest).text, MAX_SOURCE_BYTES, &text, &error)) ||
        !session_reload(session, named ? &text : NULL, &error))
        report("%s:%d: the reload failed: %s", file->path.text, line->number, error.text);
    text_free(&text);
}

static bool play_line(const InputFile *file, const Line *line, Session *session, Error *error) {
    Input pointer = {.kind = INPUT_POINTER, .x = line->pointer.x, .y = line->pointer.y};
    switch (line->kind) {
    case LINE_ACTION:
        return play_action(file, line, session, error);
    case LINE_POINTER:
        return session_apply(session, &pointer, error);
    case LINE_TEXT:
        return session_apply(session, &(Input){INPUT_TEXT, .text = line->rest}, error);
    case LINE_SET:
        return play_set(line, session, error) || at_line(file, line, error);
    case LINE_RESTART:
        return session_restart(session, game_world(session_game(session))->start_score, error);
    case LINE_RELOAD:
        play_reload(file, line, session);
    }
    return true;
}

static bool before_tick(void *context, Session *session, Error *error) {
    InputFile *file = context;
    const Line *lines = file->lines.items;
    Tick tick = game_world(session_game(session))->tick + 1;
    while (file->next > 0 && lines[file->next - 1].tick >= tick)
        file->next--; // a window can be rewound
    while (file->next < file->lines.count && lines[file->next].tick <= tick) {
        const Line *line = &lines[file->next++];
        if (line->tick == tick && !play_line(file, line, session, error))
            return false;
    }
    return true;
}

Driver input_file_driver(InputFile *file) {
    return (Driver){.context = file, .before_tick = before_tick, .plays = true};
}
