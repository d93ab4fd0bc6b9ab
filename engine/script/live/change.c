#include "script/live/change.h"

static void note_held(void *touched, const HeldData *held) {
    (void)held;
    *(bool *)touched = true;
}

static bool play_touched_anything(LiveChange *change) {
    bool touched = false;
    for (ObjectId id = 0; id < change->old.baseline->objects.count && !touched; id++)
        touched = baseline_is_touched(change->L, change->old.baseline, id, &change->members);
    if (!touched)
        held_each(change->L, note_held, &touched);
    return touched;
}

static void close_load(Arena *arena, Load *load) {
    TRACKED_FREE(arena, &load->partners);
    TRACKED_FREE(arena, &load->displaced);
    TRACKED_FREE(arena, &load->pinned);
    TRACKED_FREE(arena, &load->list);
}

static void close_change(LiveChange *change) {
    close_load(change->arena, &change->old);
    close_load(change->arena, &change->new);
    TRACKED_FREE(change->arena, &change->successors);
    TRACKED_FREE(change->arena, &change->predecessors);
    TRACKED_FREE(change->arena, &change->enclosing);
    TRACKED_FREE(change->arena, &change->edited_sites);
    TRACKED_FREE(change->arena, &change->renames);
    TRACKED_FREE(change->arena, &change->replaced);
    TRACKED_FREE(change->arena, &change->stays);
    TRACKED_FREE(change->arena, &change->withdrawn);
    TRACKED_FREE(change->arena, &change->resizes);
    members_free(change->L, &change->members);
}

// The collector must not run while objects are known only by address. It does run before functions
// are given new code, so that no notice is about one that is garbage.
static void apply(LiveChange *change) {
    global_State *state = G(change->L);
    state->gcstopem = 1;
    change_match_code(change);
    if (change->successors.count > 0) {
        state->gcstopem = 0;
        luaC_fullgc(change->L, 0);
        state->gcstopem = 1;
    }
    change_match_objects(change);
    change_merge(change);
    change_update_code(change);
    change_redirect(change);
}

void live_adopt(lua_State *L, const Core *old, Error *notice) {
    Core *core = core_of(L);
    LiveChange change = {.L = L,
                         .arena = vm_of(L)->arena,
                         .old = {.core = old, .baseline = old ? old->baseline : NULL},
                         .new = {.core = core, .baseline = core->baseline},
                         .notice = notice};
    if (old && play_touched_anything(&change))
        apply(&change);
    if (change.notices > 1)
        string_append(notice->text, sizeof notice->text, " (and %zu more)", change.notices - 1);
    close_change(&change);
    baseline_seal(L, core->baseline);
    G(L)->gcstopem = 0;
}
