// A change in mid-play. The script has run again in the same VM, and made a second set of objects.
// What the author changed is the difference between the two baselines, and that is applied to
// play's objects, which stay where they are. The steps, each in a file of its own:
//
//   change_code.c      which function definitions are the same
//   change_rename.c    which words were renamed
//   change_match.c     which objects are the same
//   change_conflict.c  what must stay as play left it
//   change_merge.c     applies the author's differences
//   change_redirect.c  points everything at the objects that go on
#pragma once

#include "script/live/align.h"

typedef struct {
    const Core *core;
    Baseline *baseline;
    ObjectIds partners;    // each object's id in the other load, or NO_OBJECT
    ARRAY(bool) pinned;    // the author adds or removes it, but its list stays as play left it
    ARRAY(bool) displaced; // a list that holds it had no partner for it
    AlignedList list;      // working room
} Load;

typedef struct {
    TString *from, *to;
    size_t uses[WORD_USES];
} Rename;

typedef struct {
    size_t from, to;
} Resize;

typedef struct {
    lua_State *L;
    Arena *arena;
    Load old, new;
    bool edited;             // some file's text differs
    PointerMap successors;   // each old definition that has another now, to that one
    PointerMap predecessors; // the other way
    PointerMap enclosing;    // each definition of an edited file, to the one that it is in
    PointerMap edited_sites; // the site_key of each old definition that was edited
    ARRAY(Rename) renames;
    PointerMap replaced;   // each of play's objects that does not go on, to the one that does
    ARRAY(bool) withdrawn; // for each new object: play took it out of the set it was in
    ARRAY(bool) stays;     // for each new table: whether play's version stays whole
    ARRAY(Resize) resizes; // what the author did to the lengths of the lists that stay
    Members members;       // working room
    Error *notice;
    size_t notices;
} LiveChange;

// A PointerMap key that all the table constructors of one definition share.
static inline const void *site_key(uint32_t site) {
    return (const void *)((uintptr_t)(site / LUAI_SITE_PLACES) + 1); // NOLINT: it is never followed
}

void change_match_code(LiveChange *change);
// Looks for renames in two definitions that are the same. change_rename applies them.
void change_note_words(LiveChange *change, const Proto *old, const Proto *new);
void change_rename(LiveChange *change);
// Gives play's functions their new code.
void change_update_code(LiveChange *change);
void change_match_objects(LiveChange *change);
void change_merge(LiveChange *change);
void change_redirect(LiveChange *change);

// Tells the author of something that was left as it is. Only the first is spelt out.
PRINTF_LIKE(3, 4) void change_notice(LiveChange *change, Place place, const char *format, ...);
// A conflict in an object of the new load.
void change_notice_conflict(LiveChange *change, ObjectId id);

// A file's local that has become a global, or the other way round.
typedef struct {
    TValue name;
    bool was_local;
    ObjectId local;         // in the load that has it
    const Entry *old, *new; // its first values; a global may have none
} MovedVariable;

void change_each_moved(LiveChange *change, void (*visit)(void *context, const MovedVariable *moved),
                       void *context);

// A table's entries, divided by the kind of their keys.
typedef struct {
    const Entry *first, *end;
    const Entry *list, *list_end; // under 1, 2, 3 and so on
    const Entry *set;             // under objects, from here to `set_end`
    const Entry *set_end;
} TableParts;

TableParts table_parts(const Baseline *baseline, ObjectId id);
// The entry under that object, or NULL.
const Entry *set_find(const Load *load, const TableParts *parts, ObjectId key);

// Steps through the entries of two tables whose keys are not objects, in order of key. Where only
// one has a key, the other's entry is NULL. Start from the two `first`s.
typedef struct {
    const TableParts *old_parts, *new_parts;
    const Entry *old_next, *new_next, *old, *new;
} EntryPairs;

bool entry_pairs_step(lua_State *L, EntryPairs *pairs);

static inline bool is_listed(const TableParts *parts, const Entry *entry) {
    return entry && entry >= parts->list && entry < parts->list_end;
}

static inline Loaded *loaded(const Load *load, ObjectId id) {
    return &load->baseline->objects.items[id];
}

// One table of play's, and what each load made of it.
typedef struct {
    LiveChange *change;
    Table *live;
    TableParts old, new;
} TableMerge;

TableMerge table_merge(LiveChange *change, ObjectId new_id);
// Whether a member differs between the loads. Either entry may be NULL.
bool author_changed(const LiveChange *change, const Entry *old, const Entry *new);

// Decides which of these tables of the new load must stay as play left them, and says so.
void change_find_conflicts(LiveChange *change, const ObjectIds *tables);
// Whether the table stays as play left it. A list does too if the author has resized it just as
// one that is in conflict, since their items probably go together.
bool table_stays(const TableMerge *merge, ObjectId id);
// The same for one member: a count of such a list's items, or a plain value that play has replaced
// with an object.
bool value_stays(LiveChange *change, ObjectId id, const Entry *old, const Entry *new, TValue live);

// Writing to play's objects.

static inline void slot_write(lua_State *L, TValue *slot, TValue value) {
    setobj2t(L, slot, &value);
}

// Under nil it sets the metatable.
static inline void table_write(lua_State *L, Table *table, const TValue *key, TValue value) {
    if (ttisnil(key))
        table->metatable = ttistable(&value) ? hvalue(&value) : NULL;
    else
        luaH_set(L, table, key, &value);
    table->flags &= (lu_byte)~maskflags; // Lua's note of the metamethods that it lacks
    luai_note(L, table);
}
