#include "cli/lab_options.h"

#include "base/os/system.h"
#include "lab/start.h"
#include "platform/capture/picture.h"

#include <math.h>

#define BAR_SECONDS 0.1
#define PLOT_SCALE 1.5F
enum { BAR_WIDTH = 30, MAX_JOBS = 1024, MAX_RUNS = 1000 * 1000 * 1000 };
enum { MAX_SEARCH_TICKS = 1000 * 1000 * 1000, MAX_MEGABYTES = 1 << 20 };

const Option OPTION_JOBS = {"jobs", "N", "how many threads to use (default: one for each core)",
                            'j'};
const Option OPTION_MAX_SCORE = {"max-score", "N", "stop a round at this score (default 200)", 0};
const Option OPTION_MEASURE = {"measure", "WHAT",
                               "score, time, wins or a read-out; sweep also takes reach", 0};
const Option OPTION_GOAL = {"goal", "STATE", "search for a way to this state, map or kind of body",
                            0};
const Option OPTION_SEARCH_TICKS = {"ticks", "N",
                                    "the most ticks that a search plays (default 3000000)", 0};
const Option OPTION_MEMORY = {"memory", "MB", "the memory for a search's snapshots (default 64)",
                              0};
const Option OPTION_PLOT = {"plot", "FILE.png", "draw the result as a picture", 0};

static void show_progress(Lab *lab, double share, double now) {
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < share * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "\r%s [%s] %3.0f%%\033[K", lab->task, bar, floor(100 * share));
    if (now - lab->began > 1 && share > 0 && !*lab->task)
        fprintf(stderr, ", %.0f s left", ceil((now - lab->began) * (1 - share) / share));
    lab->shown = now;
}

static bool carry_on(void *context, double share) {
    Lab *lab = context;
    double now = lab->has_bar ? system_seconds() : 0;
    if (lab->has_bar && now - lab->shown >= BAR_SECONDS)
        show_progress(lab, share, now);
    return !system_interrupted();
}

void lab_clear_progress(Lab *lab) {
    if (lab->shown > 0)
        fputs("\r\033[K", stderr);
    lab->shown = 0;
}

bool lab_open_crew(Lab *lab, const Arguments *arguments, const Option *runs, Error *error) {
    int64_t jobs = system_core_count(), start = (int64_t)lab->options.launch.start_score;
    if (start + DEFAULT_MAX_SCORE > HIGHEST_MAX_SCORE)
        return FAIL_VALUE(error, "--start-score is past the lab's limit of %d",
                          HIGHEST_MAX_SCORE - DEFAULT_MAX_SCORE);
    lab->max_score = start + DEFAULT_MAX_SCORE;
    bool read = (!runs || option_integer(arguments, runs, 1, MAX_RUNS, &lab->runs, error)) &&
                option_integer(arguments, &OPTION_JOBS, 1, MAX_JOBS, &jobs, error) &&
                option_integer(arguments, &OPTION_MAX_SCORE, start + 1, HIGHEST_MAX_SCORE,
                               &lab->max_score, error);
    lab->crew = (Crew){(unsigned)jobs, carry_on, lab};
    lab->has_bar = system_stderr_is_terminal();
    lab->began = system_seconds();
    system_catch_interrupts();
    return read;
}

static bool read_search(Lab *lab, const Arguments *arguments, Error *error) {
    int64_t megabytes = DEFAULT_SEARCH_MEGABYTES;
    lab->search =
        (Search){option_text(arguments, &OPTION_GOAL), SEARCH_DEFAULTS, .jobs = lab->crew.jobs};
    bool read = option_integer(arguments, &OPTION_SEARCH_TICKS, 1, MAX_SEARCH_TICKS,
                               &lab->search.budget, error) &&
                option_integer(arguments, &OPTION_MEMORY, 1, MAX_MEGABYTES, &megabytes, error);
    lab->search.memory = (size_t)megabytes * MEBIBYTE;
    return read;
}

bool lab_open(Lab *lab, const Arguments *arguments, const Option *runs, Error *error) {
    lab->skill = SKILLS[SKILL_AVERAGE];
    if (!launch_read(&lab->options, arguments->operands.items[0], arguments, error) ||
        !skill_read(arguments, &lab->skill, error) || !lab_open_crew(lab, arguments, runs, error) ||
        !read_search(lab, arguments, error))
        return false;
    lab->session = session_open(&lab->options.launch, error);
    if (!lab->session)
        return false;
    const char *metric = option_text(arguments, &OPTION_MEASURE);
    bool reach = metric && string_equal(metric, "reach");
    lab->explores = reach || lab->search.goal;
    lab->search.stops_at_goal = !reach && lab->search.goal;
    if (metric && !reach && !metric_parse(session_game(lab->session), metric, &lab->metric, error))
        return FAIL_AT(error, "--measure");
    lab->start = start_like(session_game(lab->session), &lab->data);
    return true;
}

static bool is_for_bots(const GivenOption *given) {
    const char *name = given->option->name;
    return string_starts_with(name, "bot") || string_equal(name, "runs") ||
           string_equal(name, "target") || string_equal(name, "tolerance") ||
           given->option == &OPTION_MAX_SCORE ||
           (given->option == &OPTION_MEASURE && !string_equal(given->value, "reach"));
}

bool lab_check_mode(const Lab *lab, const Arguments *arguments, Error *error) {
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption *given = &arguments->options.items[i];
        if (lab->explores && is_for_bots(given))
            return FAIL_VALUE(error, "--%s is for rounds played by bots, not for a search",
                              given->option->name);
        if (!lab->explores &&
            (given->option == &OPTION_SEARCH_TICKS || given->option == &OPTION_MEMORY))
            return FAIL_VALUE(error, "--%s is for a search: give --goal STATE",
                              given->option->name);
    }
    if (!lab->explores)
        return true;
    Explorer *explorer = explorer_open(&lab->start, &lab->search, error);
    explorer_close(explorer);
    return explorer || (error->kind == ERROR_BAD_VALUE && FAIL_AT(error, "--goal"));
}

void lab_close(Lab *lab) {
    lab_clear_progress(lab);
    if (lab->session)
        session_close(lab->session);
    input_log_free(&lab->data);
    launch_free(&lab->options);
}

void lab_describe_game(const Game *game, Text *text) {
    const Settings *settings = &game_setup(game)->settings;
    text_add_printable(text, game_world(game)->rules->title);
    for (size_t i = 0; i < settings->count; i++) {
        text_add_string(text, i == 0 ? " with " : ", ");
        text_add_printable(text, settings->items[i].name.text);
        text_add_string(text, "=");
        text_add_printable(text, settings->items[i].value.text);
    }
}

bool lab_save_plot(const char *path, Point size, LabDrawing *drawing, const void *context,
                   Error *error) {
    Picture *picture = picture_open(NULL);
    DrawList list = {0};
    Ui ui = {picture_metrics(picture), &THEME_PAPER, PLOT_SCALE, .bounds = {0, 0, size.x, size.y}};
    ui_start(&ui, &list, NULL);
    draw_rect(&list, ui.bounds, 0, ui.theme->surface);
    drawing(context, &ui, rect_inset(ui.bounds, 20, 14));
    ui_finish(&ui);
    bool saved = picture_save(picture, &list, (int)(size.x * PLOT_SCALE),
                              (int)(size.y * PLOT_SCALE), path, error);
    draw_list_free(&list);
    picture_close(picture);
    return saved;
}

NumberText lab_number(double number) {
    return isfinite(number) ? number_text(round(number * 1e6) / 1e6) : (NumberText){"null"};
}

void lab_put_estimate(Text *json, const char *key, Estimate estimate) {
    json_put_encoded(json, key, lab_number(estimate.value).text);
    json_begin_array(json, path_format("%s_ci", key).text);
    json_put_encoded(json, NULL, lab_number(estimate.low).text);
    json_put_encoded(json, NULL, lab_number(estimate.high).text);
    json_end_array(json);
}

void lab_put_location(Text *json, const char *map, Vector at) {
    if (map)
        json_put_string(json, "map", map);
    json_put_number(json, "x", round(at.x));
    json_put_number(json, "y", round(at.y));
}
