// --bot and the options that adjust it, for every command that lets a bot play.
#pragma once

#include "cli/command.h"
#include "lab/bot/bot.h"

extern const Option OPTION_BOT, OPTION_BOT_ERROR, OPTION_BOT_REACTION, OPTION_BOT_RECOVERY;

#define BOT_OPTIONS &OPTION_BOT, &OPTION_BOT_ERROR, &OPTION_BOT_REACTION, &OPTION_BOT_RECOVERY

// Changes only what the options name.
bool skill_read(const Arguments *arguments, Skill *skill, Error *error);
// Adds the bot as a driver, or leaves NULL without --bot. Call bot_free after session_close.
bool bot_attach(Session *session, const Arguments *arguments, Bot **bot, Error *error);
