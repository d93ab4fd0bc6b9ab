// Which object of the new load is which of the old. Matching spreads from the globals and the
// files' variables: each member that a matched pair has in common proposes another pair. An object
// that several paths lead to may get proposals that disagree, so those wait, and the best goes
// first.
#include "script/live/change.h"

typedef struct {
    unsigned doubt;
    uint32_t old_age, new_age;
    ObjectId old, new;
} Proposal;

typedef struct {
    LiveChange *change;
    Load *old, *new;
    ObjectIds matched;       // new objects whose members have yet to be looked at
    ObjectIds sets;          // new tables with objects as keys, which wait for those to be matched
    ARRAY(Proposal) waiting; // a binary heap
    bool same_ages;          // both loads made the same number of objects by the same code
} Matcher;

// Proposals.

static bool is_better(const Proposal *a, const Proposal *b) {
    if (a->doubt != b->doubt)
        return a->doubt < b->doubt;
    return a->old_age != b->old_age ? a->old_age < b->old_age : a->new_age < b->new_age;
}

static void add_waiting(Matcher *matcher, Proposal proposal) {
    (void)TRACKED_PUSH(matcher->change->arena, &matcher->waiting);
    Proposal *heap = matcher->waiting.items;
    size_t place = matcher->waiting.count - 1;
    for (; place > 0 && is_better(&proposal, &heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = proposal;
}

static Proposal take_best(Matcher *matcher) {
    Proposal *heap = matcher->waiting.items, best = heap[0];
    size_t count = --matcher->waiting.count, place = 0;
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && is_better(&heap[child + 1], &heap[child]);
        if (!is_better(&heap[child], &heap[count]))
            break;
        heap[place] = heap[child];
    }
    heap[place] = heap[count];
    return best;
}

static bool are_unmatched(const Matcher *matcher, ObjectId old, ObjectId new) {
    return matcher->old->partners.items[old] == NO_OBJECT &&
           matcher->new->partners.items[new] == NO_OBJECT;
}

static void accept(Matcher *matcher, ObjectId old, ObjectId new) {
    matcher->old->partners.items[old] = new;
    matcher->new->partners.items[new] = old;
    *TRACKED_PUSH(matcher->change->arena, &matcher->matched) = new;
}

// Two objects are not the same if their definitions are known to be different ones.
static bool could_be_same(const LiveChange *change, GCObject *old, GCObject *new) {
    if (old->tt == LUA_VTABLE && new->tt == LUA_VTABLE)
        return gco2t(old)->site == gco2t(new)->site ||
               pointer_map_get(&change->edited_sites, site_key(gco2t(old)->site));
    if (old->tt != new->tt)
        return false;
    if (old->tt == LUA_VCCL)
        return gco2ccl(old)->f == gco2ccl(new)->f;
    if (old->tt != LUA_VLCL || gco2lcl(old)->p == gco2lcl(new)->p)
        return true;
    const Proto *was = gco2lcl(old)->p, *is = gco2lcl(new)->p;
    uintptr_t successor = pointer_map_get(&change->successors, was);
    if (successor || pointer_map_get(&change->predecessors, is))
        return successor == (uintptr_t)is;
    return code_file(change->L, is) == NOT_FOUND || pointer_map_get(&change->enclosing, is);
}

static void propose(Matcher *matcher, ObjectId old_id, ObjectId new_id) {
    if (old_id == NO_OBJECT || new_id == NO_OBJECT || !are_unmatched(matcher, old_id, new_id))
        return;
    const Loaded *old = loaded(matcher->old, old_id), *new = loaded(matcher->new, new_id);
    if (!could_be_same(matcher->change, old->live, new->live))
        return;
    bool same_age = matcher->same_ages && old->age == new->age,
         same_label = old->label == new->label;
    bool shared = old->references > 1 || new->references > 1;
    if (!shared || (same_age && same_label) || old->live->tt == LUA_VUPVAL) {
        accept(matcher, old_id, new_id);
        return;
    }
    unsigned doubt = !same_label * 4U + !same_age * 2U + (old->contents != new->contents);
    add_waiting(matcher, (Proposal){doubt, old->age, new->age, old_id, new_id});
}

// An object that was left without a partner in its list needs the same label, not just a path.
static void settle(Matcher *matcher, Proposal proposal) {
    bool same_label =
        loaded(matcher->old, proposal.old)->label == loaded(matcher->new, proposal.new)->label;
    bool displaced =
        matcher->old->displaced.items[proposal.old] || matcher->new->displaced.items[proposal.new];
    if (are_unmatched(matcher, proposal.old, proposal.new) && (same_label || !displaced))
        accept(matcher, proposal.old, proposal.new);
}

// Lists.

static void add_item(const LiveChange *change, Load *load, Value value, lu_byte tag) {
    Aligned item = {.age = (uint32_t)load->list.count, .partner = NO_OBJECT};
    if (tag == TAG_OBJECT) {
        const Loaded *object = loaded(load, (ObjectId)value.i);
        item = (Aligned){object->label, object->contents, object->age, NO_OBJECT};
    } else {
        item.label = item.contents = plain_hash(change->L, &(TValue){value, tag});
    }
    *TRACKED_PUSH(change->arena, &load->list) = item;
}

static void align_lists(const Matcher *matcher) {
    align(matcher->change->arena, &matcher->old->list, &matcher->new->list,
          matcher->change->edited);
}

static bool holds_objects(const TableParts *parts) {
    const Entry *entry = parts->list;
    while (entry < parts->list_end && entry->value_tag != TAG_OBJECT)
        entry++;
    return entry < parts->list_end;
}

static void list_values(const LiveChange *change, Load *load, const TableParts *parts) {
    load->list.count = 0;
    for (const Entry *entry = parts->list; entry < parts->list_end; entry++)
        add_item(change, load, entry->value, entry->value_tag);
}

static void note_displaced(Load *load, const TableParts *parts) {
    for (size_t i = 0; i < load->list.count; i++)
        if (load->list.items[i].partner == NO_OBJECT && parts->list[i].value_tag == TAG_OBJECT)
            load->displaced.items[VALUE_OBJECT(&parts->list[i])] = true;
}

static void match_lists(Matcher *matcher, const TableParts *old, const TableParts *new) {
    list_values(matcher->change, matcher->old, old);
    list_values(matcher->change, matcher->new, new);
    align_lists(matcher);
    note_displaced(matcher->old, old);
    note_displaced(matcher->new, new);
    for (size_t i = 0; i < matcher->old->list.count; i++) {
        uint32_t partner = matcher->old->list.items[i].partner;
        if (partner != NO_OBJECT)
            propose(matcher, VALUE_OBJECT(&old->list[i]), VALUE_OBJECT(&new->list[partner]));
    }
}

// Leaves in `ids` those that have no partner, and lists them for aligning.
static void list_unmatched(const LiveChange *change, Load *load, ObjectIds *ids) {
    load->list.count = 0;
    for (size_t i = 0; i < ids->count; i++) {
        if (load->partners.items[ids->items[i]] != NO_OBJECT)
            continue;
        ids->items[load->list.count] = ids->items[i];
        add_item(change, load, (Value){.i = ids->items[i]}, TAG_OBJECT);
    }
}

// For objects that have no order but their age. Frees both lists.
static void match_by_age(Matcher *matcher, ObjectIds *old, ObjectIds *new) {
    list_unmatched(matcher->change, matcher->old, old);
    list_unmatched(matcher->change, matcher->new, new);
    align_lists(matcher);
    for (size_t i = 0; i < matcher->old->list.count && old->items && new->items; i++) {
        uint32_t partner = matcher->old->list.items[i].partner;
        if (partner != NO_OBJECT)
            propose(matcher, old->items[i], new->items[partner]);
    }
    TRACKED_FREE(matcher->change->arena, old);
    TRACKED_FREE(matcher->change->arena, new);
}

// Members.

static void match_table(Matcher *matcher, ObjectId old_id, ObjectId new_id) {
    TableParts old = table_parts(matcher->old->baseline, old_id);
    TableParts new = table_parts(matcher->new->baseline, new_id);
    for (EntryPairs pairs = {&old, &new, old.first, new.first, NULL, NULL};
         entry_pairs_step(matcher->change->L, &pairs);)
        if (pairs.old && pairs.new && !(is_listed(&old, pairs.old) && is_listed(&new, pairs.new)))
            propose(matcher, VALUE_OBJECT(pairs.old), VALUE_OBJECT(pairs.new));
    if (holds_objects(&old) && holds_objects(&new))
        match_lists(matcher, &old, &new);
    if (old.set < old.set_end && new.set < new.set_end)
        *TRACKED_PUSH(matcher->change->arena, &matcher->sets) = new_id;
}

// A function's variables go by name, unless its code is the same but for their names.
static void match_members(Matcher *matcher, ObjectId new_id) {
    ObjectId old_id = matcher->new->partners.items[new_id];
    const Loaded *old = loaded(matcher->old, old_id), *new = loaded(matcher->new, new_id);
    if (old->live->tt == LUA_VTABLE) {
        match_table(matcher, old_id, new_id);
        return;
    }
    const Entry *was = baseline_entries(matcher->old->baseline, old_id);
    const Entry *is = baseline_entries(matcher->new->baseline, new_id);
    bool is_function = old->live->tt == LUA_VLCL;
    for (size_t i = 0; i < old->count && is_function; i++)
        for (size_t j = 0; j < new->count; j++)
            if (was[i].key.gc == is[j].key.gc)
                propose(matcher, VALUE_OBJECT(&was[i]), VALUE_OBJECT(&is[j]));
    if (!is_function || gco2lcl(old->live)->p->body == gco2lcl(new->live)->p->body)
        for (size_t i = 0; i < old->count && i < new->count; i++)
            propose(matcher, VALUE_OBJECT(&was[i]), VALUE_OBJECT(&is[i]));
}

static void spread(Matcher *matcher) {
    while (matcher->matched.count > 0 || matcher->waiting.count > 0) {
        guard_renew(); // each object is matched at most once
        if (matcher->matched.count > 0)
            match_members(matcher, matcher->matched.items[--matcher->matched.count]);
        else
            settle(matcher, take_best(matcher));
    }
}

static ObjectIds keys_of(Arena *arena, const TableParts *parts) {
    ObjectIds ids = {0};
    for (const Entry *entry = parts->set; entry < parts->set_end; entry++)
        *TRACKED_PUSH(arena, &ids) = KEY_OBJECT(entry);
    return ids;
}

static void match_set(Matcher *matcher, ObjectId new_id) {
    Arena *arena = matcher->change->arena;
    TableParts old = table_parts(matcher->old->baseline, matcher->new->partners.items[new_id]);
    TableParts new = table_parts(matcher->new->baseline, new_id);
    ObjectIds old_keys = keys_of(arena, &old), new_keys = keys_of(arena, &new);
    match_by_age(matcher, &old_keys, &new_keys);
    spread(matcher);
    for (const Entry *entry = old.set; entry < old.set_end; entry++) {
        const Entry *other =
            set_find(matcher->new, &new, matcher->old->partners.items[KEY_OBJECT(entry)]);
        if (other)
            propose(matcher, VALUE_OBJECT(entry), VALUE_OBJECT(other));
    }
}

static void spread_through_sets(Matcher *matcher) {
    for (spread(matcher); matcher->sets.count > 0; spread(matcher))
        match_set(matcher, matcher->sets.items[--matcher->sets.count]);
}

// The roots.

// The variable of a file that has this name and is the `ordinal`th to have it, and how many have.
static ObjectId find_variable(const Load *load, size_t file, const TString *name, size_t ordinal,
                              size_t *count) {
    ObjectId found = NO_OBJECT;
    for (size_t i = 0; i < load->core->variables.count; i++) {
        const FileVariable *variable = &load->core->variables.items[i];
        if (variable->name == name && variable->file == file && (*count)++ == ordinal)
            found = load->baseline->variables.items[i];
    }
    return found;
}

// Those of one name are told apart by their order, unless one was added or removed.
static void match_variables(Matcher *matcher) {
    const Core *core = matcher->new->core;
    for (size_t i = 0; i < core->variables.count; i++) {
        const FileVariable *variable = &core->variables.items[i];
        size_t before = core->files.items[variable->file].before;
        size_t old_count = 0, new_count = 0;
        ObjectId old =
            find_variable(matcher->old, before, variable->name, variable->ordinal, &old_count);
        ObjectId new = find_variable(matcher->new, variable->file, variable->name,
                                     variable->ordinal, &new_count);
        if (old_count == new_count)
            propose(matcher, old, new);
    }
}

static void match_moved(void *matcher, const MovedVariable *moved) {
    if (moved->old && moved->new)
        propose(matcher, VALUE_OBJECT(moved->old), VALUE_OBJECT(moved->new));
}

static ObjectIds copy_of(Arena *arena, const ObjectIds *ids) {
    ObjectIds copy = {0};
    for (size_t i = 0; i < ids->count; i++)
        *TRACKED_PUSH(arena, &copy) = ids->items[i];
    return copy;
}

static void open_load(Arena *arena, Load *load) {
    TRACKED_FILL(arena, &load->partners, load->baseline->objects.count, 0xFF);
    TRACKED_FILL(arena, &load->displaced, load->baseline->objects.count, 0);
}

void change_match_objects(LiveChange *change) {
    const Baseline *old = change->old.baseline, *new = change->new.baseline;
    Matcher matcher = {.change = change, .old = &change->old, .new = &change->new};
    matcher.same_ages = !change->edited && old->made == new->made;
    open_load(change->arena, &change->old);
    open_load(change->arena, &change->new);
    accept(&matcher, old->globals, new->globals);
    accept(&matcher, old->string_metatable, new->string_metatable);
    match_variables(&matcher);
    change_each_moved(change, match_moved, &matcher);
    spread_through_sets(&matcher);
    ObjectIds old_declared = copy_of(change->arena, &old->declared);
    ObjectIds new_declared = copy_of(change->arena, &new->declared);
    match_by_age(&matcher, &old_declared, &new_declared);
    spread_through_sets(&matcher);
    TRACKED_FREE(change->arena, &matcher.matched);
    TRACKED_FREE(change->arena, &matcher.sets);
    TRACKED_FREE(change->arena, &matcher.waiting);
}
