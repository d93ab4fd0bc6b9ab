// A bot plays a game through the same door as a person, and sees only what is on the screen.
#pragma once

#include "lab/skill.h"
#include "runtime/session.h"

typedef struct Bot Bot;

Bot *bot_create(const Skill *skill);
// NULL is allowed. Close the session first, or remove the driver, whose context is the bot.
void bot_free(Bot *bot);
Driver bot_driver(Bot *bot);
