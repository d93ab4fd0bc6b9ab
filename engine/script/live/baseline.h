// The baseline is the script's data as loading left it. Whatever differs from it later is play's
// doing: that is what the hash covers, and what a reload carries into the next VM.
#pragma once

#include "script/vm/core.h"

typedef enum {
    BASELINE_NAMES,  // each table and function that loading made, to a hash of what it is called
    BASELINE_COPIES, // each of those tables that the script can reach, to a shallow copy
    BASELINE_METATABLES, // and to its metatable
    BASELINE_COROUTINES, // a list of those that it made
    BASELINE_HOLDERS,    // for each of Core.variables, a function that has it as an upvalue
    BASELINE_VALUES,     // and its first value
    BASELINE_VARIABLES,  // the set of their ids
    BASELINE_PARTS,
} BaselinePart;

// The tables from which a script reaches its data, apart from its variables.
typedef enum {
    ROOT_GLOBALS,
    ROOT_ASSIGNED, // the set of the globals that may be read although they are nil
    ROOT_FIELDS,   // each kind's handle, to the defaults of the script's own fields
    ROOT_COUNT,
} Root;

void baseline_push_root(lua_State *L, Root root);

void baseline_take(lua_State *L);
// Pushes every part, in order, and gives the index of the first.
int baseline_push(lua_State *L);

// Pushes the value that a variable has now, and then the one that it had.
void baseline_push_variable(lua_State *L, int baseline, size_t variable);
// The same for a table's metatable.
void baseline_push_metatable(lua_State *L, int baseline, int table);
// Whether the two values on top of the stack are the same. NaN is, but 1 and 1.0 are not.
bool baseline_same(lua_State *L);

// Calls `visit` for each key of the table at `table` whose value is not the one in `copy`, with the
// key, the present value and the first value on top of the stack. It must leave them there.
typedef void ChangeVisitor(lua_State *L, void *context);
void baseline_each_change(lua_State *L, int table, int copy, ChangeVisitor *visit, void *context);
