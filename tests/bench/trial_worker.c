// How long the Lab tab's curves take to follow a slider, and what that costs the window's thread.
// Usage: bench_trial_worker [GAME TUNABLE]
#include "lab/trial_worker.h"

#include "base/os/system.h"

#include <stdlib.h>

enum { CHANGES = 41 };
#define FRAME_SECONDS (1.0 / 60)

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Polls once a frame, as the window does, and gives the time until that version's curves are in.
static double follow(TrialWorker *worker, const Game *game, uint64_t version,
                     double *longest_poll) {
    for (double began = system_seconds();; system_sleep(FRAME_SECONDS)) {
        double before = system_thread_seconds();
        TrialResults *results =
            trial_worker_poll(worker, game, &(Metric){.kind = METRIC_SCORE}, version);
        bool current = results && results->version == version;
        trial_results_free(results);
        *longest_poll = greater(*longest_poll, system_thread_seconds() - before);
        if (current)
            return system_seconds() - began;
    }
}

static bool measure(Session *session, const char *name, unsigned threads, Error *error) {
    const Tunable *found = tunables_find(game_tunables(session_game(session)), name, error);
    if (!found)
        return false;
    double value = found->value, delays[CHANGES], longest_poll = 0;
    TrialWorker *worker = trial_worker_create(threads);
    bool changed = true;
    for (size_t i = 0; i < CHANGES && changed; i++) {
        double nudged = value * lerp(0.7, 1.3, (double)i / (CHANGES - 1));
        Setting setting = {name_of(name), name_of(number_text(nudged).text)};
        changed = session_set(session, &(Settings){&setting, 1, 1}, error);
        delays[i] = follow(worker, session_game(session), i + 1, &longest_poll);
    }
    trial_worker_free(worker);
    if (!changed)
        return false;
    qsort(delays, CHANGES, sizeof *delays, ascending);
    printf("%u threads: change to new curves: median %.0f ms, longest %.0f ms; most taken from a "
           "frame: %.2f ms\n",
           threads, 1000 * delays[CHANGES / 2], 1000 * delays[CHANGES - 1], 1000 * longest_poll);
    return true;
}

int main(int count, char **words) {
    const char *game = count > 2 ? words[1] : "flappy";
    Error error;
    Session *session = session_open(&(Launch){.games = {&game, 1}, .seed = 1}, &error);
    const char *name = count > 2 ? words[2] : "gap_start";
    bool measured = session && measure(session, name, background_spare_cores(), &error) &&
                    measure(session, name, 0, &error);
    if (!measured)
        report("%s", error.text);
    if (session)
        session_close(session);
    return !measured;
}
