#include "lab/playtest.h"

#include "files/asset_format.h"
#include "files/locate.h"
#include "files/source/lexer.h"
#include "lab/explore/explorer.h"
#include "lab/start.h"
#include "script/checks.h"

enum { DRAW_EVERY = 60, MEAN_PAUSE = 14, MASH_STREAM = 77 };

static bool begin(Playtest *playtest, Error *error) {
    return game_begin(playtest->game, playtest->seed, error);
}

static bool draw(Playtest *playtest, Error *error) {
    const Rules *rules = game_world(playtest->game)->rules;
    Rect screen = {0, 0, (float)rules->width, (float)rules->height};
    Shot shot = {.view = scene_fit(rules, screen), .between = 1, .metrics = playtest->metrics};
    draw_list_clear(&playtest->list);
    return game_draw(playtest->game, &playtest->list, &shot, error);
}

static bool look(Playtest *playtest, Error *error) {
    const World *world = game_world(playtest->game);
    Name state = world_state(world)->name;
    bool first_visit = FIND_NAMED(&playtest->states, state.text) == NOT_FOUND;
    if (first_visit)
        *ARRAY_PUSH(&playtest->states) = state;
    return (!first_visit && world->tick % DRAW_EVERY != 0) || draw(playtest, error);
}

static bool step(Playtest *playtest, Error *error) {
    playtest->ticks++;
    return game_step(playtest->game, error) && look(playtest, error);
}

static bool chance(Random *random, double one_in) {
    return random_unit(random) * one_in < 1;
}

static bool mash_once(Game *game, Random *random, Error *error) {
    const World *world = game_world(game);
    Input move = {.kind = INPUT_POINTER, .x = random_unit(random) * world->rules->width};
    move.y = random_unit(random) * world->rules->height;
    if (chance(random, MEAN_PAUSE) && !game_input(game, &move, error))
        return false;
    for (size_t i = 0; i < world->rules->actions.count; i++) {
        Input input = {.kind = world->actions.items[i].held ? INPUT_UP : INPUT_DOWN,
                       .name = world->rules->actions.items[i].name.text};
        if (chance(random, MEAN_PAUSE) && !game_input(game, &input, error))
            return false;
    }
    return true;
}

bool playtest_mash(Playtest *playtest, Tick ticks, Error *error) {
    Random random = random_seeded(playtest->seed, MASH_STREAM);
    bool well = begin(playtest, error) && look(playtest, error);
    for (Tick tick = 0; well && tick < ticks; tick++)
        well = mash_once(playtest->game, &random, error) && step(playtest, error);
    return well;
}

bool playtest_follow(Playtest *playtest, const InputLog *inputs, Error *error) {
    bool well = begin(playtest, error);
    for (size_t i = 0; well && i < inputs->count; i++) {
        while (well && game_world(playtest->game)->tick + 1 < inputs->items[i].tick)
            well = step(playtest, error);
        well = well && game_input(playtest->game, &inputs->items[i].input, error);
    }
    return well;
}

void playtest_free(Playtest *playtest) {
    ARRAY_FREE(&playtest->states);
    draw_list_free(&playtest->list);
}

// Assets.

static bool takes_asset(Token word) {
    return token_is(word, "sound") || token_is(word, "music") || token_is(word, "image") ||
           token_is(word, "sprite");
}

static int line_of(const Source *source, const char *at) {
    int line = 1;
    for (const char *next = source->text.bytes; next < at; next++)
        line += *next == '\n' || (*next == '\r' && next[1] != '\n');
    return line;
}

static bool find_named(Assets *assets, const Source *source, Token string, Error *error) {
    Path name = path_format("%.*s", (int)string.length - 2, string.start + 1);
    AssetKind kind;
    if (!asset_kind_of_name(name.text, &kind) || strpbrk(name.text, "\\%"))
        return true;
    AssetId id = assets_add(assets, name.text, kind, error);
    return (id && assets_check(assets, id, error)) ||
           FAIL_AT(error, "%s:%d", source->label.text, line_of(source, string.start));
}

static bool find_all_named(Assets *assets, const Source *source, Error *error) {
    const char *cursor = text_string(&source->text);
    Token word = {0};
    for (Token token; (token = lexer_next(&cursor)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_STRING && token.length > 2 && takes_asset(word) &&
            !find_named(assets, source, token, error))
            return false;
        if (!token_is(token, "(") && !token_is(token, "="))
            word = token;
    }
    return true;
}

// Pipit's own modules name files that only some of the games that use them have.
bool playtest_find_assets(Game *game, Error *error) {
    const Setup *setup = game_setup(game);
    assets_add_mentioned(game_assets(game), setup);
    for (size_t i = 0; i < setup->links.count; i++) {
        const SourceLink *link = &setup->links.items[i];
        const Source *source = setup->files.items[link->file];
        bool applies = link->kind == SOURCE_GAME ||
                       (link->kind == SOURCE_MODULE && !locate_is_shipped(source->path.text));
        if (applies && !find_all_named(game_assets(game), source, error))
            return false;
    }
    return true;
}

// The script's own checks.

static bool is_named_by_user(const Setup *setup, size_t file, bool or_its_module) {
    for (size_t i = 0; i < setup->links.count; i++) {
        const SourceLink *link = &setup->links.items[i];
        if (link->file == file &&
            (link->asked_by == NOT_FOUND || (or_its_module && link->kind == SOURCE_MODULE &&
                                             is_named_by_user(setup, link->asked_by, false))))
            return true;
    }
    return false;
}

typedef struct {
    const Setup *setup;
    OwnChecks checks;
} Gathering;

static void gather(void *context, Script *script) {
    Gathering *gathering = context;
    const Check *check;
    for (size_t i = 0; (check = script_check(script, i)); i++) {
        OwnCheck own = {.index = i};
        string_format(own.name, sizeof own.name, "%s", check->name);
        if (is_named_by_user(gathering->setup, check->place.file, true))
            *ARRAY_PUSH(&gathering->checks) = own;
    }
}

OwnChecks playtest_own_checks(Game *game) {
    Gathering gathering = {.setup = game_setup(game)};
    game_inspect(game, gather, &gathering, IGNORE_ERROR("listing them runs no Lua"));
    return gathering.checks;
}

typedef struct {
    size_t index;
    CheckStep step;
    CheckAnswer answer;
    Error refusal;
} Resumption;

static void resume(void *context, Script *script) {
    Resumption *resumption = context;
    resumption->step = script_resume_check(script, resumption->index, resumption->answer);
    resumption->answer = (CheckAnswer){0};
}

static void search(const Playtest *playtest, Resumption *resumption) {
    const char *goal = resumption->step.action.text;
    Search search = {*goal ? goal : NULL, true, SEARCH_DEFAULTS, .jobs = system_core_count()};
    InputLog data = {0};
    GameStart start = start_like(playtest->game, &data);
    Reach reach = {0};
    double began = system_thread_seconds();
    bool searched =
        explore(&start, &search, &(Crew){.jobs = search.jobs}, &reach, &resumption->refusal) &&
        (reach.goal != NOT_FOUND ||
         FAIL(&resumption->refusal, "name a goal, or declare one with game { goal = ... }")) &&
        (reach_has_goal(&reach) || reach_met_no_error(&reach, &resumption->refusal));
    resumption->answer =
        (CheckAnswer){searched && reach_has_goal(&reach), system_thread_seconds() - began,
                      searched ? NULL : resumption->refusal.text};
    reach_free(&reach);
    input_log_free(&data);
}

static bool grant(Playtest *playtest, const CheckStep *wanted, Error *error) {
    static const InputKind kinds[] = {[CHECK_PRESS] = INPUT_PRESS,
                                      [CHECK_HOLD] = INPUT_DOWN,
                                      [CHECK_RELEASE] = INPUT_UP,
                                      [CHECK_POINTER] = INPUT_POINTER};
    if (wanted->wish == CHECK_TICK)
        return step(playtest, error);
    Input input = {.kind = kinds[wanted->wish],
                   .name = wanted->action.text,
                   .x = wanted->pointer.x,
                   .y = wanted->pointer.y};
    return game_input(playtest->game, &input, error);
}

bool playtest_run_check(Playtest *playtest, const OwnCheck *check, Error *error) {
    Resumption resumption = {.index = check->index};
    if (!begin(playtest, error))
        return false;
    while (game_call(playtest->game, resume, &resumption, error)) {
        if (resumption.step.wish == CHECK_PASSED)
            return true;
        if (resumption.step.wish == CHECK_REACH)
            search(playtest, &resumption);
        else if (!grant(playtest, &resumption.step, error))
            return false;
    }
    return false;
}
