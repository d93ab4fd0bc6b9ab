#include "script/vm/key_order.h"

enum { FEW_KEYS = 12 };

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_HANDLE, RANK_OBJECT, RANK_OTHER } Rank;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static Rank rank_of(const TValue *key) {
    return ttisnumber(key)     ? RANK_NUMBER
           : ttisstring(key)   ? RANK_STRING
           : ttisboolean(key)  ? RANK_BOOLEAN
           : value_serial(key) ? RANK_OBJECT
           : value_handle(key) ? RANK_HANDLE
                               : RANK_OTHER;
}

static int compare_strings(const TString *a, const TString *b) {
    size_t first = tsslen(a), second = tsslen(b);
    int bytes = memcmp(getstr(a), getstr(b), luai_bytes(first < second ? first : second));
    return bytes != 0 ? bytes : COMPARE(first, second);
}

static int compare_handles(const Handle *a, const Handle *b) {
    return a->type == b->type ? COMPARE(a->id, b->id) : strcmp(a->type->name, b->type->name);
}

lua_Integer keys_function_number(lua_State *L, const TValue *function) {
    const TValue *number = luaH_get(vm_of(L)->function_numbers, function);
    return ttisinteger(number) ? ivalue(number) : 0;
}

static int compare_functions(lua_State *L, const TValue *a, const TValue *b) {
    lua_Integer first = keys_function_number(L, a), second = keys_function_number(L, b);
    return first != second ? COMPARE(first, second)
                           : COMPARE((uintptr_t)val_(a).p, (uintptr_t)val_(b).p);
}

int key_compare_mixed(lua_State *L, const TValue *a, const TValue *b) {
    Rank rank = rank_of(a), other = rank_of(b);
    if (rank != other)
        return COMPARE(rank, other);
    switch (rank) {
    case RANK_NUMBER:
        return luaV_lessthan(L, b, a) - luaV_lessthan(L, a, b);
    case RANK_STRING:
        return compare_strings(tsvalue(a), tsvalue(b));
    case RANK_BOOLEAN:
        return ttistrue(a) - ttistrue(b);
    case RANK_HANDLE:
        return compare_handles(value_handle(a), value_handle(b));
    case RANK_OBJECT:
        return COMPARE(*value_serial(a), *value_serial(b));
    default:
        return compare_functions(L, a, b);
    }
}

// Sorting.

static void insertion_sort(lua_State *L, TValue *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        TValue key = keys[i], *place = keys + i;
        for (; place > keys && key_compare(L, &key, place - 1) < 0; place--)
            place[0] = place[-1];
        *place = key;
    }
}

static void merge_sort(lua_State *L, TValue *keys, TValue *spare, size_t count) {
    if (count <= FEW_KEYS) {
        insertion_sort(L, keys, count);
        return;
    }
    size_t half = count / 2;
    merge_sort(L, keys, spare, half);
    merge_sort(L, keys + half, spare, count - half);
    if (key_compare(L, &keys[half - 1], &keys[half]) < 0)
        return;
    guard_spend(count);
    memcpy(spare, keys, half * sizeof *keys);
    for (size_t left = 0, right = half, next = 0; left < half; next++) {
        bool take_right = right < count && key_compare(L, &keys[right], &spare[left]) < 0;
        keys[next] = take_right ? keys[right++] : spare[left++];
    }
}

void keys_sort(lua_State *L, TValue *keys, size_t count) {
    if (count <= FEW_KEYS) {
        insertion_sort(L, keys, count);
        return;
    }
    size_t spare_size = count / 2 * sizeof *keys;
    TValue *spare = arena_tracked(vm_of(L)->arena, NULL, 0, spare_size);
    merge_sort(L, keys, spare, count);
    arena_tracked(vm_of(L)->arena, spare, spare_size, 0);
}

size_t keys_count(const Table *table) {
    size_t count = 0;
    TValue key;
    for (size_t slot = 0; table_step(table, &slot, &key);)
        count++;
    return count;
}

size_t keys_gather(lua_State *L, const Table *table, TValue *keys) {
    size_t count = 0;
    TValue key;
    for (size_t slot = 0; table_step(table, &slot, &key);)
        keys[count++] = key;
    keys_sort(L, keys, count);
    return count;
}
