#include "lab/bot/skill.h"

#include "base/maths.h"
#include "base/text.h"

#include <math.h>

#define EVERY "every:"

// Isaksen, Gopstein and Nealen (2015) measured errors of about 35 to 60 ms, a reaction of 290 ms
// and 7.7 presses a second.
const Skill SKILLS[SKILL_COUNT] = {
    [SKILL_NOVICE] = {{"novice"}, .error_ms = 60, .reaction_ms = 290, .recovery_ms = 130},
    [SKILL_AVERAGE] = {{"average"}, .error_ms = 48, .reaction_ms = 290, .recovery_ms = 130},
    [SKILL_EXPERT] = {{"expert"}, .error_ms = 35, .reaction_ms = 290, .recovery_ms = 130},
    [SKILL_PERFECT] = {{"perfect"}, .searches = true},
};

static bool parse_every(const char *name, Skill *skill, Error *error) {
    double ticks = 0;
    if (!number_parse(name + strlen(EVERY), &ticks) || ticks < 1 || ticks > 1e9 ||
        ticks != floor(ticks))
        return FAIL_VALUE(error, "'%s' needs a whole number of ticks from 1, as in every:30", name);
    *skill = (Skill){.name = name_of(name), .every = (Tick)ticks};
    return true;
}

bool skill_parse(const char *name, Skill *skill, Error *error) {
    if (string_starts_with(name, EVERY))
        return parse_every(name, skill, error);
    size_t index = name_find(SKILLS, SKILL_COUNT, sizeof *SKILLS, name);
    if (index == NOT_FOUND) {
        Suggestion suggestion = name_suggest(SKILLS, SKILL_COUNT, sizeof *SKILLS, name);
        suggest_offer(&suggestion, EVERY "N");
        return FAIL_VALUE(error, "no bot is named '%s'%s", name, suggest_hint(&suggestion));
    }
    *skill = SKILLS[index];
    return true;
}

// By the ratio of two uniform numbers, with Leva's bounds, so that it seldom needs the logarithm.
double random_normal(Random *random) {
    for (;;) {
        double u = 1 - random_unit(random), v = 1.7156 * (random_unit(random) - 0.5);
        double x = u - 0.449871, y = fabs(v) + 0.386595;
        double bound = x * x + y * (0.196 * y - 0.25472 * x);
        if (bound < 0.27597 || (bound <= 0.27846 && v * v <= -4 * u * u * portable_log(u)))
            return v / u;
    }
}

SkillText skill_describe(const Skill *skill) {
    SkillText text;
    if (skill->error_ms == 0 && skill->reaction_ms == 0 && skill->recovery_ms == 0)
        string_format(text.text, sizeof text.text, "%s", skill->name.text);
    else
        string_format(text.text, sizeof text.text,
                      "%s (error %g ms, reaction %g ms, recovery %g ms)", skill->name.text,
                      skill->error_ms, skill->reaction_ms, skill->recovery_ms);
    return text;
}
