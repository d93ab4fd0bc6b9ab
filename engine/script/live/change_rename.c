// A global, a field or a word such as "playing" that the author has renamed is renamed in play's
// data too. The evidence is code that is the same but for that word, in more than one place, where
// the old word has left the script and the new one was not in it.
#include "script/live/change.h"

// Finding them.

static Rename *rename_for(LiveChange *change, TString *from, TString *to) {
    for (size_t i = 0; i < change->renames.count; i++)
        if (change->renames.items[i].from == from && change->renames.items[i].to == to)
            return &change->renames.items[i];
    Rename *rename = TRACKED_PUSH(change->arena, &change->renames);
    *rename = (Rename){.from = from, .to = to};
    return rename;
}

static void note_use(LiveChange *change, const Proto *old, const Proto *new, int pc, WordUse use) {
    int word = code_constant(old, pc, use);
    guard_spend(change->renames.count);
    if (word >= 0 && ttisshrstring(&new->k[word]) &&
        tsvalue(&old->k[word]) != tsvalue(&new->k[word]))
        rename_for(change, tsvalue(&old->k[word]), tsvalue(&new->k[word]))->uses[use]++;
}

void change_note_words(LiveChange *change, const Proto *old, const Proto *new) {
    if (old->sizecode != new->sizecode || old->sizek != new->sizek ||
        memcmp(old->code, new->code, (size_t)old->sizecode * sizeof *old->code) != 0)
        return;
    for (int pc = 0; pc < old->sizecode; pc++)
        for (WordUse use = 0; use < WORD_USES; use++)
            note_use(change, old, new, pc, use);
}

static void gather_constants(Arena *arena, const Proto *code, PointerMap *words) {
    for (int i = 0; i < code->sizek; i++)
        if (ttisshrstring(&code->k[i]))
            *pointer_map_add(arena, words, tsvalue(&code->k[i])) = 1;
    for (int i = 0; i < code->sizep; i++)
        gather_constants(arena, code->p[i], words);
}

// Every short string in a load's code, and every one that is a key in its tables.
static PointerMap words_of(Arena *arena, const Load *load) {
    PointerMap words = {0};
    for (size_t i = 0; i < load->core->files.count; i++)
        if (load->core->files.items[i].code)
            gather_constants(arena, load->core->files.items[i].code, &words);
    for (ObjectId id = 0; id < load->baseline->objects.count; id++) {
        const Entry *entries = baseline_entries(load->baseline, id);
        for (size_t i = 0; i < loaded(load, id)->count && loaded(load, id)->live->tt == LUA_VTABLE;
             i++)
            if (entries[i].key_tag == ctb(LUA_VSHRSTR))
                *pointer_map_add(arena, &words, entries[i].key.gc) = 1;
    }
    return words;
}

// A word that is only shown, or only compared with what comes from outside, names nothing.
static bool is_a_name(const Rename *rename) {
    const size_t *uses = rename->uses;
    return uses[WORD_AS_KEY] > 1 ||
           (uses[WORD_AS_VALUE] > 0 && uses[WORD_AS_KEY] + uses[WORD_COMPARED] > 0);
}

static void keep_certain(LiveChange *change) {
    PointerMap old = words_of(change->arena, &change->old),
               new = words_of(change->arena, &change->new);
    size_t kept = 0;
    for (size_t i = 0; i < change->renames.count; i++) {
        Rename rename = change->renames.items[i];
        if (!is_a_name(&rename) || pointer_map_get(&new, rename.from) ||
            pointer_map_get(&old, rename.to))
            continue;
        *pointer_map_add(change->arena, &new, rename.from) = 1;
        *pointer_map_add(change->arena, &old, rename.to) = 1;
        change->renames.items[kept++] = rename;
    }
    change->renames.count = kept;
    TRACKED_FREE(change->arena, &old);
    TRACKED_FREE(change->arena, &new);
}

// Applying one.

typedef struct {
    lua_State *L;
    TValue from, to;
} Renaming;

static void rename_slot(const Renaming *renaming, TValue *slot) {
    if (ttisshrstring(slot) && tsvalue(slot) == tsvalue(&renaming->from))
        slot_write(renaming->L, slot, renaming->to);
}

static void rename_in_table(const Renaming *renaming, Table *table) {
    TValue key, value = *luaH_get(table, &renaming->from), *found;
    if (!isempty(&value) && isempty(luaH_get(table, &renaming->to))) {
        table_write(renaming->L, table, &renaming->from, NIL);
        table_write(renaming->L, table, &renaming->to, value);
    }
    for (size_t slot = 0; (found = table_step(table, &slot, &key));)
        rename_slot(renaming, found);
}

// Old code is renamed too, since a coroutine may go on running it.
static void rename_in_object(const Renaming *renaming, GCObject *object) {
    if (object->tt == LUA_VTABLE && gco2t(object)->serial != 0)
        rename_in_table(renaming, gco2t(object));
    else if (object->tt == LUA_VUPVAL)
        rename_slot(renaming, gco2upv(object)->v.p);
    for (int i = 0; object->tt == LUA_VPROTO && i < gco2p(object)->sizek; i++)
        rename_slot(renaming, &gco2p(object)->k[i]);
}

static void rename_held(void *renaming, const HeldData *held) {
    rename_in_table(renaming, held->table);
}

void change_rename(LiveChange *change) {
    if (change->renames.count > 0)
        keep_certain(change);
    for (size_t i = 0; i < change->renames.count; i++) {
        const Rename *rename = &change->renames.items[i];
        Renaming renaming = {change->L, value_of_object(rename->from), value_of_object(rename->to)};
        guard_renew();
        baseline_rename(change->L, change->old.baseline, rename->from, rename->to);
        for (GCObject *object = G(change->L)->allgc; object; object = object->next)
            rename_in_object(&renaming, object);
        held_each(change->L, rename_held, &renaming);
    }
}
