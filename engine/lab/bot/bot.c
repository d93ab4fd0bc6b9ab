#include "lab/bot/bot.h"

#include "lab/flap/pilot.h"
#include "lab/start.h"
#include "script/policy.h"

#include <math.h>

enum { STREAM_BOT = 1000 };

// How a policy's wishes become presses: each decision is late by the bot's error.
typedef struct {
    Wish wish;
    uint64_t taps; // decided on, and not yet made
    Tick due, tapped_at;
} Hands;

struct Bot {
    Skill skill;
    Probe probe;
    const char *why_not;
    Random random;
    Tick wake, rest;
    Pilot pilot;
    Hands hands;
    bool has_played;

    // The session as it was at the last tick.
    bool has_learnt;
    uint64_t loads, games;
    Tick tick;
    double score;
};

Bot *bot_create(const Skill *skill) {
    Bot *bot = NEW(Bot);
    bot->skill = *skill;
    return bot;
}

void bot_free(Bot *bot) {
    if (bot)
        pilot_free(&bot->pilot);
    memory_free(bot);
}

bool bot_learn(Bot *bot, Game *game, Error *error) {
    if (!probe_game(&bot->probe, game, error))
        return false;
    const Rules *rules = game_world(game)->rules;
    bot->why_not = bot->skill.every && rules->actions.count > 0 ? NULL : bot->probe.why_not;
    pilot_prepare(&bot->pilot, &bot->skill, bot->probe.flap, rules);
    return true;
}

const Probe *bot_probe(const Bot *bot) {
    return &bot->probe;
}

const char *bot_why_not(const Bot *bot) {
    return bot->why_not;
}

static void forget(Bot *bot) {
    pilot_forget(&bot->pilot);
    bot->hands = (Hands){.due = NEVER, .tapped_at = NEVER};
    bot->wake = bot->rest = NEVER;
}

void bot_begin(Bot *bot, uint64_t seed) {
    bot->random = random_seeded(seed, STREAM_BOT);
    bot->has_played = false;
    forget(bot);
}

Tick bot_wake(const Bot *bot) {
    return bot->wake;
}

Tick bot_rest(const Bot *bot) {
    return later(bot->wake, bot->rest);
}

void bot_count_presses(const Bot *bot, int64_t *presses, int64_t *surprises) {
    *presses = bot->pilot.presses;
    *surprises = bot->pilot.surprises;
}

static bool send(const World *world, InputSink sink, InputKind kind, size_t action, Error *error) {
    Input input = {kind, .name = world->rules->actions.items[action].name.text};
    return sink.enter(sink.context, &input, error);
}

static void ask_policy(void *context, Script *script) {
    Bot *bot = context;
    const Skill *skill = &bot->skill;
    PolicyAsker asker = {skill->name.text, skill->error_ms, skill->reaction_ms, skill->recovery_ms};
    bot->hands.wish = script_policy(script, &asker);
}

static uint64_t held_actions(const World *world) {
    uint64_t held = 0;
    for (size_t i = 0; i < world->actions.count && i < MAX_POLICY_ACTIONS; i++)
        held |= (uint64_t)world->actions.items[i].held << i;
    return held;
}

static bool move_hands(Hands *hands, const World *world, InputSink sink, Error *error) {
    uint64_t changes = hands->wish.held ^ held_actions(world), taps = hands->taps;
    hands->tapped_at = taps ? world->tick : hands->tapped_at;
    hands->taps = 0;
    hands->due = NEVER;
    for (size_t i = 0; i < world->actions.count && i < MAX_POLICY_ACTIONS; i++) {
        InputKind change = hands->wish.held >> i & 1U ? INPUT_DOWN : INPUT_UP;
        if ((changes >> i & 1U && !send(world, sink, change, i, error)) ||
            (taps >> i & 1U && !send(world, sink, INPUT_PRESS, i, error)))
            return false;
    }
    return true;
}

static bool follow_policy(Bot *bot, Game *game, InputSink sink, Error *error) {
    const World *world = game_world(game);
    Hands *hands = &bot->hands;
    if (!game_inspect(game, ask_policy, bot, error))
        return false;
    if (world->tick - hands->tapped_at >= bot->pilot.recovery)
        hands->taps |= hands->wish.tapped;
    if (hands->due == NEVER && (hands->taps || hands->wish.held != held_actions(world)))
        hands->due =
            world->tick + (Tick)round(fabs(bot->pilot.error * random_normal(&bot->random)));
    return hands->due == NEVER || world->tick < hands->due || move_hands(hands, world, sink, error);
}

// A break in a round may need another button than the title did, so it goes on to try each.
static bool wait_for_round(Bot *bot, const World *world, InputSink sink, Error *error) {
    pilot_forget(&bot->pilot);
    if (!bot->probe.has_rounds || !probe_start_is_due(world))
        return true;
    Tick pauses = (world->tick - world->state_since) / rules_ticks(world->rules, PROBE_PAUSE_MS);
    size_t others = bot->has_played && world->state != bot->probe.goal.state && pauses > 1
                        ? (size_t)pauses - 1
                        : 0;
    return send(world, sink, INPUT_PRESS,
                (bot->probe.starter + others) % world->rules->actions.count, error);
}

static bool press_blindly(Bot *bot, const World *world, InputSink sink, Error *error) {
    Tick late = world->tick % bot->skill.every;
    bot->wake = world->tick + bot->skill.every - late;
    return late != 0 || send(world, sink, INPUT_PRESS, 0, error);
}

bool bot_act(Bot *bot, Game *game, InputSink sink, Error *error) {
    const World *world = game_world(game);
    bot->wake = bot->rest = world->tick + 1;
    bot->has_played |= world->in_round;
    if (bot->skill.every)
        return press_blindly(bot, world, sink, error);
    if (bot->probe.kind == PROBE_POLICY) {
        if (!follow_policy(bot, game, sink, error))
            return false;
        bool idle = !bot->hands.wish.tapped && !world_state(world)->round;
        return !idle || wait_for_round(bot, world, sink, error);
    }
    if (!world_state(world)->round)
        return wait_for_round(bot, world, sink, error);
    if (pilot_presses(&bot->pilot, world, &bot->random)) {
        if (!send(world, sink, INPUT_PRESS, bot->probe.flap.action, error))
            return false;
        pilot_follow_through(&bot->pilot, world, &bot->random);
    }
    bot->wake = bot->pilot.wake;
    bot->rest = bot->pilot.rest;
    return true;
}

static bool learn_on_a_copy(Bot *bot, const Game *game, Error *error) {
    InputLog data = {0};
    GameStart start = start_like(game, &data);
    Game *copy = game_open(&start, error);
    bool learnt = copy && bot_learn(bot, copy, error);
    if (copy)
        game_close(copy);
    input_log_free(&data);
    return learnt;
}

// Notices a change of values or of game, and a jump in time.
static bool keep_up(Bot *bot, Session *session, Error *error) {
    const SessionStatus *status = session_status(session);
    const World *world = game_world(session_game(session));
    if (!bot->has_learnt)
        bot_begin(bot, world->seed);
    if (!bot->has_learnt || status->loads != bot->loads || status->games != bot->games) {
        if (!learn_on_a_copy(bot, session_game(session), error))
            return false;
        bot->wake = NEVER;
    }
    if (world->tick != bot->tick + 1)
        forget(bot);
    bot->has_learnt = true;
    bot->loads = status->loads;
    bot->games = status->games;
    bot->tick = world->tick;
    return !bot->why_not || FAIL(error, "the bot '%s' cannot play this game: %s",
                                 bot->skill.name.text, bot->why_not);
}

static bool drive(void *context, Session *session, Error *error) {
    Bot *bot = context;
    if (!keep_up(bot, session, error))
        return false;
    const World *world = game_world(session_game(session));
    if (world->tick < bot->wake && world->score == bot->score && world_state(world)->round)
        return true;
    bot->score = world->score;
    return bot_act(bot, session_game(session), session_sink(session), error);
}

Driver bot_driver(Bot *bot) {
    return (Driver){.context = bot, .before_tick = drive, .plays = true};
}
