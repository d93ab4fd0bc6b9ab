#include "cli/bot_option.h"

#define LONGEST_MS 10000

const Option OPTION_BOT = {
    "bot", "BOT", "novice, average, expert, perfect, or every:N to press every N ticks", 0};
const Option OPTION_BOT_ERROR = {"bot-error", "MS", "the standard deviation of the bot's timing",
                                 0};
const Option OPTION_BOT_REACTION = {"bot-reaction", "MS", "how long the bot takes to notice a pipe",
                                    0};
const Option OPTION_BOT_RECOVERY = {"bot-recovery", "MS", "the bot's least time between presses",
                                    0};

static bool adjusts_bot(const Arguments *arguments) {
    return option_text(arguments, &OPTION_BOT_ERROR) ||
           option_text(arguments, &OPTION_BOT_REACTION) ||
           option_text(arguments, &OPTION_BOT_RECOVERY);
}

bool skill_read(const Arguments *arguments, Skill *skill, Error *error) {
    const char *name = option_text(arguments, &OPTION_BOT);
    if (name && !skill_parse(name, skill, error))
        return FAIL_AT(error, "--bot");
    if (skill->every && adjusts_bot(arguments))
        return FAIL_VALUE(error, "--bot %s keeps exact time, so it takes no --bot-... options",
                          skill->name.text);
    if (!option_number(arguments, &OPTION_BOT_ERROR, 0, LONGEST_MS, &skill->error_ms, error))
        return false;
    skill->searches = !skill->every && skill->error_ms < SEARCH_BELOW_MS;
    return option_number(arguments, &OPTION_BOT_REACTION, 0, LONGEST_MS, &skill->reaction_ms,
                         error) &&
           option_number(arguments, &OPTION_BOT_RECOVERY, 0, LONGEST_MS, &skill->recovery_ms,
                         error);
}

bool bot_attach(Session *session, const Arguments *arguments, Bot **bot, Error *error) {
    *bot = NULL;
    if (!option_text(arguments, &OPTION_BOT))
        return !adjusts_bot(arguments) || FAIL_VALUE(error, "the --bot-... options need --bot");
    Skill skill = {0};
    if (!skill_read(arguments, &skill, error))
        return false;
    *bot = bot_create(&skill);
    session_add_driver(session, bot_driver(*bot));
    return true;
}
