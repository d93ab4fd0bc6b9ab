// Flies the player through the pipes that are on screen. It plans a press and then rests until
// that is due or there is something new to see, so most ticks cost it nothing.
#pragma once

#include "lab/bot/skill.h"
#include "lab/flap/planner.h"

typedef struct {
    Skill skill;
    Flap flap;
    Tick recovery;
    double error, reaction; // in ticks
    Tick wake;              // unless the score changes first
    Tick rest;              // a later `wake`, which holds for as long as the world only coasts

    Flight flight;
    double digest;   // of what it saw when it last looked
    Tick planned_at; // NEVER if there is no plan
    Tick plan_ends, press_at;
    double slip;     // how late the next press will be
    size_t next_arc; // of the track, or 0 if it has none
    bool watches;    // the next pipe to come into view could change the plan
    Planner planner;

    Motion expected;
    Tick expected_at;
    bool surprised;             // since the last press
    int64_t presses, surprises; // in this round; the latter are presses that followed a surprise
} Pilot;

void pilot_prepare(Pilot *pilot, const Skill *skill, Flap flap, const Rules *rules);
void pilot_free(Pilot *pilot);
// For a new round, or when the game has been moved in time.
void pilot_forget(Pilot *pilot);
// Whether to press before the coming tick.
bool pilot_presses(Pilot *pilot, const World *world, Random *random);
// Once the game has had that press.
void pilot_follow_through(Pilot *pilot, const World *world, Random *random);
