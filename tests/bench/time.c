// What a designer waits for: a seek, a preview, a slider's change and a reload. It plays a
// minute of each game named, or of Flappy, and prints the median and the worst of each in
// milliseconds.
#include "base/os/system.h"
#include "base/random.h"
#include "lab/bot/bot.h"
#include "runtime/preview/path_preview.h"

#include <stdlib.h>

enum { SAMPLES = 201 };

typedef struct {
    Session *session;
    Random random;
    PathPreview preview;
} Bench;

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(const char *name, Bench *bench, void (*prepare)(Bench *),
                    void (*work)(Bench *)) {
    double times[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        if (prepare)
            prepare(bench);
        double start = system_thread_seconds();
        work(bench);
        times[i] = (system_thread_seconds() - start) * 1000;
        session_effects(bench->session);
    }
    qsort(times, SAMPLES, sizeof *times, by_size);
    printf("  %-32s %8.3f %8.3f\n", name, times[SAMPLES / 2], times[SAMPLES - 1]);
}

static void seek(Bench *bench) {
    uint64_t ticks = (uint64_t)session_timeline(bench->session)->head;
    session_seek(bench->session, (Tick)random_below(&bench->random, ticks));
}

static void preview(Bench *bench) {
    path_preview_clear(&bench->preview);
    path_preview_extend(&bench->preview, bench->session, 60);
}

static void slide(Bench *bench) {
    const Tunables *tunables = game_tunables(session_game(bench->session));
    if (tunables->all.count == 0)
        return;
    const Tunable *first = tunables->all.items;
    double value = first->file_value *
                   (first->type == TUNABLE_NUMBER ? random_between(&bench->random, 0.99, 1) : 1);
    Setting setting = {first->name, tunable_text(first, value)};
    session_set(bench->session, &(Settings){&setting, 1, 1}, &(Error){0});
}

static void reload(Bench *bench) {
    session_reload(bench->session, NULL, &(Error){0});
}

static bool play_minute(Session *session, Error *error) {
    Bot *bot = bot_create(&SKILLS[SKILL_PERFECT]);
    session_add_driver(session, bot_driver(bot));
    Tick ticks = rules_ticks(game_world(session_game(session))->rules, 60 * 1000);
    for (Tick tick = 0; tick < ticks; tick++) {
        if (session_status(session)->has_fault) // a game that no bot plays is left to itself
            session_remove_driver(session, bot);
        session_step(session, error);
    }
    session_remove_driver(session, bot);
    bot_free(bot);
    return session_timeline(session)->head > 0;
}

static bool run(const char *game, Error *error) {
    Bench bench = {session_open(&(Launch){{&game, 1}, .seed = 1, .live = true}, error),
                   .random = {1}};
    if (!bench.session || !play_minute(bench.session, error))
        return false;
    printf("%-34s %8s %8s\n", game, "median", "worst");
    measure("seek anywhere in 60 s", &bench, NULL, seek);
    measure("preview 5 s", &bench, seek, preview);
    measure("slider, while rewound", &bench, NULL, slide);
    measure("seek, under changed values", &bench, NULL, seek);
    measure("preview 5 s, old and new", &bench, seek, preview);
    session_resume(bench.session);
    measure("slider, in play", &bench, NULL, slide);
    measure("reload (F5)", &bench, NULL, reload);
    path_preview_free(&bench.preview);
    session_close(bench.session);
    return true;
}

int main(int count, char **arguments) {
    Error error;
    for (int i = count > 1; i < count; i++) {
        if (!run(i ? arguments[i] : "flappy", &error)) {
            report("%s", error.text);
            return 1;
        }
    }
    return 0;
}
