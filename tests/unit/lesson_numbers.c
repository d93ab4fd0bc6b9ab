// Every number in a shipped lesson's words is measured in that step's run, to its last digit.
#include "../support/rig.h"

#include "sim/body/force.h"
#include "studio/lesson/lesson_state.h"
#include "studio/measure/measuring.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Claim Claim;

struct Claim {
    size_t step;
    bool answered;
    const char *words; // with one number in them
    double (*measure)(const Claim *claim);
    const char *of; // a quantity or a tunable
    unsigned body;
    double seconds;
};

static const LessonStep *step(void) {
    return &((const Teaching *)studio_state(rig.studio, &tool_lesson))->step;
}

static const Samples *samples(void) {
    return &measuring_of(rig.studio)->sampler.samples;
}

static double tick_seconds(void) {
    return 1 / studio_world(rig.studio)->rules->tick_rate;
}

static double sampled(const Claim *claim, size_t index) {
    return samples()->items[index].bodies[claim->body].values[quantity_named(claim->of)];
}

static double value(const Claim *claim) {
    return rig_value(claim->of);
}

static double least_value(const Claim *claim) {
    return tunables_find(studio_tunables(rig.studio), claim->of, &(Error){0})->min;
}

static double at(const Claim *claim) {
    return fabs(sampled(claim, (size_t)lround(claim->seconds / tick_seconds())));
}

static double last(const Claim *claim) {
    return fabs(sampled(claim, samples()->count - 1));
}

static double peak(const Claim *claim) {
    double most = 0;
    for (size_t i = 0; i < samples()->count; i++)
        most = greater(most, fabs(sampled(claim, i)));
    return most;
}

// Of the last sample above the ground, and the time that its speed would take over the rest.
static double landing(const Claim *claim) {
    const Sample *sample = &samples()->items[1];
    while (sample[1].bodies[claim->body].values[QUANTITY_HEIGHT] > 1e-9)
        assert_true(++sample + 1 < samples()->items + samples()->count);
    const double *values = sample->bodies[claim->body].values;
    return sample->seconds - values[QUANTITY_HEIGHT] / values[QUANTITY_SPEED];
}

// It starts at an end of its swing, so it first crosses the middle after a quarter of one.
static double period(const Claim *claim) {
    size_t i = 0;
    while (sampled(claim, i + 1) < 0)
        assert_true(++i + 1 < samples()->count);
    double share = sampled(claim, i) / (sampled(claim, i) - sampled(claim, i + 1));
    return 4 * ((double)i + share) * tick_seconds();
}

static double weight(const Claim *claim) {
    (void)claim;
    const World *world = studio_world(rig.studio);
    return forces_on(world->rules, world_player(world)).weight.y / measure_scale(world->rules) /
           (tick_seconds() * tick_seconds());
}

static double between_presses(const Claim *claim) {
    (void)claim;
    return step()->cues[step()->cue_count - 1].at / (double)(step()->cue_count - 1);
}

static double textbook_rise(const Claim *claim) {
    return at(claim) * at(claim) / (2 * rig_value("gravity"));
}

static double steps_a_second(const Claim *claim) {
    size_t i = 0;
    while (sampled(claim, i) == sampled(claim, 0))
        assert_true(++i < samples()->count);
    return rig_value("gravity") / (sampled(claim, 0) - sampled(claim, i));
}

#define SAYS(number, after, text, how, ...)                                                        \
    { number, after, text, how, .of = __VA_ARGS__ }
#define TEXT(number, ...) SAYS(number, false, __VA_ARGS__)
#define ANSWER(number, ...) SAYS(number, true, __VA_ARGS__)

static const Claim BOUNCING[] = {ANSWER(2, "9.8 m/s", last, "acceleration"),
                                 TEXT(3, "1.84 m", peak, "height"),
                                 ANSWER(3, "0.92 m", peak, "height"),
                                 TEXT(5, "bounce at 1", value, "bounce"),
                                 {0}};

static const Claim GRAVITY[] = {TEXT(2, "9.8 m/s²", at, "acceleration", 0, 0.5),
                                TEXT(2, "1.01 s", landing, ""),
                                ANSWER(2, "0.71 s", landing, ""),
                                ANSWER(3, "1.62 m/s²", at, "acceleration", 1, 0.5),
                                ANSWER(3, "5 m fall", peak, "height", 1),
                                ANSWER(3, "2.5 s", landing, "", 1),
                                TEXT(4, "3.5 m/s", value, "flap"),
                                TEXT(4, "0.7 s", between_presses, ""),
                                ANSWER(5, "0.7 s", between_presses, ""),
                                ANSWER(5, "Over 5 m", peak, "height", 1),
                                ANSWER(5, "1.4 m/s", at, "speed", 1, 0.7),
                                {0}};

static const Claim TIMESTEP[] = {ANSWER(3, "10 m/s", at, "speed"),
                                 ANSWER(3, "5.10 m", textbook_rise, "speed"),
                                 ANSWER(3, "5 m up", peak, "height", 1),
                                 ANSWER(3, "30 frames", value, "slowest"),
                                 TEXT(4, "60 s", steps_a_second, "speed", 1),
                                 TEXT(5, "down to 5", least_value, "slowest"),
                                 {0}};

static const Claim PROJECTILE[] = {TEXT(1, "20 m/s", value, "speed"),
                                   TEXT(1, "40.8 m", last, "across"),
                                   ANSWER(2, "14.1 m/s", at, "speed_across", 0, 1.45),
                                   ANSWER(2, "4.4 N", weight, ""),
                                   TEXT(3, "30°", value, "angle"),
                                   TEXT(3, "35.3 m away", last, "across"),
                                   TEXT(3, "2.0 s", landing, ""),
                                   ANSWER(3, "60°", value, "angle"),
                                   ANSWER(3, "far, 35.3 m", last, "across"),
                                   ANSWER(3, "3.5 s", landing, ""),
                                   TEXT(4, "12 m/s", value, "speed"),
                                   TEXT(4, "14.7 m", last, "across"),
                                   ANSWER(4, "58.8 m", last, "across"),
                                   ANSWER(5, "29.2 m", last, "across"),
                                   TEXT(6, "50 m", value, "basket"),
                                   {0}};

static const Claim SPRING[] = {TEXT(1, "0.2 m", peak, "height"),
                               TEXT(1, "0.99 s", period, "height"),
                               ANSWER(2, "4.9 N", weight, ""),
                               ANSWER(2, "1.26 m/s", peak, "speed"),
                               TEXT(3, "0.1 m", peak, "height"),
                               TEXT(3, "in 0.99 s", period, "height"),
                               ANSWER(3, "Still 0.99 s", period, "height"),
                               TEXT(4, "0.5 kg", value, "mass"),
                               ANSWER(4, "2 kg", value, "mass"),
                               ANSWER(4, "1.99 s", period, "height"),
                               TEXT(5, "at 1.00 J", last, "total"),
                               ANSWER(5, "still 1.00 J", last, "total"),
                               {0}};

static const Claim DRAG[] = {
    TEXT(1, "1000 m", peak, "height"),      TEXT(1, "140 m/s", peak, "speed"),
    ANSWER(2, "56 m/s", last, "speed"),     ANSWER(2, "784 N", weight, ""),
    TEXT(3, "80 kg", value, "mass"),        TEXT(3, "56 m/s", last, "speed"),
    ANSWER(3, "79 m/s", last, "speed"),     ANSWER(4, "784000 J", last, "total"),
    ANSWER(4, "125000 J", last, "kinetic"), ANSWER(5, "12 m/s", at, "speed"),
    ANSWER(5, "6.2 m/s", last, "speed"),    {0}};

static const Claim JUMP[] = {ANSWER(1, "back to 0", last, "speed_across"), {0}};
static const Claim HITBOXES[] = {TEXT(5, "100 pixels", value, "speed"), {0}};
static const Claim FEEL[] = {{0}};

// Parts of formulas, and what is said of players rather than of the run.
static const char *const NOT_MEASURES[] = {"2d / t", "2π",        "√2",         "√6",
                                           "is 1/",  "about 0.6", "about 50 ms"};

static const char DIGITS[] = "0123456789";

static bool strike_out(char *text, const char *words) {
    char *found = strstr(text, words);
    if (found)
        memset(found, '_', strlen(words));
    return found;
}

// Half of its last place. The zeros at the end of a large number are not counted.
static double rounding_of(const char *number) {
    size_t whole = strspn(number, DIGITS);
    if (whole > 4)
        return 500;
    return 0.5 * pow(10, number[whole] == '.' ? -(double)strspn(number + whole + 1, DIGITS) : 0);
}

static void check_run(const Claim *claims, size_t number, bool answered, char *text) {
    for (int i = 0; i < 80 && !session_status(rig.session)->paused; i++)
        studio_advance(rig.studio, 0.25);
    rig_frame();
    for (const Claim *claim = claims; claim->words; claim++) {
        if (claim->step != number || claim->answered != answered)
            continue;
        const char *said = strpbrk(claim->words, DIGITS);
        double measured = claim->measure(claim);
        if (!strike_out(text, claim->words) ||
            !(fabs(measured - strtod(said, NULL)) <= rounding_of(said)))
            fail_msg("'%s' in '%s', against %g", claim->words, step()->title, measured);
    }
}

static void check_step(const Claim *claims, size_t number) {
    char text[sizeof(LessonStep)];
    string_format(text, sizeof text, "%s %s %s", step()->text, step()->question, step()->answer);
    check_run(claims, number, false, text);
    if (*step()->question) {
        rig_key("page_down");
        check_run(claims, number, true, text);
    }
    for (size_t i = 0; i < COUNT_OF(NOT_MEASURES); i++)
        strike_out(text, NOT_MEASURES[i]);
    if (strpbrk(text, DIGITS))
        fail_msg("nothing checks a number in: %s", text);
}

static void check_lesson(const char *name, const Claim *claims) {
    rig_open(path_format("lessons/%s", name).text);
    rig_frames(2);
    size_t count = ((const Teaching *)studio_state(rig.studio, &tool_lesson))->count;
    assert_true(count > 0);
    for (size_t number = 1; number <= count; number++, rig_key("page_down"))
        check_step(claims, number);
}

static void every_number_in_a_lesson_is_what_its_run_gives(void **state) {
    (void)state;
    check_lesson("bouncing", BOUNCING);
    check_lesson("gravity", GRAVITY);
    check_lesson("timestep", TIMESTEP);
    check_lesson("projectile", PROJECTILE);
    check_lesson("spring", SPRING);
    check_lesson("drag", DRAG);
    check_lesson("jump", JUMP);
    check_lesson("hitboxes", HITBOXES);
    check_lesson("feel", FEEL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_in_a_lesson_is_what_its_run_gives)};
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
