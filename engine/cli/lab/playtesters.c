#include "cli/lab/playtesters.h"

#include "draw/ui/plot.h"
#include "lab/chart/chart_reach.h"
#include "runtime/record/recording_format.h"

#include <inttypes.h>

enum { BLACK_SPOTS = 5, SPOT_RADIUS = 40, MOST_CENTRES = 500, DOT_MARGIN = 10 };

typedef ARRAY(Location) Locations;

static bool is_recording(const char *folder, const char *name) {
    Path path = path_join(folder, name);
    return string_ends_with_any_case(name, ".rec") || recording_recognise(path.text);
}

bool playtesters_recognise(const char *path) {
    if (file_info(path).kind != FILE_FOLDER ||
        file_info(path_join(path, "main.lua").text).kind != FILE_MISSING)
        return false;
    StringList names = folder_list(path);
    bool found = false;
    for (size_t i = 0; i < names.count && !found; i++)
        found = is_recording(path, names.items[i]);
    string_list_free(&names);
    return found;
}

// Reading.

static bool check_options(const Arguments *arguments, Error *error) {
    for (size_t i = 0; i < arguments->options.count; i++) {
        const Option *option = arguments->options.items[i].option;
        if (option != &OPTION_MEASURE && option != &OPTION_PLOT && option != &OPTION_JOBS &&
            option != &OPTION_JSON)
            return FAIL_VALUE(error, "--%s is for a game, not for a folder of recordings",
                              option->name);
    }
    return true;
}

// The plot must not take the place of somebody's recording.
static bool check_plot(const Arguments *arguments, Error *error) {
    const char *plot = option_text(arguments, &OPTION_PLOT);
    return !plot || !recording_recognise(plot) ||
           FAIL_VALUE(error, "--plot would overwrite the recording %s", plot);
}

static void read_file(Playtesters *testers, const char *folder, size_t file, const char *readout) {
    Path path = path_join(folder, testers->files.items[file]);
    Recording recording;
    Error error;
    bool verified = recording_read(path.text, &recording, &error) &&
                    (people_add(&testers->people, &recording, file, readout, &error) ||
                     FAIL_AT(&error, "%s", path.text));
    ++*(verified ? &testers->verified : &testers->refused);
    testers->too_old += verified && !recording.can_verify;
    if (verified && !recording.can_verify)
        report("%s: counted, but it is too old to be verified", path.text);
    if (!verified)
        report("left out: %s", error.text);
    recording_free(&recording);
}

static bool is_counted(const Playtesters *testers, const PlayedRound *played) {
    return played->edition == testers->edition;
}

static void fill_trial(const Playtesters *testers, const GameStart *start, Metric metric,
                       Trial *trial) {
    const People *people = &testers->people;
    *trial = trial_make(start, NULL, &(Skill){.name = {"people"}},
                        people->editions.items[testers->edition].rounds, HIGHEST_MAX_SCORE);
    trial->tally.metric = metric;
    for (size_t i = 0; i < people->rounds.count; i++) {
        Round round = people->rounds.items[i].round;
        round.ticks = (Tick)llround(round.seconds * game_world(testers->game)->rules->tick_rate);
        if (is_counted(testers, &people->rounds.items[i]))
            tally_add(&trial->tally, &round, (int64_t)i);
    }
    tally_settle(&trial->tally);
    trial->status = TRIAL_DONE;
}

bool playtesters_read(Playtesters *testers, Lab *lab, const Arguments *arguments, Trial *trial,
                      Error *error) {
    const char *folder = arguments->operands.items[0],
               *measured = option_text(arguments, &OPTION_MEASURE);
    if (!check_options(arguments, error) || !check_plot(arguments, error) ||
        !lab_open_crew(lab, arguments, NULL, error))
        return false;
    testers->files = folder_list(folder);
    for (size_t i = 0; i < testers->files.count && !system_interrupted(); i++)
        if (is_recording(folder, testers->files.items[i]))
            read_file(testers, folder, i, measured);
    if (system_interrupted())
        return FAIL(error, "interrupted");
    if (testers->verified == 0)
        return FAIL(error, "%s: none of the recordings verified", folder);
    if (testers->people.rounds.count == 0)
        return FAIL(error,
                    "%s: no recording holds a whole round; a round is played in states that have "
                    "round = true",
                    folder);
    testers->edition = people_commonest(&testers->people);
    const Edition *edition = &testers->people.editions.items[testers->edition];
    GameStart start = {edition->setup, 1, edition->start_score, .from_recording = true};
    testers->game = game_open(&start, error);
    if (!testers->game)
        return false;
    if (measured && !metric_parse(testers->game, measured, &lab->metric, error))
        return FAIL_AT(error, "--measure");
    fill_trial(testers, &start, lab->metric, trial);
    testers->won_on_points = trial->tally.wins > 0;
    testers->error_ms = game_world(testers->game)->rules->has_pipes
                            ? people_fit_error(trial, &lab->crew)
                            : (Estimate){NAN, NAN, NAN};
    return true;
}

void playtesters_free(Playtesters *testers) {
    game_close(testers->game);
    people_free(&testers->people);
    string_list_free(&testers->files);
}

// Reporting.

static const char *map_name(const Playtesters *testers, size_t map) {
    const Layout *layout = &game_world(testers->game)->rules->layout;
    return map < layout->maps.count ? layout->maps.items[map].name.text : NULL;
}

static bool is_death(const Playtesters *testers, const PlayedRound *played) {
    return is_counted(testers, played) && played->round.end == ROUND_LOST &&
           played->round.location.map != NOT_FOUND &&
           !(played->round.on_point && testers->won_on_points);
}

static Locations list_deaths(const Playtesters *testers) {
    Locations deaths = {0};
    for (size_t i = 0; i < testers->people.rounds.count; i++)
        if (is_death(testers, &testers->people.rounds.items[i]))
            *ARRAY_PUSH(&deaths) = testers->people.rounds.items[i].round.location;
    return deaths;
}

static bool is_near(Location a, Location b) {
    Vector apart = vector_minus(a.at, b.at);
    return a.map == b.map && vector_dot(apart, apart) <= SPOT_RADIUS * SPOT_RADIUS;
}

// The death with the most others near it. Of very many, an even sample is tried, to stay linear.
static Location find_black_spot(const Locations *deaths) {
    Location spot = {0};
    size_t most = 0;
    for (size_t i = 0; i < deaths->count; i += deaths->count / MOST_CENTRES + 1) {
        size_t count = 0;
        for (size_t j = 0; j < deaths->count; j++)
            count += is_near(deaths->items[i], deaths->items[j]);
        spot = count > most ? deaths->items[i] : spot;
        most = count > most ? count : most;
    }
    return spot;
}

// Returns how many it removed.
static size_t remove_near(Locations *deaths, Location spot) {
    size_t before = deaths->count;
    deaths->count = 0;
    for (size_t i = 0; i < before; i++)
        if (!is_near(deaths->items[i], spot))
            deaths->items[deaths->count++] = deaths->items[i];
    return before - deaths->count;
}

static void add_black_spots(Text *out, const Playtesters *testers) {
    Locations deaths = list_deaths(testers);
    for (int i = 0; i < BLACK_SPOTS && deaths.count > 0; i++) {
        Location spot = find_black_spot(&deaths);
        const char *map = map_name(testers, spot.map);
        text_add_format(out, "%-9s%zu near %.0f, %.0f%s", i == 0 ? "died at" : "",
                        remove_near(&deaths, spot), spot.at.x, spot.at.y, map ? " in " : "");
        text_add_printable(out, map ? map : "");
        text_add_string(out, "\n");
    }
    ARRAY_FREE(&deaths);
}

static int64_t other_rounds(const Playtesters *testers) {
    return (int64_t)testers->people.rounds.count -
           testers->people.editions.items[testers->edition].rounds;
}

void playtesters_add_text(Text *out, const Playtesters *testers) {
    Estimate error = testers->error_ms;
    if (!game_world(testers->game)->rules->has_pipes) // there, the table says where
        add_black_spots(out, testers);
    if (!isnan(error.value))
        text_add_format(out, "like     a bot with --bot-error %.0f", error.value);
    if (!isnan(error.low) && !isnan(error.high))
        text_add_format(out, "  (95%% interval %.0f to %.0f)", error.low, error.high);
    text_add_string(out, isnan(error.value) ? "" : "\n");
    if (testers->people.unfinished > 0 || other_rounds(testers) > 0)
        text_add_format(
            out, "left out %" PRId64 " unfinished, and %" PRId64 " with other values or scripts\n",
            testers->people.unfinished, other_rounds(testers));
}

void playtesters_put_json(Text *out, const Playtesters *testers) {
    json_put_integer(out, "recordings", (int64_t)testers->verified);
    json_put_integer(out, "not_verified", (int64_t)testers->refused);
    json_put_integer(out, "too_old_to_verify", (int64_t)testers->too_old);
    json_put_integer(out, "unfinished", testers->people.unfinished);
    json_put_integer(out, "other_values", other_rounds(testers));
    lab_put_estimate(out, "bot_error", testers->error_ms);
    json_begin_array(out, "died_at");
    for (size_t i = 0; i < testers->people.rounds.count; i++) {
        const PlayedRound *played = &testers->people.rounds.items[i];
        if (!is_death(testers, played))
            continue;
        json_begin_object(out, NULL);
        json_put_string(out, "file", testers->files.items[played->file]);
        json_put_integer(out, "tick", played->round.last_tick);
        json_put_number(out, "score", played->round.score);
        lab_put_location(out, map_name(testers, played->round.location.map),
                         played->round.location.at);
        json_end_object(out);
    }
    json_end_array(out);
}

// The level, and any deaths beyond it.
static Box deaths_bounds(const Playtesters *testers, const Locations *deaths, size_t map) {
    Box box = level_bounds(game_world(testers->game), map, NULL);
    for (size_t i = 0; i < deaths->count; i++)
        if (deaths->items[i].map == map)
            box = box_union(box, box_around(deaths->items[i].at, (Vector){DOT_MARGIN, DOT_MARGIN}));
    return box;
}

static void draw_death(Ui *ui, Point at) {
    draw_circle(ui->list, at, 3.5F, color_faded(ui->theme->danger, 0.6F));
}

static void draw_on_map(Ui *ui, Rect area, const Playtesters *testers, const Locations *deaths,
                        size_t map) {
    ui_label(ui, cut_top(&area, UI_ROW),
             path_format("Where they died in %s", map_name(testers, map)).text,
             ui_style(ui, TEXT_STRONG));
    LevelFrame frame = level_fit(map, deaths_bounds(testers, deaths, map), area);
    chart_solids(ui->list, &frame, game_world(testers->game), ui->theme->muted);
    for (size_t i = 0; i < deaths->count; i++)
        if (deaths->items[i].map == map)
            draw_death(ui, level_point(&frame, deaths->items[i].at));
}

static void draw_on_axes(Ui *ui, Rect area, const Playtesters *testers, const Locations *deaths,
                         size_t map) {
    Box box = deaths_bounds(testers, deaths, map);
    Plot plot = {{box.left, box.right, .exact = true},
                 {box.top, box.bottom, .exact = true, .flipped = true},
                 .title = "Where they died"};
    plot_begin(&plot, ui, area);
    for (size_t i = 0; i < deaths->count; i++)
        if (deaths->items[i].map == map)
            draw_death(ui, plot_point(&plot, deaths->items[i].at));
    plot_end(&plot);
}

void playtesters_draw(Ui *ui, Rect area, const Playtesters *testers) {
    Locations deaths = list_deaths(testers);
    size_t map = find_black_spot(&deaths).map;
    (map_name(testers, map) ? draw_on_map : draw_on_axes)(ui, area, testers, &deaths, map);
    ARRAY_FREE(&deaths);
}
