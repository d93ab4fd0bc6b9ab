// How well a bot plays. The three human levels are models: they are not fitted to people.
#pragma once

#include "base/error.h"
#include "base/random.h"
#include "sim/types.h"

typedef struct {
    Name name;
    double error_ms;    // the standard deviation of a press from the moment that was meant
    double reaction_ms; // from a pipe coming into view to the bot's knowing of it
    double recovery_ms; // the least time between two presses
    bool searches;      // plans a whole track through the pipes in view, not just one press
    Tick every;         // if not 0 it is blind, and simply presses this often
} Skill;

// With less error than this, a bot that planned just one press would be measuring its own plans.
// With more, a whole track is spoilt too soon to be worth finding.
#define SEARCH_BELOW_MS 30

typedef enum { SKILL_NOVICE, SKILL_AVERAGE, SKILL_EXPERT, SKILL_PERFECT, SKILL_COUNT } SkillLevel;

extern const Skill SKILLS[SKILL_COUNT];

// One of SKILLS, or "every:N".
bool skill_parse(const char *name, Skill *skill, Error *error);
// From the normal distribution, with a mean of 0 and a standard deviation of 1.
double random_normal(Random *random);

typedef struct {
    char text[160];
} SkillText;

// Its name, and its limits if it has any.
SkillText skill_describe(const Skill *skill);
