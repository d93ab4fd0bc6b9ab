#include "base/os/system.h"
#include "cli/lab/playtesters.h"
#include "lab/chart/chart_trial.h"

#include <inttypes.h>
#include <math.h>

enum { TABLE_ROWS = 16, BAR_WIDTH = 24, DEATHS_HEIGHT = 260 };

static const Option OPTION_RUNS = {"runs", "N", "how many rounds to play (default 1000)", 0};
static const Option OPTION_DEATH = {"record", "FILE", "save a typical death as a recording", 0};

typedef struct {
    Lab lab;
    Trial trial;
    double seconds;
    Text heading;
    Playtesters testers; // if it has a game, they played the rounds
} Analysis;

// JSON.

static void put_curves(Text *out, const Tally *tally) {
    Text hazard = {0};
    int64_t alive = tally->runs;
    json_begin_array(out, "survival");
    json_begin_array(&hazard, NULL);
    for (int64_t score = 0; score <= tally_highest(tally); score++) {
        int64_t deaths = tally_deaths_at(tally, score);
        json_put_number(out, NULL, (double)alive / (double)tally->runs);
        if (score < tally->max_score)
            json_put_encoded(&hazard, NULL, lab_number((double)deaths / (double)alive).text);
        alive -= tally_ended_at(tally, score);
    }
    json_end_array(out);
    json_end_array(&hazard);
    json_put_encoded(out, "hazard", hazard.bytes);
    text_free(&hazard);
}

static void put_measure(Text *out, const Tally *tally) {
    json_begin_object(out, "measure");
    json_put_string(out, "name", metric_name(&tally->metric));
    json_put_string(out, "unit", tally->metric.unit.text);
    lab_put_estimate(out, "mean", tally_figure(tally, STATISTIC_MEAN));
    lab_put_estimate(out, "median", tally_figure(tally, STATISTIC_MEDIAN));
    json_end_object(out);
}

static void describe_as_json(Text *out, const Analysis *analysis) {
    const Trial *trial = &analysis->trial;
    const Tally *tally = &trial->tally;
    json_begin_object(out, NULL);
    json_put_string(out, "bot", trial->skill.name.text);
    json_put_integer(out, "seed", (int64_t)trial->start.seed);
    json_put_integer(out, "runs", tally->runs);
    json_put_integer(out, "ticks", tally->ticks);
    lab_put_estimate(out, "mean", tally_mean(tally));
    lab_put_estimate(out, "median", tally_median(tally));
    json_put_integer(out, "max_score", tally->max_score);
    json_put_integer(out, "capped", tally->capped);
    json_put_integer(out, "wins", tally->wins);
    lab_put_estimate(out, "win_share", estimate_share(tally->wins, tally->runs));
    put_measure(out, tally);
    json_put_bool(out, "reliable", !trial->remark);
    if (trial->remark)
        json_put_string(out, "note", trial->remark);
    json_begin_object(out, "deaths");
    for (size_t i = 0; i < tally->causes.count; i++)
        json_put_integer(out, tally->causes.items[i].name.text, tally->causes.items[i].deaths);
    json_end_object(out);
    put_curves(out, tally);
    if (analysis->testers.game)
        playtesters_put_json(out, &analysis->testers);
    json_end_object(out);
    text_add_string(out, "\n");
}

// Text.

static void add_estimate(Text *out, const char *name, Estimate estimate, int digits,
                         bool at_least) {
    text_add_format(out, "%-9s%s%.*f", name, at_least ? "at least " : "", digits, estimate.value);
    if (isnan(estimate.low))
        text_add_string(out, "  (too few rounds to say how sure that is)");
    else if (!at_least || estimate.low < estimate.high)
        text_add_format(out, "  (95%% interval %.*f to %.*f)", digits, estimate.low, digits,
                        estimate.high);
    text_add_string(out, "\n");
}

static void add_measure(Text *out, const Tally *tally) {
    text_add_printable(out, metric_label(&tally->metric).text);
    text_add_string(out, "\n");
    Estimate mean = tally_figure(tally, STATISTIC_MEAN);
    int digits = fabs(mean.value) >= 100 ? 1 : 2;
    add_estimate(out, "median", tally_figure(tally, STATISTIC_MEDIAN), digits,
                 tally_understates(tally, STATISTIC_MEDIAN));
    add_estimate(out, "mean", mean, digits, tally_understates(tally, STATISTIC_MEAN));
    text_add_string(out, "\nscore\n");
}

static void add_wins(Text *out, const Tally *tally) {
    Estimate share = estimate_share(tally->wins, tally->runs);
    text_add_format(out, "won      %.1f%%  (95%% interval %.1f%% to %.1f%%)\n", 100 * share.value,
                    100 * share.low, 100 * share.high);
}

static void add_table(Text *out, const Trial *trial) {
    const Tally *tally = &trial->tally;
    int64_t first = (int64_t)trial->start.start_score, last = tally_quantile(tally, 0.99);
    int64_t stride = (int64_t)greater(axis_step((double)(last - first) + 1, TABLE_ROWS), 1);
    text_add_string(out,
                    "\n  score  reached by                        lost before each next point\n");
    Stretch stretch = {.alive = tally->runs, .end = first};
    while (stretch.end <= last && tally_next_stretch(tally, &stretch, stride)) {
        double share = (double)stretch.reached / (double)tally->runs;
        text_add_format(out, "%7" PRId64 "  %5.1f%%  ", stretch.first, 100 * share);
        for (int i = 0; i < BAR_WIDTH; i++)
            text_add_string(out, i + 0.5 <= share * BAR_WIDTH ? "█" : " ");
        text_add_format(out, "  %5.1f%%\n", 100 * stretch.risk.value);
    }
}

static void describe_as_text(Text *out, const Analysis *analysis) {
    const Tally *tally = &analysis->trial.tally;
    Estimate median = tally_median(tally);
    text_add_format(out, "%s\n%" PRId64 " ticks in %.2f s\n\n", text_string(&analysis->heading),
                    tally->ticks, analysis->seconds);
    if (analysis->trial.remark) {
        text_add_string(out, "UNRELIABLE: ");
        text_add_printable(out, analysis->trial.remark);
        text_add_string(out, "\n\n");
    }
    if (tally->values.count > 0)
        add_measure(out, tally);
    add_estimate(out, "median", median, 0, median.value >= (double)tally->max_score);
    add_estimate(out, "mean", tally_mean(tally), 1, tally->capped > 0);
    if (tally->capped > 0)
        text_add_format(out, "capped   %" PRId64 " still alive at --max-score %" PRId64 "\n",
                        tally->capped, tally->max_score);
    if (tally->wins > 0 || tally->metric.kind == METRIC_WINS)
        add_wins(out, tally);
    text_add_string(out, "died of  ");
    tally_describe_causes(tally, out);
    text_add_string(out, "\n");
    if (analysis->testers.game)
        playtesters_add_text(out, &analysis->testers);
    if (tally->causes.count > 0)
        add_table(out, &analysis->trial);
}

// Files.

static void draw_plot(const void *context, Ui *ui, Rect area) {
    const Analysis *analysis = context;
    if (analysis->testers.game)
        playtesters_draw(ui, cut_bottom(&area, DEATHS_HEIGHT), &analysis->testers);
    chart_trial(ui, area, text_string(&analysis->heading), &analysis->trial);
}

static bool find_last_tick(const Trial *trial, uint64_t seed, Tick *last, Error *error) {
    Game *game = game_open(&trial->start, error);
    Bot *bot = bot_create(&trial->skill);
    Round round = {0};
    bool played = game && bot_learn(bot, game, error) &&
                  round_play(bot, game, &(RoundPlan){seed, .max_score = INFINITY}, &round, error);
    *last = round.last_tick;
    bot_free(bot);
    game_close(game);
    return played;
}

// Goes on a little past the death, but not as far as the next round.
static bool replay_round(Session *session, const Trial *trial, Error *error) {
    const World *world = game_world(session_game(session));
    Tick last = 0;
    bool played = find_last_tick(trial, world->seed, &last, error);
    while (played && world->tick < last + rules_ticks(world->rules, PROBE_PAUSE_MS) - 2)
        played = session_step(session, error);
    return played;
}

static bool record_death(const Analysis *analysis, const char *path, Error *error) {
    int64_t index = tally_typical_death(&analysis->trial.tally);
    if (index < 0)
        return FAIL(error, "%s: not written, because no round was lost", path);
    Launch launch = analysis->lab.options.launch;
    launch.seed = round_seed(launch.seed, index);
    launch.record_to = path;
    Session *session = session_open(&launch, error);
    if (!session)
        return false;
    Bot *bot = bot_create(&analysis->trial.skill);
    session_add_driver(session, bot_driver(bot));
    bool saved = replay_round(session, &analysis->trial, error) && session_finish(session, error);
    if (saved)
        report("%s: a death at a score of %s, with --seed %" PRIu64, path,
               number_text(game_world(session_game(session))->score).text, launch.seed);
    session_close(session);
    bot_free(bot);
    return saved;
}

static bool show_results(Analysis *analysis, const Arguments *arguments, Error *error) {
    const char *plot = option_text(arguments, &OPTION_PLOT), *remark = analysis->trial.remark;
    analysis->seconds = system_seconds() - analysis->lab.began;
    lab_clear_progress(&analysis->lab);
    Text out = {0};
    (option_text(arguments, &OPTION_JSON) ? describe_as_json : describe_as_text)(&out, analysis);
    print_text(&out);
    if (remark && option_text(arguments, &OPTION_JSON))
        report("%s", remark);
    Point size = {760, analysis->testers.game ? 560 + DEATHS_HEIGHT : 560};
    return !plot || lab_save_plot(plot, size, draw_plot, analysis, error);
}

static bool analyze_bot(Analysis *analysis, const Arguments *arguments, Error *error) {
    Lab *lab = &analysis->lab;
    Trial *trial = &analysis->trial;
    if (!lab_open(lab, arguments, &OPTION_RUNS, error))
        return false;
    if (lab->explores)
        return FAIL_VALUE(error, "--measure reach is for sweep; try pipit explore");
    *trial = trial_make(&lab->start, NULL, &lab->skill, lab->runs, lab->max_score);
    trial->tally.metric = lab->metric;
    trials_run(trial, 1, &lab->crew);
    if (!trial_has_figures(trial))
        return FAIL(error, "%s", trial->remark ? trial->remark : "interrupted");
    lab_describe_game(session_game(lab->session), &analysis->heading);
    text_add_format(&analysis->heading, ": %" PRId64 " round%s by %s", trial->runs,
                    plural(trial->runs), skill_describe(&trial->skill).text);
    const char *death = option_text(arguments, &OPTION_DEATH);
    return show_results(analysis, arguments, error) &&
           (!death || record_death(analysis, death, error));
}

static bool analyze_people(Analysis *analysis, const Arguments *arguments, Error *error) {
    Playtesters *testers = &analysis->testers;
    const Trial *trial = &analysis->trial;
    if (!playtesters_read(testers, &analysis->lab, arguments, &analysis->trial, error))
        return false;
    lab_describe_game(testers->game, &analysis->heading);
    text_add_format(&analysis->heading, ": %" PRId64 " round%s from %zu recording%s", trial->runs,
                    plural(trial->runs), testers->verified, plural((int64_t)testers->verified));
    return show_results(analysis, arguments, error) &&
           (testers->refused == 0 ||
            FAIL(error, "%zu of the recordings did not verify", testers->refused));
}

static bool run(const Arguments *arguments, Error *error) {
    Analysis analysis = {.lab.runs = 1000};
    bool people = playtesters_recognise(arguments->operands.items[0]);
    bool done = outputs_check(arguments, (const Option *const[]){&OPTION_PLOT, &OPTION_DEATH, NULL},
                              error) &&
                (people ? analyze_people : analyze_bot)(&analysis, arguments, error);
    trial_free(&analysis.trial);
    playtesters_free(&analysis.testers);
    text_free(&analysis.heading);
    lab_close(&analysis.lab);
    return done;
}

const Command command_analyze = {
    .name = "analyze",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "measure how hard a game is, with bots or from recordings",
    .options = (const Option *const[]){&OPTION_RUNS, &OPTION_MEASURE, BOT_OPTIONS,
                                       &OPTION_MAX_SCORE, GAME_OPTIONS, &OPTION_PLOT, &OPTION_DEATH,
                                       &OPTION_JOBS, &OPTION_JSON, NULL},
    .run = run,
};
