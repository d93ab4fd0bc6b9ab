// A question's `guess`, and a step's `challenge`.
#include "script/answer_form.h"
#include "script/bind/api.h"

typedef struct {
    size_t count;
} Judges;

static const char JUDGES; // a list of the `won` functions

static void read_choices(lua_State *L, AnswerForm *form) {
    form->choice_count = api_list_length(L, -1, "guess");
    if (form->choice_count < 2 || form->choice_count > MOST_CHOICES)
        api_error(L, "a guess has 2 to %d choices", MOST_CHOICES);
    for (size_t i = 0; i < form->choice_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        form->choices[i] = api_name(L, -1, "each choice");
        if (name_find(form->choices, i, sizeof(Name), form->choices[i].text) != NOT_FOUND)
            api_error(L, "the choice '%s' is there twice", form->choices[i].text);
    }
}

static FormKind kind_of_guess(lua_State *L) {
    const char *word = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    if (lua_istable(L, -1))
        return FORM_CHOICE;
    if (string_equal(word, "number"))
        return FORM_NUMBER;
    if (!string_equal(word, "sentence"))
        api_error(L, "a guess is \"number\", \"sentence\" or a list of choices");
    return FORM_SENTENCE;
}

void api_read_guess(lua_State *L, int question, AnswerForm *form) {
    *form = (AnswerForm){.kind = FORM_NONE};
    if (api_push_option(L, question, "guess"))
        form->kind = kind_of_guess(L);
    if (form->kind == FORM_CHOICE)
        read_choices(L, form);
    if (!api_push_option(L, question, "unit"))
        return;
    if (form->kind != FORM_NUMBER)
        api_error(L, "a question's unit goes with guess = \"number\"");
    form->unit = api_name(L, -1, "unit");
}

void api_read_challenge(lua_State *L, int step, AnswerForm *form) {
    static const FieldTable FIELDS = {"a challenge", NULL, 0};
    if (!api_push_option(L, step, "challenge"))
        return;
    int table = lua_gettop(L);
    if (lua_istable(L, table))
        api_read_fields(L, table, &FIELDS, form, (const char *[]){"goal", "won", NULL});
    if (!lua_istable(L, table) || !api_push_option(L, table, "goal") ||
        !api_push_option(L, table, "won") || !lua_isfunction(L, -1))
        api_error(L, "a challenge is written { goal = \"...\", won = function() ... end }");
    Judges *judges = api_state(script_of(L), answer);
    *form = (AnswerForm){FORM_CHALLENGE, .goal = api_name(L, -2, "goal"), .judge = ++judges->count};
    api_push_table(L, &JUDGES);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)form->judge);
}

bool script_judge(Script *script, const AnswerForm *form) {
    lua_State *L = script->L;
    api_push_table(L, &JUDGES);
    lua_rawgeti(L, -1, (lua_Integer)form->judge);
    api_call(L, 0, 1);
    bool won = lua_toboolean(L, -1);
    lua_pop(L, 2);
    return won;
}

const ApiModule api_answer = {.state_size = sizeof(Judges)};
