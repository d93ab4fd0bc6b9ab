// A lesson's `phrases`.
#include "script/bind/api.h"
#include "script/lesson_phrases.h"

enum { MOST_PHRASES = 1000, LONGEST_PHRASE = 380 };

Phrases script_phrases(const Script *script) {
    return *(const Phrases *)api_state(script, phrases);
}

// The key and the value on top of the stack.
static void check_pair(lua_State *L) {
    if (lua_type(L, -2) != LUA_TSTRING || lua_type(L, -1) != LUA_TSTRING)
        api_error(L, "each phrase is English and its translation, as in { Next = \"Weiter\" }");
    const char *english = lua_tostring(L, -2), *translation = lua_tostring(L, -1);
    if (!utf8_is_text(english, lua_rawlen(L, -2)) || !utf8_is_text(translation, lua_rawlen(L, -1)))
        api_error(L, "the phrase for '%s' is not UTF-8 text", english);
    if (strlen(english) > LONGEST_PHRASE || strlen(translation) > LONGEST_PHRASE)
        api_error(L, "a phrase can have %d bytes; '%s' has more", LONGEST_PHRASE, english);
    if (!phrase_fits(english, translation))
        api_error(L, "the phrase for '%s' must have the same %% marks, in the same order", english);
}

static size_t checked_size(lua_State *L, int table) {
    size_t size = 0, count = 0;
    for (lua_pushnil(L); api_next(L, table); lua_pop(L, 1)) {
        if (++count > MOST_PHRASES)
            api_error(L, "a lesson has room for %d phrases", MOST_PHRASES);
        check_pair(L);
        size += lua_rawlen(L, -2) + lua_rawlen(L, -1) + 2;
    }
    return size;
}

static char *put_string(lua_State *L, int index, char *into) {
    size_t size = lua_rawlen(L, index) + 1;
    memcpy(into, lua_tostring(L, index), size);
    return into + size;
}

static Phrases read_phrases(lua_State *L, int table) {
    if (!lua_istable(L, table))
        api_wrong_type(L, table, "phrases", "a table, such as require \"lib.phrases.de\"");
    size_t size = checked_size(L, table);
    char *pairs = api_allocate(L, size + 1), *next = pairs;
    for (lua_pushnil(L); api_next(L, table); lua_pop(L, 1))
        next = put_string(L, -1, put_string(L, -2, next));
    return (Phrases){pairs, size};
}

void api_take_phrases(lua_State *L, int table) {
    Phrases *phrases = api_state(script_of(L), phrases);
    *phrases = (Phrases){0};
    if (!api_push_option(L, table, "phrases"))
        return;
    *phrases = read_phrases(L, lua_gettop(L));
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_setfield(L, table, "phrases");
}

const ApiModule api_phrases = {.state_size = sizeof(Phrases)};
