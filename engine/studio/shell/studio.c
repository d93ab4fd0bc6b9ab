// Opening and closing the studio with its tools, and running each frame.
#include "studio/player/roles.h"
#include "studio/player/typing.h"
#include "studio/shell/shell.h"

static const Slot TOOLS[] = {
#define ENTRY(name) {#name, &tool_##name, NULL},
#include "studio/tool_list.h"
#undef ENTRY
};

static void add_slot(Studio *studio, Slot slot) {
    Shell *shell = studio->shell;
    slot.state = memory_zeroed(slot.tool->state_size + 1);
    if (tool_role(studio, slot.tool) == ROLE_ABSENT) {
        *ARRAY_PUSH(&shell->absent) = slot;
        return;
    }
    Slot *place = ARRAY_PUSH(&shell->slots);
    for (; place > shell->slots.items && place[-1].tool->order > slot.tool->order; place--)
        *place = place[-1];
    *place = slot;
}

static void add_tab(Shell *shell, const char *title) {
    if (title && shell_find_tab(shell, title) == NOT_FOUND)
        *ARRAY_PUSH(&shell->tabs) = (Tab){.title = title};
}

// An order below 0 is for getting events first. Such a tool's buttons go last on the toolbar.
static void add_shortcuts(Studio *studio, bool early_ones) {
    EACH_SLOT (slot, studio)
        for (const ToolKey *key = slot->tool->keys; key && key->run; key++)
            if ((slot->tool->order < 0) == early_ones &&
                tool_role(studio, slot->tool) == ROLE_WHOLE)
                *ARRAY_PUSH(&studio->shell->shortcuts) = (Shortcut){key, slot->state};
}

static Studio *open_with(Session *session, const Host *host, bool uncapped, bool player) {
    Studio *studio = NEW(Studio);
    Shell *shell = NEW(Shell);
    *studio = (Studio){.session = session, .host = host, .shell = shell, .player = player};
    studio->by_touch = studio_window(studio).touch_screen;
    studio->ui = (Ui){.metrics = host->metrics, .theme = &THEME_DARK, .pointer = {-1, -1}};
    studio->ui.list = &shell->scratch;
    shell->uncapped = uncapped;
    shell->stale = true;
    shell->games = session_status(session)->games;
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++)
        add_slot(studio, TOOLS[i]);
    add_shortcuts(studio, false);
    add_shortcuts(studio, true);
    add_tab(shell, TUNING_TAB);
    EACH_SLOT (slot, studio)
        add_tab(shell, slot->tool->tab);
    sizing_update(studio);
    studio->stage = studio->ui.bounds;
    studio->shot = studio_shot(studio, studio_world(studio)->rules, studio->stage);
    EACH_SLOT (slot, studio)
        if (slot->tool->start)
            slot->tool->start(studio, slot->state);
    return studio;
}

Studio *studio_open(Session *session, const Host *host, bool uncapped) {
    return open_with(session, host, uncapped, false);
}

Studio *studio_open_player(Session *session, const Host *host, bool uncapped) {
    return open_with(session, host, uncapped, true);
}

void studio_close(Studio *studio) {
    Shell *shell = studio->shell;
    EACH_SLOT (slot, studio)
        if (slot->tool->stop)
            slot->tool->stop(studio, slot->state);
    EACH_SLOT (slot, studio)
        memory_free(slot->state);
    for (size_t i = 0; i < shell->absent.count; i++)
        memory_free(shell->absent.items[i].state);
    ARRAY_FREE(&shell->absent);
    ARRAY_FREE(&shell->slots);
    ARRAY_FREE(&shell->shortcuts);
    ARRAY_FREE(&shell->tabs);
    draw_list_free(&shell->frame);
    draw_list_free(&shell->scratch);
    memory_free(shell);
    memory_free(studio);
}

static void announce_switch(Studio *studio) {
    uint64_t games = session_status(studio->session)->games;
    if (studio->shell->games == games)
        return;
    studio->shell->games = games;
    EACH_SLOT (slot, studio)
        if (slot->tool->switched)
            slot->tool->switched(studio, slot->state);
}

static void run_game(Studio *studio, double seconds) {
    const SessionStatus *status = session_status(studio->session);
    bool uncapped = studio->shell->uncapped;
    if (uncapped && !status->paused)
        session_step(studio->session, IGNORE_ERROR("the session shows it as its fault"));
    session_advance(studio->session, uncapped ? 0 : seconds);
}

static void hand_out_effects(Studio *studio) {
    Effects effects = session_effects(studio->session);
    for (size_t i = 0; i < effects.count; i++)
        studio_announce(studio, &effects.items[i]);
}

static Moment moment_of(const Studio *studio) {
    const SessionStatus *status = session_status(studio->session);
    return (Moment){.visits = status->visits,
                    .loads = status->loads,
                    .games = status->games,
                    .assets = game_assets(session_game(studio->session))->version,
                    .between = status->between,
                    .speed = status->speed,
                    .paused = status->paused,
                    .away = status->away,
                    .has_fault = status->has_fault};
}

static bool same_moment(Moment a, Moment b) {
    return a.visits == b.visits && a.loads == b.loads && a.games == b.games &&
           a.assets == b.assets && a.between == b.between && a.speed == b.speed &&
           a.paused == b.paused && a.away == b.away && a.has_fault == b.has_fault;
}

bool studio_advance(Studio *studio, double seconds) {
    studio->seconds += seconds;
    announce_switch(studio);
    studio_flush(studio);
    run_game(studio, seconds);
    hand_out_effects(studio);
    EACH_SLOT (slot, studio)
        if (slot->tool->update)
            slot->tool->update(studio, slot->state, seconds);
    studio_flush(studio);
    sizing_update(studio);
    Shell *shell = studio->shell;
    if (shell->typing != (studio->ui.edit.id != 0 || game_takes_text(studio))) {
        shell->typing = !shell->typing;
        studio->host->set_text_input(studio->host->context, shell->typing);
    }
    return shell->stale || shell->uncapped || !same_moment(shell->moment, moment_of(studio));
}

const DrawList *studio_draw(Studio *studio) {
    studio->shell->stale = false;
    studio->shell->moment = moment_of(studio);
    layout_pass(studio, NULL);
    return &studio->shell->frame;
}

size_t studio_picture_length(const Studio *studio) {
    return studio->shell->picture_length;
}
