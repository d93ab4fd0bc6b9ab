// The lab's work gives the same results however finely it is sliced, as it is with no threads.
#include "lab/start.h"
#include "lab/trial_worker.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Session *open_game(const char *name) {
    Error error;
    Session *session = session_open(&(Launch){.games = {&name, 1}, .seed = 1}, &error);
    assert_non_null(session);
    return session;
}

static void a_round_can_be_left_and_taken_up_again(void **state) {
    (void)state;
    Session *session = open_game("volley");
    InputLog data = {0};
    GameStart start = start_like(session_game(session), &data);
    Trial whole = trial_make(&start, NULL, &SKILLS[SKILL_NOVICE], 2, 1);
    Trial sliced = trial_make(&start, NULL, &SKILLS[SKILL_NOVICE], 2, 1);
    assert_true(trials_run(&whole, 1, &(Crew){.jobs = 2}));
    Batch *batch = batch_create(&sliced, 1, 1);
    int64_t slices = 1;
    while (!batch_work(batch, 0))
        slices++;
    assert_int_equal(sliced.status, TRIAL_DONE);
    assert_int_equal(sliced.tally.ticks, whole.tally.ticks);
    assert_true(slices > sliced.tally.ticks / 20);
    batch_free(batch);
    trial_free(&whole);
    trial_free(&sliced);
    input_log_free(&data);
    session_close(session);
}

static void the_curves_come_with_no_threads(void **state) {
    (void)state;
    Session *session = open_game("flappy");
    TrialWorker *worker = trial_worker_create(0);
    TrialResults *results = NULL;
    while (!results)
        results =
            trial_worker_poll(worker, session_game(session), &(Metric){.kind = METRIC_SCORE}, 1);
    assert_true(tally_mean(&results->trials[SKILL_PERFECT].tally).value >
                tally_mean(&results->trials[SKILL_NOVICE].tally).value);
    trial_results_free(results);
    trial_worker_free(worker);
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_can_be_left_and_taken_up_again),
        cmocka_unit_test(the_curves_come_with_no_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
