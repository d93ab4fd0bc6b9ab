#include "lab/explore/traits.h"

enum { BURSTS = 12, BURST_MS = 1500, VOLATILE_CHANGES = 3, STREAM_TRAITS = 1002 };
enum { SMALLEST_CELL = 8, LARGEST_CELL = 48 };

typedef struct {
    const Body *player;
    OwnField items[MAX_OWN_FIELDS];
    size_t count;
} OwnFields;

typedef struct {
    GameTraits *traits;
    Game *game;
    uint64_t plays;         // the actions that have been pressed in play with no break
    uint64_t states_played; // and the states in which that was
    uint64_t leads_to[MAX_MOVE_ACTIONS];
    OwnField fields[MAX_OWN_FIELDS];
    int changes[MAX_OWN_FIELDS];
    size_t field_count;
} Study;

static uint64_t bit_of(size_t index) {
    return index < 64 ? (uint64_t)1 << index : 0;
}

bool traits_is_menu(const GameTraits *traits, size_t state) {
    return traits->menu_states & bit_of(state);
}

bool traits_in_play(const GameTraits *traits, const World *world) {
    return (!traits->has_rounds || world_state(world)->round) &&
           !traits_is_menu(traits, world->state);
}

static void read_fields(void *context, Script *script) {
    OwnFields *fields = context;
    fields->count = script_own_fields(script, fields->player, fields->items, MAX_OWN_FIELDS);
}

static bool take_fields(Game *game, OwnFields *fields, Error *error) {
    fields->player = world_player(game_world(game));
    fields->count = 0;
    return !fields->player || game_call(game, read_fields, fields, error);
}

bool traits_hash_fields(const GameTraits *traits, Game *game, Hash *hash, Error *error) {
    OwnFields fields;
    bool taken = take_fields(game, &fields, error);
    *hash = 0;
    for (const OwnField *field = fields.items; field < fields.items + fields.count; field++) {
        bool volatile_fields = false;
        for (size_t i = 0; i < traits->volatile_count; i++)
            volatile_fields |= traits->volatile_fields[i] == field->name;
        *hash += volatile_fields ? 0 : hash_integer(field->name, field->value);
    }
    return taken;
}

static void note_field(Study *study, OwnField field) {
    size_t i = 0;
    while (i < study->field_count && study->fields[i].name != field.name)
        i++;
    if (i == MAX_OWN_FIELDS)
        return;
    study->field_count += i == study->field_count;
    if (study->fields[i].value != field.value && ++study->changes[i] == VOLATILE_CHANGES + 1)
        study->traits->volatile_fields[study->traits->volatile_count++] = field.name;
    study->fields[i] = field;
}

// A press at a title also changes the state, but nothing is moving then.
static bool note_input(void *context, const Input *input, Error *error) {
    Study *study = context;
    const World *world = game_world(study->game);
    const Body *player = world_player(world);
    bool telling = input->kind == INPUT_DOWN && player && (player->vx != 0 || player->vy != 0) &&
                   traits_in_play(study->traits, world);
    size_t state = world->state;
    int64_t round = world->round;
    bool entered = game_input(study->game, input, error);
    if (!entered || !telling)
        return entered;
    size_t action = FIND_NAMED(&world->rules->actions, input->name);
    if (world->state == state && world->round == round) {
        study->plays |= bit_of(action);
        study->states_played |= bit_of(state);
    } else {
        study->traits->menu_actions |= bit_of(action);
        study->leads_to[action] |= bit_of(world->state);
    }
    return true;
}

static bool play_burst(Study *study, const Trajectory *trajectory, Error *error) {
    const World *world = game_world(study->game);
    while (world->tick < trajectory->end) {
        OwnFields fields;
        if (!trajectory_make_move(trajectory, world, (InputSink){study, note_input}, error) ||
            !game_step(study->game, error) || !take_fields(study->game, &fields, error))
            return false;
        for (size_t i = 0; i < fields.count; i++)
            note_field(study, fields.items[i]);
    }
    return true;
}

static void play_at_random(Study *study, uint64_t seed) {
    const World *world = game_world(study->game);
    Random random = random_seeded(seed, STREAM_TRAITS);
    Trajectory trajectory = {0};
    bool well = true;
    for (int burst = 0; burst < BURSTS && well; burst++) {
        RandomPlay plan = {UINT64_MAX, .points = study->traits->points, .from = world->tick,
                           .to = world->tick + rules_ticks(world->rules, BURST_MS)};
        trajectory_randomise(&trajectory, &plan, world->rules, &random);
        well =
            play_burst(study, &trajectory, IGNORE_ERROR("the search reports those that it meets"));
    }
    trajectory_free(&trajectory);
}

// A pause leads out of play. An action that leads into play, as a restart may, marks no state.
static void find_menus(Study *study, const Rules *rules) {
    GameTraits *traits = study->traits;
    traits->menu_actions &= ~study->plays;
    for (size_t action = 0; action < rules->actions.count && action < MAX_MOVE_ACTIONS; action++)
        if (traits->menu_actions & bit_of(action))
            traits->menu_states |= study->leads_to[action] & ~study->states_played;
}

static bool needs_pointer(const Rules *rules) {
    bool needs = false;
    for (size_t i = 0; i < rules->states.count; i++)
        needs |= rules->states.items[i].handles >> EVENT_POINTER & 1U;
    for (size_t i = 0; i < rules->actions.count; i++) {
        const Action *action = &rules->actions.items[i];
        needs |= action->button_count > 0 && action->buttons[0] >= BUTTON_MOUSE_LEFT &&
                 action->buttons[0] <= BUTTON_TOUCH;
    }
    return needs;
}

static const Body *declared_player(const Rules *rules) {
    for (size_t i = 0; i < rules->kinds.count; i++)
        if (rules->kinds.items[i].declared.player)
            return &rules->kinds.items[i].declared;
    return NULL;
}

bool traits_learn(GameTraits *traits, Game *game, uint64_t seed, Error *error) {
    const World *world = game_world(game);
    const Rules *rules = world->rules;
    if (rules->actions.count == 0)
        return FAIL(error, "there is nothing to press: declare an action, as in "
                           "action(\"jump\", { \"space\" })");
    *traits = (GameTraits){referee_rules(game).goal, .points = needs_pointer(rules)};
    const Body *player = world_player(world) ? world_player(world) : declared_player(rules);
    if (!player && !traits->goal.has_place)
        return FAIL(error,
                    "the game has no player: give a body player = true, or return the game's "
                    "progress from game { place = function() ... end }");
    traits->cell =
        clamp(player ? greater(player->width, player->height) : 0, SMALLEST_CELL, LARGEST_CELL);
    for (size_t i = 0; i < rules->states.count; i++)
        traits->has_rounds |= rules->states.items[i].round;
    Study study = {traits, .game = game};
    play_at_random(&study, seed);
    if (!game_begin(game, seed, error))
        return false;
    find_menus(&study, world->rules);
    return true;
}
