#include "lab/bot.h"

struct Bot {
    Skill skill;
};

Bot *bot_create(const Skill *skill) {
    Bot *bot = NEW(Bot);
    bot->skill = *skill;
    return bot;
}

void bot_free(Bot *bot) {
    memory_free(bot);
}

static bool drive(void *context, Session *session, Error *error) {
    const Bot *bot = context;
    const World *world = game_world(session_game(session));
    if (!bot->skill.every || world->rules->actions.count == 0)
        return FAIL(error, "the bot '%s' cannot play this game", bot->skill.name.text);
    Input press = {INPUT_PRESS, .name = world->rules->actions.items[0].name};
    return world->tick % bot->skill.every != 0 || session_apply(session, &press, error);
}

Driver bot_driver(Bot *bot) {
    return (Driver){.context = bot, .before_tick = drive, .plays = true};
}
